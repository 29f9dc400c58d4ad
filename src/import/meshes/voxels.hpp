// A scene cut into square tiles, and a tile turned into Recast's voxels.
#pragma once

#include "import/meshes/scene.hpp"

#include <Recast.h>

#include <memory>

namespace thorp::import {

constexpr float voxel_height_m = 0.05F;
constexpr int tile_voxels = 256;

/// A body's measures in whole voxels, each rounded to the safe side.
struct VoxelScale {
    explicit VoxelScale(const Baking& baking);

    [[nodiscard]] double tile_m() const { return tile_voxels * voxel_m; }

    double voxel_m;
    int radius_voxels;
    int headroom_voxels;
    int step_voxels;
    double least_upwardness;
};

struct SceneTile {
    int column = 0;
    int row = 0;
    std::vector<uint32_t> triangles; ///< Those in it, or in its margin.
};

template <class Object> using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object> Owned<Object> owned(Object* object, void (*release)(Object*)) {
    if (object == nullptr) {
        throw std::bad_alloc();
    }
    return Owned<Object>(object, release);
}

/// For what a step of Recast returns.
inline void need(bool is_done) {
    if (!is_done) {
        refuse("the scene is too intricate to bake; simplify its collision geometry");
    }
}

/// Recast has y up, and works in floats, so it is given offsets from the tile's own corner.
struct Voxels {
    Owned<rcHeightfield> field;
    Vertex origin;
};

/// Several threads may use one at once.
class Voxeliser {
public:
    Voxeliser(const Scene& scene, const Baking& baking);

    [[nodiscard]] const VoxelScale& scale() const { return scale_; }
    /// In a fixed order, and without those in which nothing is flat enough to stand on.
    [[nodiscard]] std::vector<SceneTile> sort_into_tiles(int margin_voxels) const;
    /// The margin is no wider than the one that the tile was sorted with.
    [[nodiscard]] Voxels voxelise(const SceneTile& tile, int margin_voxels) const;

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Whether it is flat enough to stand on, and looks up.
    [[nodiscard]] bool bears(uint32_t triangle) const;

private:
    const Scene& scene_;
    VoxelScale scale_;
    double up_; ///< -1 for a scene whose faces all look down.
};

} // namespace thorp::import
