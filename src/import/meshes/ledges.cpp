#include "import/meshes/ledges.hpp"

#include <cmath>

namespace thorp::import {
namespace {

/// As in the core's lines of sight.
constexpr double eye_height_m = 1.6;
/// Past the floor's true edge: enough to look over a parapet.
constexpr double look_beyond_m = 1;

} // namespace

LedgeFinder::LedgeFinder(const Voxeliser& voxeliser, const SceneTile& tile)
    : scale_(voxeliser.scale()), voxels_(voxeliser.voxelise(tile, margin_voxels(scale_))) {}

int LedgeFinder::margin_voxels(const VoxelScale& scale) {
    // Recast gives up one voxel at a ledge, besides the body's radius.
    return scale.radius_voxels + 1 + static_cast<int>(std::ceil(look_beyond_m / scale.voxel_m));
}

bool LedgeFinder::is_open(const Vertex& start, const Vertex& end, const Vertex& inside) const {
    const Vertex along{end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    const double length_m = std::hypot(along[0], along[1]);
    const double to_right = normal_of(start, end, inside)[2] > 0 ? 1 : -1;
    const int looks = static_cast<int>(std::ceil(length_m / scale_.voxel_m));
    int drops = 0;
    for (int index = 0; index < looks; ++index) {
        const double share = (index + 0.5) / looks;
        const Outlook outlook = look(
            {start[0] + along[0] * share, start[1] + along[1] * share, start[2] + along[2] * share},
            to_right * along[1] / length_m, -to_right * along[0] / length_m);
        if (outlook == Outlook::wall) {
            return false;
        }
        drops += outlook == Outlook::drop ? 1 : 0;
    }
    // Without a drop it may be the foot of a steep hill, which reaches eye height only further on.
    return 2 * drops > looks;
}

LedgeFinder::Outlook LedgeFinder::look(const Vertex& from, double east, double north) const {
    const double eye = from[2] + eye_height_m;
    const double below_a_step = from[2] - scale_.step_voxels * double{voxel_height_m};
    const int reach_voxels = margin_voxels(scale_);
    Outlook outlook = Outlook::ground;
    for (int voxel = 0; voxel < reach_voxels; ++voxel) {
        const double distance_m = (voxel + 0.5) * scale_.voxel_m;
        const double x = from[0] + east * distance_m;
        const double y = from[1] + north * distance_m;
        if (is_solid(x, y, eye, eye)) {
            return Outlook::wall;
        }
        if (!is_solid(x, y, below_a_step, eye)) {
            outlook = Outlook::drop;
        }
    }
    return outlook;
}

bool LedgeFinder::is_solid(double x, double y, double low, double high) const {
    const rcHeightfield& field = *voxels_.field;
    const auto index_of = [&](double offset_m) {
        return rcClamp(static_cast<int>(offset_m / scale_.voxel_m), 0, field.width - 1);
    };
    const auto height_of = [&](unsigned voxel) {
        return voxels_.origin[2] + voxel * double{voxel_height_m};
    };
    const int column =
        index_of(x - voxels_.origin[0]) + index_of(y - voxels_.origin[1]) * field.width;
    for (const rcSpan* span = field.spans[column]; span != nullptr; span = span->next) {
        if (height_of(span->smin) <= high && height_of(span->smax) >= low) {
            return true;
        }
    }
    return false;
}

} // namespace thorp::import
