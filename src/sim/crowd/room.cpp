#include "sim/crowd/room.hpp"

namespace thorp {

Room::Room(const Mesh& mesh, PolygonRef polygon, Vec2 centre)
    : centre_(centre), polygon_(polygon), plane_(mesh.polygon(polygon).plane) {
    const std::span<const Side> sides = mesh.sides(polygon);
    for (size_t next = 0; next < sides.size();) {
        // The sides of one edge count once.
        const Vec2 outwards = sides[next].outwards;
        float gap_m = far_away;
        for (; next < sides.size() && sides[next].outwards == outwards; ++next) {
            gap_m = std::min(gap_m, -sides[next].distance_outside(centre));
        }
        bound_by(outwards, gap_m - weld_m); // The margin covers rounding.
    }
}

void Room::bound_by(Vec2 outwards, float gap_m) {
    const auto furthest =
        static_cast<size_t>(std::max_element(gap_m_.begin(), gap_m_.end()) - gap_m_.begin());
    radius_m_ = std::min(radius_m_, std::max(gap_m, gap_m_[furthest]));
    if (gap_m < gap_m_[furthest]) {
        gap_m_[furthest] = gap_m;
        outwards_x_[furthest] = outwards.x;
        outwards_y_[furthest] = outwards.y;
    }
}

} // namespace thorp
