// What bodies tell life. Life never calls the crowd, nor the crowd life: the world carries these.
#pragma once

#include "base/ids.hpp"
#include "base/maths.hpp"

namespace thorp {

enum class ReportKind : uint8_t {
    arrived,
    lost,    ///< Pushed so far off its route that it needs a new one.
    blocked, ///< Others have kept it from getting any nearer for a very long time.
    held_up, ///< It has got no nearer for some seconds. This comes again, ever less often.
    crossed_link,
    left_zone,     ///< It has reached a door, and waits there to be taken away.
    party_arrived, ///< The middle of its party has.
    noticed,       ///< It has glanced at `other`.
    bumped,        ///< By `other`.
    pressed,       ///< `other` stays inside its personal circle.
    faces_circle,  ///< It stands at the circle that `other` is in, and faces it.
    strayed,       ///< It is no longer at its place in a circle or a queue.
    circle_moved,  ///< To `at`.
    took_turn,     ///< It begins to speak, to `other`.
};

struct Report {
    ReportKind kind = ReportKind::arrived;
    uint32_t person = 0;
    uint32_t other = no_index;
    Vec2 at{};
};

/// Lets life ask where an embodied person is.
class BodyPositions {
public:
    BodyPositions() = default;
    virtual ~BodyPositions() = default;
    BodyPositions(const BodyPositions&) = delete;
    BodyPositions& operator=(const BodyPositions&) = delete;

    [[nodiscard]] virtual Position position_of(uint32_t person) const = 0;
    /// The way that their head is turned.
    [[nodiscard]] virtual Vec2 gaze_of(uint32_t person) const = 0;
    [[nodiscard]] virtual Vec2 velocity_of(uint32_t person) const = 0;
    [[nodiscard]] virtual bool is_on_link(uint32_t person) const = 0;
    /// For someone on a link: its nearer end, where they are put if they are stopped.
    [[nodiscard]] virtual Position landing_of(uint32_t person) const = 0;
};

} // namespace thorp
