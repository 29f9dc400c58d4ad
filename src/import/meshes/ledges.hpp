// Tells the edges of a baked floor that are at a drop from those that are at a wall.
#pragma once

#include "import/meshes/voxels.hpp"

namespace thorp::import {

class LedgeFinder {
public:
    LedgeFinder(const Voxeliser& voxeliser, const SceneTile& tile);

    /// How far outside its tile it looks.
    [[nodiscard]] static int margin_voxels(const VoxelScale& scale);

    /// Whether the ground falls away beyond most of an edge, and nothing stands at eye height
    /// beyond any of it. `inside` is a point on the floor's side.
    [[nodiscard]] bool is_open(const Vertex& start, const Vertex& end, const Vertex& inside) const;

private:
    enum class Outlook : uint8_t { wall, ground, drop };

    [[nodiscard]] Outlook look(const Vertex& from, double east, double north) const;
    [[nodiscard]] bool is_solid(double x, double y, double low, double high) const;

    VoxelScale scale_;
    Voxels voxels_;
};

} // namespace thorp::import
