// 3D scenes, and the floor that is found in them.
#pragma once

#include "import/source.hpp"

#include <array>
#include <vector>

namespace thorp::import {

constexpr size_t max_triangles = size_t{1} << 22U;

using Vertex = std::array<double, 3>;
using Triangle = std::array<Vertex, 3>;

/// As long as twice the triangle's area.
[[nodiscard]] inline Vertex normal_of(const Vertex& a, const Vertex& b, const Vertex& c) {
    const auto part = [&](size_t i, size_t j) {
        return (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    };
    return {part(1, 2), part(2, 0), part(0, 1)};
}

/// Triangles that run anticlockwise as seen from outside.
struct Scene {
    std::vector<Triangle> triangles;
    std::vector<bool> is_two_sided; ///< For each. Then it is floor whichever way round it runs.

    /// It refuses too many, and a corner that is not finite.
    void add(const Triangle& triangle, bool has_two_sides = false);
    /// From the file's axes and units to metres, with z up.
    void standardise(const Options& options);
};

[[nodiscard]] Scene read_obj(const File& file);
[[nodiscard]] Scene read_gltf(const File& file, const Files& files);

/// A triangle, with a further corner wherever an edge turns from open to not; or a bare tile's
/// square.
struct FloorTriangle {
    std::vector<Vertex> corners;
    uint32_t open_edges = 0; ///< Bit i: the edge from corner i can be seen across.
};

/// Where a body's centre can be: triangles clear of walls, ceilings, ledges and steep slopes.
[[nodiscard]] std::vector<FloorTriangle> bake_floor(const Scene& scene, const Baking& baking);

void add_floor(thorp_level* level, uint32_t zone, const FloorTriangle& triangle);

} // namespace thorp::import
