// Shares a scene's tiles among threads. Each tile is baked alone and they are joined in order, so
// neither the floor nor a refusal depends on timing.
#include "import/meshes/recast.hpp"
#include "import/meshes/tile_cutout.hpp"

#include <atomic>
#include <future>
#include <map>

namespace thorp::import {
namespace {

/// Of those that need voxels.
constexpr size_t max_baked_tiles = 4096;

/// A tile whose floor is that of a baked one, moved.
struct Placement {
    size_t baked = 0;
    int columns = 0;
    int rows = 0;
};

struct BakingPlan {
    std::vector<SceneTile> to_bake;
    std::vector<Placement> placements;
    std::vector<FloorTriangle> plain_floor;
};

BakingPlan plan_baking(const Voxeliser& voxeliser) {
    const int margin_voxels = tile_margin_voxels(voxeliser.scale());
    BakingPlan plan;
    std::map<TileCutout::Pattern, size_t> baked_by_pattern;
    for (SceneTile& tile : voxeliser.sort_into_tiles(margin_voxels)) {
        const TileCutout cutout(voxeliser, tile, margin_voxels);
        if (!cutout.has_floor()) {
            continue;
        }
        if (std::optional<FloorTriangle> floor = cutout.plain_floor()) {
            plan.plain_floor.push_back(std::move(*floor));
            continue;
        }
        size_t baked = plan.to_bake.size();
        if (std::optional<TileCutout::Pattern> pattern = cutout.pattern()) {
            baked = baked_by_pattern.try_emplace(std::move(*pattern), baked).first->second;
        }
        if (baked < plan.to_bake.size()) {
            plan.placements.push_back({baked, tile.column - plan.to_bake[baked].column,
                                       tile.row - plan.to_bake[baked].row});
            continue;
        }
        if (baked == max_baked_tiles) {
            refuse("the scene is too large to bake: the limit is 4 square kilometres of ground "
                   "that is not bare and flat, "
                   "with voxels of 0.125 m; is it in metres?");
        }
        plan.placements.push_back({baked});
        plan.to_bake.push_back(std::move(tile));
    }
    return plan;
}

struct BakedTile {
    std::vector<FloorTriangle> floor;
    std::exception_ptr failure;
};

std::vector<BakedTile> bake_tiles(const Voxeliser& voxeliser, const std::vector<SceneTile>& tiles,
                                  size_t worker_count) {
    std::vector<BakedTile> baked(tiles.size());
    std::atomic<size_t> next = 0;
    const auto work = [&] {
        for (size_t index = next++; index < tiles.size(); index = next++) {
            try {
                baked[index].floor = bake_tile(voxeliser, tiles[index]);
            } catch (...) {
                baked[index].failure = std::current_exception();
                next = tiles.size(); // Every earlier tile has been begun.
            }
        }
    };
    std::vector<std::future<void>> workers;
    while (workers.size() < worker_count && workers.size() + 1 < tiles.size()) {
        workers.push_back(std::async(std::launch::async, work));
    }
    work();
    for (std::future<void>& worker : workers) {
        worker.get();
    }
    return baked;
}

} // namespace

std::vector<FloorTriangle> bake_floor(const Scene& scene, const Baking& baking) {
    const Voxeliser voxeliser(scene, baking);
    BakingPlan plan = plan_baking(voxeliser);
    const std::vector<BakedTile> baked = bake_tiles(voxeliser, plan.to_bake, baking.worker_count);
    std::vector<FloorTriangle> floor = std::move(plan.plain_floor);
    for (const Placement& placement : plan.placements) {
        const BakedTile& tile = baked[placement.baked];
        if (tile.failure) {
            std::rethrow_exception(tile.failure);
        }
        if (floor.size() + tile.floor.size() > max_triangles) {
            refuse("the scene's floor has too many triangles: the limit is " +
                   std::to_string(max_triangles));
        }
        for (const FloorTriangle& triangle : tile.floor) {
            for (Vertex& corner : floor.emplace_back(triangle).corners) {
                corner[0] += placement.columns * voxeliser.scale().tile_m();
                corner[1] += placement.rows * voxeliser.scale().tile_m();
            }
        }
    }
    if (floor.empty()) {
        refuse("no part of the scene is flat and wide enough to stand on; check its units, and "
               "which axis is up");
    }
    return floor;
}

} // namespace thorp::import
