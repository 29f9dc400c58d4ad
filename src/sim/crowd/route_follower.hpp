#pragma once

#include "sim/crowd/bodies.hpp"
#include "sim/nav/mesh.hpp"
#include "sim/protocol/reports.hpp"

namespace thorp {

/// Keeps one body on its route, however the crowd pushes it about. It writes only that body's row.
class RouteFollower {
public:
    RouteFollower(const Mesh& mesh, Bodies& bodies, uint32_t body)
        : mesh_(mesh), bodies_(bodies), body_(body), walk_(bodies.walk[body]) {}

    /// Turns to waypoint `next` of the body's path.
    std::optional<ReportKind> make_for(uint32_t next);

    /// Updates the aim, `seconds` after the last time.
    std::optional<ReportKind> follow(float seconds);

    /// The part of that which sees whether it is getting anywhere. It gives up after a very long
    /// time.
    std::optional<ReportKind> note_progress(float seconds);
    /// Carries a body along the link that it is on.
    std::optional<ReportKind> ride_link(float seconds);

    void stand_at(Vec2 spot);

    /// Puts the body on the nearest floor. False if there is none within reach.
    bool find_footing(float reach_m);

private:
    [[nodiscard]] const Waypoint& waypoint(uint32_t index) const {
        return walk_.path->points[index];
    }
    [[nodiscard]] bool is_open_towards(Vec2 point) const;
    [[nodiscard]] Vec2 wide_of_corner() const;
    [[nodiscard]] bool can_pass_corner(float to_corner_m) const;
    std::optional<ReportKind> approach_goal(float to_goal_m);
    std::optional<ReportKind> look_at_aim();

    const Mesh& mesh_;
    Bodies& bodies_;
    uint32_t body_;
    Walk& walk_;
};

} // namespace thorp
