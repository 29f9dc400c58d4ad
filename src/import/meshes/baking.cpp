// Shares a scene's tiles among threads. Each tile is baked alone and they are joined in order, so
// neither the floor nor a refusal depends on timing.
#include "import/meshes/recast.hpp"

#include <atomic>
#include <future>

namespace thorp::import {
namespace {

struct BakedTile {
    std::vector<FloorTriangle> floor;
    std::exception_ptr failure;
};

std::vector<BakedTile> bake_tiles(const Voxeliser& voxeliser, size_t worker_count) {
    const std::vector<SceneTile> tiles =
        voxeliser.sort_into_tiles(tile_margin_voxels(voxeliser.scale()));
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
    std::vector<FloorTriangle> floor;
    for (const BakedTile& tile : bake_tiles(Voxeliser(scene, baking), baking.worker_count)) {
        if (tile.failure) {
            std::rethrow_exception(tile.failure);
        }
        floor.insert(floor.end(), tile.floor.begin(), tile.floor.end());
    }
    if (floor.empty()) {
        refuse("no part of the scene is flat and wide enough to stand on; check its units, and "
               "which axis is up");
    }
    return floor;
}

} // namespace thorp::import
