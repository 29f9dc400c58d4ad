// A copy of thorp's walk mesh, so that a peer can be given the same floor.
#pragma once

#include "square.hpp"
#include "thorp/thorp.hpp"

#include <map>

namespace bench {

/// Convex polygons that meet corner to corner, in metres.
struct FloorMesh {
    using Polygon = std::vector<uint32_t>;      ///< Corners, anticlockwise.
    using Edge = std::pair<uint32_t, uint32_t>; ///< From one corner to another.

    std::vector<Point> corners;
    std::vector<Polygon> polygons;

    [[nodiscard]] static Edge edge(const Polygon& polygon, size_t side) {
        return {polygon[side], polygon[(side + 1) % polygon.size()]};
    }
    [[nodiscard]] static Edge reversed(Edge edge) { return {edge.second, edge.first}; }

    [[nodiscard]] double area_m2(const Polygon& polygon) const;
    /// The polygon on the left of each edge. An edge whose reverse is not there is a wall.
    [[nodiscard]] std::map<Edge, uint32_t> edge_owners() const;
};

/// Positive if `second` points to the left of `first`.
[[nodiscard]] inline double cross(Point first, Point second) {
    return (std::conj(first) * second).imag();
}

/// Reads the first zone, which must be flat, from the debug overlays.
[[nodiscard]] FloorMesh read_floor(const thorp::Town& town);
/// Likewise, with the holes that a world's obstacles and locked doors have cut.
[[nodiscard]] FloorMesh read_floor(thorp::Reader& reader);

/// The same floor in polygons as Recast would leave them: merged, up to a number of corners.
[[nodiscard]] FloorMesh merged(FloorMesh floor, size_t most_corners);

} // namespace bench
