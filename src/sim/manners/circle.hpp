#pragma once

#include "sim/manners/moment.hpp"

namespace thorp {

/// Leads the members of a conversation to their places round its shared space, and minds those
/// outside it. It keeps nothing from one call to the next but its memory.
///
/// Places are worked out afresh each step from the order in which the members now stand, and turned
/// to fit them best. So opening, closing and forming again are all one rule.
class CircleDirector {
public:
    /// Call this before a step's first circle.
    void begin_step(uint32_t body_count) { detour_m_.assign(body_count, far_away); }
    void direct(const MannersMoment& moment, Formation& formation,
                std::span<const uint32_t> members, Vector<Report>& reports);

private:
    struct Seat {
        float angle = 0; ///< At which the member now stands.
        uint32_t body = 0;
        Vec2 offset; ///< From the middle.
    };
    class Step;

    Vector<Seat> seats_;
    Vector<float> detour_m_; // By body: how far off the nearest circle is that it goes round.
};

/// The distance from a circle's middle at which its members stand.
[[nodiscard]] float circle_radius_m(const MannersMoment& moment, std::span<const uint32_t> members);

} // namespace thorp
