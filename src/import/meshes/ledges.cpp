#include "import/meshes/ledges.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::import {
namespace {

/// Past the floor's true edge: enough to look over a stall.
constexpr double look_beyond_m = 3;
/// What is no wider hides nobody.
constexpr double widest_post_m = 0.4;
/// The top of something must be this much deeper than a body to be sure of a floor of its own.
constexpr double least_platform_m = 1;
/// A slope that is too steep to walk for this far is a hill, and not the side of something.
constexpr double least_hill_m = 1;

int voxels_in(double metres, const VoxelScale& scale) {
    return static_cast<int>(std::ceil(metres / scale.voxel_m));
}

/// Recast gives up one voxel at a ledge, besides the body's radius.
int rim_voxels(const VoxelScale& scale) { return scale.radius_voxels + 1; }

int reach_voxels(const VoxelScale& scale) {
    return rim_voxels(scale) + voxels_in(look_beyond_m, scale);
}

/// Past each end of an edge, to see whether a wall goes on there.
int overrun_voxels(const VoxelScale& scale) { return voxels_in(widest_post_m, scale) + 1; }

/// Drops the runs of `walls` that are posts, and widens the rest by `rim` at each end.
std::vector<bool> without_posts(const std::vector<bool>& walls, ptrdiff_t widest_post,
                                ptrdiff_t rim) {
    std::vector<bool> kept(walls.size());
    for (auto first = std::find(walls.begin(), walls.end(), true); first != walls.end();) {
        const auto end = std::find(first, walls.end(), false);
        if (end - first > widest_post) {
            std::fill(kept.begin() + std::max<ptrdiff_t>(0, first - walls.begin() - rim),
                      kept.end() - std::max<ptrdiff_t>(0, walls.end() - end - rim), true);
        }
        first = std::find(end, walls.end(), true);
    }
    return kept;
}

/// Closes the narrowest openings between walls until few enough stretches are left.
void thin_out(std::vector<LedgeFinder::Stretch>& stretches) {
    while (stretches.size() > LedgeFinder::max_stretches) {
        const auto width = [](auto stretch) { return stretch[1].share - stretch->share; };
        auto narrowest = stretches.begin() + (stretches[1].is_open ? 1 : 2);
        for (auto other = narrowest; other + 1 != stretches.end(); ++other) {
            narrowest = other->is_open && width(other) < width(narrowest) ? other : narrowest;
        }
        stretches.erase(narrowest, narrowest + 2);
    }
}

} // namespace

LedgeFinder::LedgeFinder(const Voxeliser& voxeliser, const SceneTile& tile)
    : scale_(voxeliser.scale()), voxels_(voxeliser.voxelise(tile, margin_voxels(scale_))) {}

int LedgeFinder::margin_voxels(const VoxelScale& scale) {
    return static_cast<int>(std::ceil(std::hypot(reach_voxels(scale), overrun_voxels(scale))));
}

std::vector<LedgeFinder::Stretch> LedgeFinder::divide(const Vertex& start, const Vertex& end,
                                                      const Vertex& inside) const {
    const Vertex along{end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    const double length_m = std::hypot(along[0], along[1]);
    if (length_m < scale_.voxel_m / 2) {
        return {{0, false}};
    }
    const double to_right = normal_of(start, end, inside)[2] > 0 ? 1 : -1;
    const auto looks = static_cast<int>(std::lround(length_m / scale_.voxel_m));
    const int overrun = overrun_voxels(scale_);
    std::vector<bool> walls;
    for (int index = -overrun; index < looks + overrun; ++index) {
        const double share = (index + 0.5) / looks;
        walls.push_back(meets_wall({start[0] + along[0] * share, start[1] + along[1] * share,
                                    start[2] + along[2] * std::clamp(share, 0.0, 1.0)},
                                   to_right * along[1] / length_m,
                                   -to_right * along[0] / length_m));
    }
    // The floor keeps a body's radius from the ends of a wall too.
    walls = without_posts(walls, voxels_in(widest_post_m, scale_), scale_.radius_voxels);
    std::vector<Stretch> stretches;
    for (int index = 0; index < looks; ++index) {
        if (const bool is_open = !walls[index + overrun];
            stretches.empty() || stretches.back().is_open != is_open) {
            stretches.push_back({static_cast<double>(index) / looks, is_open});
        }
    }
    thin_out(stretches);
    return stretches;
}

/// It looks no further than where there is floor again, whose own edges stand for the walls beyond.
/// Those of a storey below are too low for that.
bool LedgeFinder::meets_wall(const Vertex& from, double east, double north) const {
    const double step_m = (scale_.step_voxels + 0.5) * voxel_height_m;
    const int least_floor = 2 * rim_voxels(scale_) + 1;
    int floor_run = 0;
    int hill_run = 0;
    double last_top = from[2];
    for (int voxel = 0; voxel < reach_voxels(scale_); ++voxel) {
        const double distance_m = (voxel + 0.5) * scale_.voxel_m;
        const Column column = column_at(from[0] + east * distance_m, from[1] + north * distance_m,
                                        from[2] + eye_height_m);
        if (column.hides) {
            return true;
        }
        const double top = column.top.value_or(from[2] - eye_height_m);
        const bool is_floor =
            top > from[2] - eye_height_m && !column.is_steep && column.has_headroom;
        floor_run = is_floor && std::abs(top - last_top) <= step_m ? floor_run + 1 : 0;
        hill_run = column.is_steep && top >= std::max(last_top, from[2]) ? hill_run + 1 : 0;
        last_top = top;
        if (floor_run >=
            least_floor + (top > from[2] + step_m ? voxels_in(least_platform_m, scale_) : 0)) {
            return false;
        }
    }
    // A hill that is still rising reaches eye height further on.
    return hill_run >= voxels_in(least_hill_m, scale_) && last_top > from[2] + step_m;
}

LedgeFinder::Column LedgeFinder::column_at(double x, double y, double eye) const {
    const rcHeightfield& field = *voxels_.field;
    const auto index_of = [&](double offset_m) {
        return rcClamp(static_cast<int>(offset_m / scale_.voxel_m), 0, field.width - 1);
    };
    const auto height_of = [&](unsigned voxel) {
        return voxels_.origin[2] + voxel * double{voxel_height_m};
    };
    const int index =
        index_of(x - voxels_.origin[0]) + index_of(y - voxels_.origin[1]) * field.width;
    Column column;
    for (const rcSpan* span = field.spans[index]; span != nullptr && height_of(span->smin) <= eye;
         span = span->next) {
        column = {height_of(span->smax) >= eye, height_of(span->smax), span->area == RC_NULL_AREA,
                  span->next == nullptr ||
                      static_cast<int>(span->next->smin) - static_cast<int>(span->smax) >=
                          scale_.headroom_voxels};
    }
    return column;
}

} // namespace thorp::import
