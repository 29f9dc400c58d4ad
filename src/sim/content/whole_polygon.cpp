#include "sim/content/whole_polygon.hpp"

#include "base/error.hpp"

namespace thorp {

void require_convex(const Vector<Point3>& corners) {
    // How far a polygon may fall short of its convex hull, as a strip of this width along its size.
    constexpr double convexity_slack_m = 0.01;
    Outline outline;
    for (const Point3& corner : corners) {
        outline.push_back(corner.at);
    }
    const Box bounds = bounds_of(outline);
    const double missing_m2 =
        signed_area_m2(convex_hull(outline)) - std::abs(signed_area_m2(outline));
    require(missing_m2 <= convexity_slack_m * distance(bounds.low, bounds.high),
            "a polygon is not convex");
}

void add_whole_polygon(LevelSource& level, uint32_t zone, const WholePolygon& polygon) {
    const uint32_t count = count_of(polygon.corners);
    require(count >= 3 && count <= max_outline_points, "a polygon has ", count,
            " corners but must have 3 to ", max_outline_points);
    require_convex(polygon.corners);
    // Each piece is the first corner and a run of the others, so there are this many to share out.
    const uint32_t triangles = count - 2;
    const uint32_t pieces = (triangles + max_polygon_corners - 3) / (max_polygon_corners - 2);
    for (uint32_t number = 0; number < pieces; ++number) {
        const uint32_t first = 1 + triangles * number / pieces;
        const uint32_t last = 1 + triangles * (number + 1) / pieces;
        FloorPolygon piece{{polygon.corners[0]}, polygon.area};
        piece.corners.insert(piece.corners.end(), polygon.corners.begin() + first,
                             polygon.corners.begin() + last + 1);
        for (const uint32_t edge : polygon.open_edges) {
            const uint32_t own_edge = edge + 1 - first;
            const bool is_begun = edge >= first || number == 0;
            const bool is_ended = edge >= last && number + 1 < pieces;
            if (is_begun && !is_ended && own_edge < max_polygon_corners) {
                piece.open_edges |= 1U << own_edge;
            }
        }
        level.add_polygon(zone, std::move(piece));
    }
}

} // namespace thorp
