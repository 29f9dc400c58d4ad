#include "sim/nav/cutting.hpp"

#include "sim/nav/carve.hpp"

namespace thorp {

Cutter::Cutter(std::span<const Point> outline, float margin_m, float base_z, float height_m,
               bool is_opaque)
    : loop(offset_outline(outline, margin_m)), bounds(bounds_of(loop)), low_z(base_z),
      high_z(base_z + height_m), blocks_sight(is_opaque) {}

bool Cutter::touches(const Polygon& polygon) const {
    if (!bounds.overlaps(polygon.bounds)) {
        return false;
    }
    const Vec2 centre = bounds.centre();
    const float z =
        polygon.plane.z_at({std::clamp(centre.x, polygon.bounds.low.x, polygon.bounds.high.x),
                            std::clamp(centre.y, polygon.bounds.low.y, polygon.bounds.high.y)});
    constexpr float headroom_m = 1.8F;
    return z > low_z - headroom_m && z <= high_z;
}

Cutter cutter_of(const PlaceSource& plot, float margin_m) {
    constexpr float storey_m = 2;
    return {plot.building, margin_m, to_metres(plot.location.point.z), storey_m, true};
}

ChunkMesh cut_chunk(const ChunkMesh& whole, const Box& bounds, std::span<const Cutter> cutters) {
    ChunkMesh result;
    result.open_edges = whole.open_edges;
    for (const Cutter& cutter : cutters) {
        if (!cutter.blocks_sight && cutter.bounds.overlaps(bounds)) {
            result.add_open_edges(cutter.loop, bounds, cutter.low_z, cutter.high_z);
        }
    }
    for (const Polygon& polygon : whole.polygons) {
        const Outline corners = whole.corners_of(polygon);
        Vector<Stencil> stencils{{corners, Stencil::Role::floor}};
        for (const Cutter& cutter : cutters) {
            if (cutter.touches(polygon)) {
                stencils.push_back({cutter.loop, Stencil::Role::cut});
            }
        }
        const Vector<Cutting> pieces =
            stencils.size() == 1
                ? Vector<Cutting>{{corners}}
                : carve(to_point(polygon.bounds.low), to_point(polygon.bounds.high), stencils);
        for (const Cutting& piece : pieces) {
            result.add_polygon(piece.corners, polygon.plane, polygon.area, polygon.cost);
        }
    }
    return result;
}

} // namespace thorp
