// Finds the floor of one tile with Recast. thorp welds the tiles' seams itself.
#pragma once

#include "import/meshes/voxels.hpp"

namespace thorp::import {

/// The margin that tiles must be sorted with.
[[nodiscard]] int tile_margin_voxels(const VoxelScale& scale);

[[nodiscard]] std::vector<FloorTriangle> bake_tile(const Voxeliser& voxeliser,
                                                   const SceneTile& tile);

} // namespace thorp::import
