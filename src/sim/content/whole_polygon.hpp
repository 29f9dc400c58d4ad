// Polygons as games and files give them, which may have more corners than a level keeps in one.
#pragma once

#include "sim/content/level_source.hpp"

namespace thorp {

struct WholePolygon {
    Vector<Point3> corners;
    String area;
    Vector<uint32_t> open_edges; ///< The corners at which they begin.
};

void require_convex(const Vector<Point3>& corners);

/// One of more than `max_polygon_corners` is added as a fan of pieces.
void add_whole_polygon(LevelSource& level, uint32_t zone, const WholePolygon& polygon);

} // namespace thorp
