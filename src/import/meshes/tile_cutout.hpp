// What a scene has in one tile and its margin. Bare ground is recognised from this without voxels,
// and so is a tile that repeats another, as those along the edge of a ground plane do.
#pragma once

#include "import/meshes/voxels.hpp"

#include <optional>

namespace thorp::import {

class TileCutout {
public:
    using Pattern = std::vector<int64_t>;

    TileCutout(const Voxeliser& voxeliser, const SceneTile& tile, int margin_voxels);

    [[nodiscard]] bool has_floor() const;
    /// The whole tile as one polygon, if it is one gentle plane with nothing on it.
    [[nodiscard]] std::optional<FloorTriangle> plain_floor() const;
    /// Equal for tiles that differ only in where they lie. Nothing for one with much in it.
    [[nodiscard]] std::optional<Pattern> pattern() const;

private:
    /// The part of a triangle that lies inside. Like all else here, it counts from the tile's
    /// corner.
    struct Piece {
        std::vector<Vertex> corners;
        Vertex normal;
        bool bears = false;

        [[nodiscard]] double height_at(double x, double y) const;
    };

    [[nodiscard]] bool is_covered_by(const std::vector<const Piece*>& sheet) const;

    VoxelScale scale_;
    Vertex origin_;
    double low_m_;
    double high_m_;
    std::vector<Piece> pieces_;
};

} // namespace thorp::import
