#include "import/meshes/voxels.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace thorp::import {
namespace {

/// A little more than a level may cover, for the tiles round its edge.
constexpr double max_scene_m2 = 80e6;
constexpr size_t max_triangles_in_tiles = 4 * max_triangles;
constexpr double max_height_m = RC_SPAN_MAX_HEIGHT * voxel_height_m - 4;
constexpr double farthest_m = 250000;
/// So that 0.4 m is 8 voxels of 0.05 m, however the division rounds.
constexpr double slack_voxels = 0.001;

/// The share of a triangle's normal that points up.
double upwardness(const Triangle& triangle) {
    const Vertex normal = normal_of(triangle[0], triangle[1], triangle[2]);
    const double size = std::hypot(normal[0], normal[1], normal[2]);
    return size > 0 ? normal[2] / size : 0;
}

bool faces_up(const Scene& scene) {
    constexpr double plainly_up = 0.5;
    return std::any_of(scene.triangles.begin(), scene.triangles.end(),
                       [](const Triangle& triangle) { return upwardness(triangle) > plainly_up; });
}

std::pair<double, double> span_of(const Triangle& triangle, size_t axis) {
    return std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
}

/// The first and last along an axis of those that a triangle or its margin reaches.
std::pair<int, int> tiles_of(const Triangle& triangle, size_t axis, const VoxelScale& scale,
                             int margin_voxels) {
    const auto tile_at = [&](double metres) {
        if (std::abs(metres) > farthest_m) {
            refuse("a vertex lies more than 250 km from zero; is the scene in metres?");
        }
        return static_cast<int>(std::floor(metres / scale.tile_m()));
    };
    const double margin_m = margin_voxels * scale.voxel_m;
    const auto [low, high] = span_of(triangle, axis);
    return {tile_at(low - margin_m), tile_at(high + margin_m)};
}

std::pair<double, double> heights_of(const Scene& scene, const SceneTile& tile) {
    std::pair heights = span_of(scene.triangles[tile.triangles[0]], 2);
    for (const uint32_t index : tile.triangles) {
        const auto [low, high] = span_of(scene.triangles[index], 2);
        heights = {std::min(heights.first, low), std::max(heights.second, high)};
    }
    if (heights.second - heights.first > max_height_m) {
        refuse("the scene rises more than 400 m in one place; is it in metres, with the right "
               "axis up?");
    }
    return heights;
}

} // namespace

VoxelScale::VoxelScale(const Baking& baking)
    : voxel_m(baking.voxel_m),
      radius_voxels(static_cast<int>(std::ceil(baking.body_radius_m / voxel_m - slack_voxels))),
      headroom_voxels(
          static_cast<int>(std::ceil(baking.body_height_m / voxel_height_m - slack_voxels))),
      step_voxels(static_cast<int>(std::floor(baking.step_m / voxel_height_m + slack_voxels))),
      least_upwardness(std::cos(baking.slope_degrees * std::numbers::pi / 180)) {}

Voxeliser::Voxeliser(const Scene& scene, const Baking& baking)
    : scene_(scene), scale_(baking), up_(faces_up(scene) ? 1 : -1) {}

bool Voxeliser::bears(uint32_t triangle) const {
    const double upward = up_ * upwardness(scene_.triangles[triangle]);
    return (scene_.is_two_sided[triangle] ? std::abs(upward) : upward) >= scale_.least_upwardness;
}

std::vector<SceneTile> Voxeliser::sort_into_tiles(int margin_voxels) const {
    std::map<std::pair<int, int>, std::vector<uint32_t>> contents;
    const auto max_tiles = static_cast<size_t>(max_scene_m2 / (scale_.tile_m() * scale_.tile_m()));
    size_t entries = 0;
    for (uint32_t index = 0; index < scene_.triangles.size(); ++index) {
        const auto [west, east] = tiles_of(scene_.triangles[index], 0, scale_, margin_voxels);
        const auto [south, north] = tiles_of(scene_.triangles[index], 1, scale_, margin_voxels);
        for (int column = west; column <= east; ++column) {
            for (int row = south; row <= north; ++row) {
                contents[{column, row}].push_back(index);
                if (contents.size() > max_tiles || ++entries > max_triangles_in_tiles) {
                    refuse("the scene is too large to bake: the limit is about 8 km by 8 km; is it "
                           "in metres?");
                }
            }
        }
    }
    std::vector<SceneTile> tiles;
    for (auto& [key, triangles] : contents) {
        if (std::any_of(triangles.begin(), triangles.end(),
                        [&](uint32_t index) { return bears(index); })) {
            tiles.push_back({key.first, key.second, std::move(triangles)});
        }
    }
    return tiles;
}

Voxels Voxeliser::voxelise(const SceneTile& tile, int margin_voxels) const {
    const auto [bottom, top] = heights_of(scene_, tile);
    const double margin_m = margin_voxels * scale_.voxel_m;
    Voxels voxels{owned(rcAllocHeightfield(), rcFreeHeightField),
                  {tile.column * scale_.tile_m() - margin_m, tile.row * scale_.tile_m() - margin_m,
                   std::floor(bottom) - 1}};
    const int side = tile_voxels + 2 * margin_voxels;
    const auto side_m = static_cast<float>(side * scale_.voxel_m);
    const std::array<float, 3> low{};
    const std::array high{side_m, static_cast<float>(top - voxels.origin[2] + 1), side_m};
    rcContext context(false);
    need(rcCreateHeightfield(&context, *voxels.field, side, side, low.data(), high.data(),
                             static_cast<float>(scale_.voxel_m), voxel_height_m));
    for (const uint32_t index : tile.triangles) {
        const auto local = [&](size_t corner) {
            const auto offset = [&](size_t axis) {
                return static_cast<float>(scene_.triangles[index][corner][axis] -
                                          voxels.origin[axis]);
            };
            return std::array{offset(0), offset(2), offset(1)};
        };
        need(rcRasterizeTriangle(&context, local(0).data(), local(1).data(), local(2).data(),
                                 bears(index) ? RC_WALKABLE_AREA : RC_NULL_AREA, *voxels.field, 1));
    }
    return voxels;
}

} // namespace thorp::import
