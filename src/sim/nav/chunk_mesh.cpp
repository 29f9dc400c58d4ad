#include "sim/nav/chunk_mesh.hpp"

#include "base/error.hpp"

#include <array>

namespace thorp {

void ChunkMesh::add_polygon(const Outline& corners, const Plane& plane, uint8_t area, float cost) {
    require(polygons.size() < max_polygons_per_chunk, "the ground is too intricate: a square of ",
            chunk_size_m, " m may hold up to ", max_polygons_per_chunk, " polygons");
    polygons.push_back(
        {count_of(sides), count_of(corners), plane, bounds_of(corners), cost, 0, area});
    for (size_t index = 0; index < corners.size(); ++index) {
        const Vec2 start = to_metres(corners[index]);
        const Vec2 end = to_metres(corners[(index + 1) % corners.size()]);
        sides.push_back({start, end, right_of(direction_of(end - start)), {}, true, false});
    }
}

Outline ChunkMesh::corners_of(const Polygon& polygon) const {
    Outline corners;
    for (const Side& side : sides_of(polygon)) {
        if (side.starts_edge) {
            corners.push_back(to_point(side.start));
        }
    }
    return corners;
}

void ChunkMesh::add_open_edges(std::span<const Point> loop, const Box& bounds, float low_z,
                               float high_z) {
    for (size_t index = 0; index < loop.size(); ++index) {
        const std::array edge{loop[index], loop[(index + 1) % loop.size()]};
        if (bounds_of(edge).grown(weld_m).overlaps(bounds)) {
            open_edges.push_back({to_metres(edge[0]), to_metres(edge[1]), low_z, high_z});
        }
    }
}

void ChunkMesh::add_screens(std::span<const Point> loop, const Box& bounds, float foot_z,
                            float height_m) {
    for (size_t index = 0; index < loop.size(); ++index) {
        const std::array edge{loop[index], loop[(index + 1) % loop.size()]};
        if (edge[0] != edge[1] && bounds_of(edge).grown(weld_m).overlaps(bounds)) {
            const Vec2 start = to_metres(edge[0]);
            const Vec2 end = to_metres(edge[1]);
            screens.push_back({{start, end, right_of(direction_of(end - start)), {}},
                               {{}, foot_z, {}},
                               height_m});
        }
    }
}

} // namespace thorp
