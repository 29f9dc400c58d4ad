#pragma once

#include "base/archive.hpp"

namespace thorp {

/// How a waypoint is reached from the one before.
enum class Leg : uint8_t {
    straight, ///< In a straight line on the mesh.
    coarse,   ///< By some way through one chunk, of which only the length is known.
    link,
    tiles, ///< Straight too, from the middle of a cell to that of another in line with it.
};

/// Its totals count from the start of the path.
struct Waypoint {
    Position position;
    float metres = 0;
    float cost = 0;
    float link_seconds = 0;
    Leg leg = Leg::straight;

    [[nodiscard]] float seconds_at(float speed_mps) const {
        return metres / speed_mps + link_seconds;
    }
};

/// How far along a path someone is.
struct Progress {
    uint32_t next = 1; ///< The waypoint ahead.
    float share = 0;   ///< Of the leg that leads to it.
};

/// A way from here to there, with two waypoints or more. It says nothing of who walks it or when,
/// so journeys share it.
struct Path {
    Vector<Waypoint> points;

    [[nodiscard]] float seconds_at(float speed_mps) const {
        return points.back().seconds_at(speed_mps);
    }
    [[nodiscard]] Progress progress_after(float seconds, float speed_mps) const;
    /// On a coarse leg this is only near the true way. In a door, it is the side being left.
    [[nodiscard]] Position position_at(Progress progress) const;
    /// What is left for someone at `position` who is making for waypoint `next`.
    [[nodiscard]] Path rest_from(const Position& position, uint32_t next) const;

    void add(const Position& position, Leg leg, float metres, float cost, float link_seconds = 0);
    /// Adds the leg between two waypoints of another path.
    void add_leg(const Waypoint& from, const Waypoint& to) {
        add(to.position, to.leg, to.metres - from.metres, to.cost - from.cost,
            to.link_seconds - from.link_seconds);
    }
};

void describe(Archive& archive, Path& path, size_t zone_count);

} // namespace thorp
