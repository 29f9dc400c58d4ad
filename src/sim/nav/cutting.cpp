#include "sim/nav/cutting.hpp"

#include "sim/nav/carve.hpp"
#include "sim/nav/sight.hpp"

namespace thorp {
namespace {

constexpr float headroom_m = 1.8F;
/// So that what is exactly as high as the eyes hides, however the heights were rounded.
constexpr float height_slack_m = 0.002F;

/// The lowest and the highest that the cut floors get inside the cutter's bounds.
std::pair<float, float> heights_cut(const ChunkMesh& whole, const Cutter& cutter) {
    std::pair heights{far_away, -far_away};
    for (const Polygon& polygon : whole.polygons) {
        if (!cutter.touches(polygon)) {
            continue;
        }
        const Box& box = cutter.bounds;
        for (const Vec2 corner :
             {box.low, box.high, Vec2{box.low.x, box.high.y}, Vec2{box.high.x, box.low.y}}) {
            const float z = polygon.plane.z_at(corner);
            heights = {std::min(heights.first, z), std::max(heights.second, z)};
        }
    }
    return {heights.first - height_slack_m, heights.second + height_slack_m};
}

/// Opens the cutter's edges on each floor from which people look over it, under it or through it.
void add_outlook(const ChunkMesh& whole, const Box& bounds, const Cutter& cutter,
                 ChunkMesh& result) {
    const auto open = [&](float low_z, float high_z) {
        if (low_z <= high_z) {
            result.add_open_edges(cutter.loop, bounds, low_z, high_z);
        }
    };
    const auto [lowest, highest] = heights_cut(whole, cutter);
    if (!cutter.blocks_sight) {
        open(lowest, highest);
    } else if (cutter.is_building) {
        result.add_screens(cutter.loop, bounds, cutter.low_z, wall_height_m);
    } else {
        open(lowest, std::min(highest, cutter.low_z - eye_height_m - height_slack_m));
        open(std::max(lowest, cutter.high_z - eye_height_m + height_slack_m), highest);
        result.add_screens(cutter.loop, bounds, cutter.low_z, cutter.high_z - cutter.low_z);
    }
}

void screen_walls_of(const ChunkMesh& mesh, const Polygon& polygon, Vector<Screen>& screens) {
    for (const Side& side : mesh.sides_of(polygon)) {
        if (side.blocks_sight) {
            screens.push_back({side, polygon.plane, wall_height_m});
        }
    }
}

} // namespace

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
    return z > low_z - headroom_m && z <= high_z;
}

Cutter cutter_of(const PlaceSource& plot, float margin_m) {
    constexpr float storey_m = 2;
    Cutter cutter(plot.building, margin_m, to_metres(plot.location.point.z), storey_m, true);
    cutter.is_building = true;
    return cutter;
}

void screen_all_walls(ChunkMesh& mesh) {
    for (const Polygon& polygon : mesh.polygons) {
        screen_walls_of(mesh, polygon, mesh.screens);
    }
}

ChunkMesh cut_chunk(const ChunkMesh& whole, const Box& bounds, std::span<const Cutter> cutters) {
    ChunkMesh result;
    result.open_edges = whole.open_edges;
    result.screens = whole.screens;
    for (const Cutter& cutter : cutters) {
        if (cutter.bounds.overlaps(bounds)) {
            add_outlook(whole, bounds, cutter, result);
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
        if (stencils.size() > 1) {
            screen_walls_of(whole, polygon, result.screens);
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
