#include "import/meshes/recast.hpp"

#include "import/meshes/ledges.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace thorp::import {
namespace {

constexpr double smallest_region_m2 = 1;
constexpr double merged_region_m2 = 25;
constexpr float edge_error_voxels = 1.1F;
constexpr double longest_edge_m = 12;
constexpr int most_corners = 6;
constexpr float height_sample_m = 1.5F;
constexpr float height_error_m = 0.1F;

int border_voxels(const VoxelScale& scale) { return scale.radius_voxels + 3; }

/// Whether it is one gentle sheet of floor from side to side, in which Recast's filters, erosion
/// and watershed would find nothing. They take most of its time.
bool is_open_ground(const rcHeightfield& field, const VoxelScale& scale) {
    for (int index = 0; index < field.width * field.height; ++index) {
        const rcSpan* span = field.spans[index];
        if (span == nullptr || span->next != nullptr || span->area == RC_NULL_AREA) {
            return false;
        }
        // Recast sees a ledge where the neighbours on two sides differ by more than a step.
        const auto is_gentle_to = [&](int other) {
            return 2 * std::abs(static_cast<int>(span->smax) -
                                static_cast<int>(field.spans[other]->smax)) <=
                   scale.step_voxels;
        };
        if ((index % field.width != 0 && !is_gentle_to(index - 1)) ||
            (index >= field.width && !is_gentle_to(index - field.width))) {
            return false;
        }
    }
    return true;
}

Owned<rcCompactHeightfield> find_regions(rcHeightfield& field, const VoxelScale& scale,
                                         bool is_open) {
    rcContext context(false);
    if (!is_open) {
        rcFilterLowHangingWalkableObstacles(&context, scale.step_voxels, field);
        rcFilterLedgeSpans(&context, scale.headroom_voxels, scale.step_voxels, field);
        rcFilterWalkableLowHeightSpans(&context, scale.headroom_voxels, field);
    }
    auto regions = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    need(rcBuildCompactHeightfield(&context, scale.headroom_voxels, scale.step_voxels, field,
                                   *regions));
    const auto voxels_in = [&](double area_m2) {
        return static_cast<int>(std::lround(area_m2 / (scale.voxel_m * scale.voxel_m)));
    };
    if (is_open) {
        need(rcBuildRegionsMonotone(&context, *regions, border_voxels(scale), 0, 0));
    } else {
        need(rcErodeWalkableArea(&context, scale.radius_voxels, *regions));
        need(rcBuildDistanceField(&context, *regions));
        need(rcBuildRegions(&context, *regions, border_voxels(scale), voxels_in(smallest_region_m2),
                            voxels_in(merged_region_m2)));
    }
    return regions;
}

/// One of Recast's convex polygons, and the triangles that give it its heights.
class BakedPolygon {
public:
    BakedPolygon(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, size_t index,
                 const Vertex& origin)
        : detail_(detail), origin_(origin), part_(detail.meshes + 4 * index),
          entries_(polygons.polys + 2 * index * most_corners) {
        while (corner_count_ < most_corners && entries_[corner_count_] != RC_MESH_NULL_IDX) {
            ++corner_count_;
        }
    }

    /// Without `ledges`, no edge is open.
    void add_to(std::vector<FloorTriangle>& floor, const std::optional<LedgeFinder>& ledges) const {
        for (size_t triangle = part_[2]; triangle < part_[2] + part_[3]; ++triangle) {
            const unsigned char* corners = detail_.tris + 4 * triangle;
            FloorTriangle& added = floor.emplace_back();
            for (size_t edge = 0; edge < 3; ++edge) {
                const Vertex start = vertex(corners[edge]);
                const Vertex end = vertex(corners[(edge + 1) % 3]);
                if (!ledges || !is_on_rim(start, end)) {
                    added.corners.push_back(start);
                    continue;
                }
                for (const auto [share, is_open] : ledges->divide(start, end, middle())) {
                    added.open_edges |= (is_open ? 1U : 0U) << added.corners.size();
                    added.corners.push_back({std::lerp(start[0], end[0], share),
                                             std::lerp(start[1], end[1], share),
                                             std::lerp(start[2], end[2], share)});
                }
            }
        }
    }

private:
    /// The first are the polygon's own corners.
    [[nodiscard]] Vertex vertex(size_t index) const {
        // Recast takes the top of a voxel for the floor, and then adds another.
        constexpr double lift_m = 1.5 * voxel_height_m;
        const float* at = detail_.verts + 3 * (part_[0] + index);
        return {origin_[0] + at[0], origin_[1] + at[2], origin_[2] + at[1] - lift_m};
    }

    [[nodiscard]] Vertex middle() const {
        Vertex sum{};
        for (size_t corner = 0; corner < corner_count_; ++corner) {
            for (size_t axis = 0; axis < sum.size(); ++axis) {
                sum[axis] += vertex(corner)[axis] / static_cast<double>(corner_count_);
            }
        }
        return sum;
    }

    /// Whether it runs along a side with no neighbour in this tile. A seam counts, since the floor
    /// may end just there.
    [[nodiscard]] bool is_on_rim(const Vertex& start, const Vertex& end) const {
        constexpr unsigned no_neighbour_bit = 0x8000;
        constexpr double tolerance_m = 0.001;
        for (size_t side = 0; side < corner_count_; ++side) {
            const Vertex from = vertex(side);
            const Vertex to = vertex((side + 1) % corner_count_);
            const auto is_in_line = [&](const Vertex& point) {
                return std::abs(normal_of(from, to, point)[2]) <=
                       tolerance_m * std::hypot(to[0] - from[0], to[1] - from[1]);
            };
            if ((entries_[most_corners + side] & no_neighbour_bit) != 0 && is_in_line(start) &&
                is_in_line(end)) {
                return true;
            }
        }
        return false;
    }

    const rcPolyMeshDetail& detail_;
    Vertex origin_;
    const unsigned* part_;          ///< First vertex, count, first triangle, count.
    const unsigned short* entries_; ///< Its corners, and then the neighbour at each side.
    size_t corner_count_ = 0;
};

} // namespace

int tile_margin_voxels(const VoxelScale& scale) {
    return std::max(border_voxels(scale), LedgeFinder::margin_voxels(scale));
}

std::vector<FloorTriangle> bake_tile(const Voxeliser& voxeliser, const SceneTile& tile) {
    const VoxelScale& scale = voxeliser.scale();
    const Voxels voxels = voxeliser.voxelise(tile, border_voxels(scale));
    const bool is_open = is_open_ground(*voxels.field, scale);
    const auto regions = find_regions(*voxels.field, scale, is_open);

    rcContext context(false);
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    need(rcBuildContours(&context, *regions, edge_error_voxels,
                         static_cast<int>(longest_edge_m / scale.voxel_m), *contours));
    if (contours->nconts == 0) {
        return {};
    }
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    need(rcBuildPolyMesh(&context, *contours, most_corners, *polygons));
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    need(rcBuildPolyMeshDetail(&context, *polygons, *regions, height_sample_m, height_error_m,
                               *detail));

    std::optional<LedgeFinder> ledges;
    if (!is_open) {
        ledges.emplace(voxeliser, tile);
    }
    std::vector<FloorTriangle> floor;
    for (size_t index = 0; index < static_cast<size_t>(detail->nmeshes); ++index) {
        BakedPolygon(*polygons, *detail, index, voxels.origin).add_to(floor, ledges);
    }
    return floor;
}

} // namespace thorp::import
