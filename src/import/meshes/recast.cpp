// Finds the floor of a scene with Recast, a tile at a time. thorp welds the tiles' seams itself.
#include "import/meshes/scene.hpp"

#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numbers>

namespace thorp::import {
namespace {

constexpr float voxel_width_m = 0.125F;
constexpr float voxel_height_m = 0.05F;
constexpr int body_radius_voxels = 2;
constexpr int headroom_voxels = 34;
constexpr int step_voxels = 8;
constexpr double steepest_degrees = 50;
constexpr int smallest_region_voxels = 64;
constexpr int merged_region_voxels = 1600;
constexpr float edge_error_voxels = 1.1F;
constexpr int longest_edge_voxels = 96;
constexpr int most_corners = 6;
constexpr float height_sample_m = 1.5F;
constexpr float height_error_m = 0.1F;

constexpr int tile_voxels = 256;
constexpr int border_voxels = body_radius_voxels + 3;
constexpr double tile_m = tile_voxels * voxel_width_m;
constexpr double border_m = border_voxels * voxel_width_m;
constexpr size_t max_tiles = 4096;
constexpr size_t max_triangles_in_tiles = 4 * max_triangles;
constexpr double max_height_m = RC_SPAN_MAX_HEIGHT * voxel_height_m - 4;
constexpr double farthest_m = 250000;

using TileKey = std::pair<int, int>;

/// The share of a triangle's normal that points up.
double upwardness(const Triangle& triangle) {
    const Vertex normal = normal_of(triangle[0], triangle[1], triangle[2]);
    const double size = std::hypot(normal[0], normal[1], normal[2]);
    return size > 0 ? normal[2] / size : 0;
}

std::pair<double, double> span_of(const Triangle& triangle, size_t axis) {
    return std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
}

std::map<TileKey, std::vector<uint32_t>> sort_into_tiles(const Scene& scene) {
    const auto tile_at = [](double metres) {
        if (std::abs(metres) > farthest_m) {
            refuse("a vertex lies more than 250 km from zero; is the scene in metres?");
        }
        return static_cast<int>(std::floor(metres / tile_m));
    };
    std::map<TileKey, std::vector<uint32_t>> tiles;
    size_t entries = 0;
    for (uint32_t index = 0; index < scene.triangles.size(); ++index) {
        const auto [west, east] = span_of(scene.triangles[index], 0);
        const auto [south, north] = span_of(scene.triangles[index], 1);
        for (int x = tile_at(west - border_m); x <= tile_at(east + border_m); ++x) {
            for (int y = tile_at(south - border_m); y <= tile_at(north + border_m); ++y) {
                tiles[{x, y}].push_back(index);
                if (tiles.size() > max_tiles || ++entries > max_triangles_in_tiles) {
                    refuse("the scene is too large to bake: the limit is 4 square kilometres; is "
                           "it in metres?");
                }
            }
        }
    }
    return tiles;
}

template <class Object> auto owned(Object* object, void (*release)(Object*)) {
    if (object == nullptr) {
        throw std::bad_alloc();
    }
    return std::unique_ptr<Object, void (*)(Object*)>(object, release);
}

void need(bool is_done) {
    if (!is_done) {
        refuse("the scene is too intricate to bake; simplify its collision geometry");
    }
}

class TileBaker {
public:
    /// `up` is -1 for a scene whose faces all look down.
    TileBaker(const Scene& scene, double up) : scene_(scene), up_(up) {}

    void bake(TileKey tile, const std::vector<uint32_t>& triangles, std::vector<Triangle>& floor) {
        const auto voxels = owned(rcAllocHeightfield(), rcFreeHeightField);
        voxelise(tile, triangles, *voxels);
        rcFilterLowHangingWalkableObstacles(&context_, step_voxels, *voxels);
        rcFilterLedgeSpans(&context_, headroom_voxels, step_voxels, *voxels);
        rcFilterWalkableLowHeightSpans(&context_, headroom_voxels, *voxels);

        const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        need(rcBuildCompactHeightfield(&context_, headroom_voxels, step_voxels, *voxels, *open));
        need(rcErodeWalkableArea(&context_, body_radius_voxels, *open));
        need(rcBuildDistanceField(&context_, *open));
        need(rcBuildRegions(&context_, *open, border_voxels, smallest_region_voxels,
                            merged_region_voxels));

        const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
        need(rcBuildContours(&context_, *open, edge_error_voxels, longest_edge_voxels, *contours));
        if (contours->nconts == 0) {
            return;
        }
        const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
        need(rcBuildPolyMesh(&context_, *contours, most_corners, *polygons));
        const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        need(rcBuildPolyMeshDetail(&context_, *polygons, *open, height_sample_m, height_error_m,
                                   *detail));
        take_triangles(*detail, floor);
    }

private:
    /// Recast has y up, and works in floats, so it is given offsets from the tile's own corner.
    void voxelise(TileKey tile, const std::vector<uint32_t>& triangles, rcHeightfield& voxels) {
        std::pair heights = span_of(scene_.triangles[triangles[0]], 2);
        for (const uint32_t index : triangles) {
            const auto [low, high] = span_of(scene_.triangles[index], 2);
            heights = {std::min(heights.first, low), std::max(heights.second, high)};
        }
        if (heights.second - heights.first > max_height_m) {
            refuse("the scene rises more than 400 m within 32 m; is it in metres, with the right "
                   "axis up?");
        }
        origin_ = {tile.first * tile_m - border_m, tile.second * tile_m - border_m,
                   std::floor(heights.first) - 1};
        constexpr int side = tile_voxels + 2 * border_voxels;
        const std::array<float, 3> low{};
        const std::array high{side * voxel_width_m,
                              static_cast<float>(heights.second - origin_[2] + 1),
                              side * voxel_width_m};
        need(rcCreateHeightfield(&context_, voxels, side, side, low.data(), high.data(),
                                 voxel_width_m, voxel_height_m));
        const double least_upwardness = std::cos(steepest_degrees * std::numbers::pi / 180);
        for (const uint32_t index : triangles) {
            const Triangle& triangle = scene_.triangles[index];
            const auto local = [&](size_t corner) {
                const auto offset = [&](size_t axis) {
                    return static_cast<float>(triangle[corner][axis] - origin_[axis]);
                };
                return std::array{offset(0), offset(2), offset(1)};
            };
            const double upward = up_ * upwardness(triangle);
            const bool bears =
                (scene_.is_two_sided[index] ? std::abs(upward) : upward) >= least_upwardness;
            need(rcRasterizeTriangle(&context_, local(0).data(), local(1).data(), local(2).data(),
                                     bears ? RC_WALKABLE_AREA : RC_NULL_AREA, voxels, 1));
        }
    }

    void take_triangles(const rcPolyMeshDetail& detail, std::vector<Triangle>& floor) const {
        // Recast takes the top of a voxel for the floor, and then adds another.
        constexpr double lift_m = 1.5 * voxel_height_m;
        for (size_t polygon = 0; polygon < static_cast<size_t>(detail.nmeshes); ++polygon) {
            const unsigned* part =
                detail.meshes + 4 * polygon; // First vertex, count, first triangle, count.
            for (size_t triangle = part[2]; triangle < part[2] + part[3]; ++triangle) {
                const auto corner = [&](size_t index) {
                    const float* at =
                        detail.verts + 3 * (size_t{part[0]} + detail.tris[4 * triangle + index]);
                    return Vertex{origin_[0] + at[0], origin_[1] + at[2],
                                  origin_[2] + at[1] - lift_m};
                };
                floor.push_back({corner(0), corner(1), corner(2)});
            }
        }
    }

    const Scene& scene_;
    double up_;
    rcContext context_{false};
    Vertex origin_{};
};

} // namespace

std::vector<Triangle> bake_floor(const Scene& scene) {
    constexpr double plainly_up = 0.5;
    const bool faces_up =
        std::any_of(scene.triangles.begin(), scene.triangles.end(),
                    [](const Triangle& triangle) { return upwardness(triangle) > plainly_up; });
    TileBaker baker(scene, faces_up ? 1 : -1);
    std::vector<Triangle> floor;
    for (const auto& [tile, triangles] : sort_into_tiles(scene)) {
        baker.bake(tile, triangles, floor);
    }
    if (floor.empty()) {
        refuse("no part of the scene is flat and wide enough to stand on; check its units, and "
               "which axis is up");
    }
    return floor;
}

} // namespace thorp::import
