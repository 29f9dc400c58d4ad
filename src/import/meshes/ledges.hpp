// Tells which stretches of a baked floor's edges can be seen across.
#pragma once

#include "import/meshes/voxels.hpp"

#include <optional>

namespace thorp::import {

class LedgeFinder {
public:
    /// Part of an edge. It ends where the next begins.
    struct Stretch {
        double share = 0; ///< Of the way along the edge, at its start.
        bool is_open = false;
    };

    /// Gives an edge no more stretches than this, so that a triangle's fit in one polygon.
    static constexpr size_t max_stretches = 10;

    LedgeFinder(const Voxeliser& voxeliser, const SceneTile& tile);

    /// How far outside its tile it looks.
    [[nodiscard]] static int margin_voxels(const VoxelScale& scale);

    /// An edge is open except where something wider than a post stands beyond it at eye height.
    /// `inside` is a point on the floor's side.
    [[nodiscard]] std::vector<Stretch> divide(const Vertex& start, const Vertex& end,
                                              const Vertex& inside) const;

private:
    /// The highest thing below the eyes in a column of voxels.
    struct Column {
        bool hides = false; ///< Something is at eye height.
        std::optional<double> top;
        bool is_steep = false;
        bool has_headroom = true;
    };

    [[nodiscard]] bool meets_wall(const Vertex& from, double east, double north) const;
    [[nodiscard]] Column column_at(double x, double y, double eye) const;

    VoxelScale scale_;
    Voxels voxels_;
};

} // namespace thorp::import
