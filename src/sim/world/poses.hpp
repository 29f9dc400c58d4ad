#pragma once

#include "sim/things/things.hpp"
#include "sim/world/detail_levels.hpp"

namespace thorp {

/// Carries a position from the game to a person and, if they have one, their body.
class Poses {
public:
    struct Surroundings {
        const Clock& clock;
        const Ground& ground;
        Things& things;
        Life& life;
        Crowd& crowd;
        DetailLevels& detail;
        EventSink& events;
    };

    explicit Poses(const Surroundings& surroundings);

    void handle(const Pose& command, Ticket ticket);
    void handle(const Warp& command, Ticket ticket);

private:
    [[nodiscard]] bool meets_shut_door(const Position& from, Vec2 to) const;
    [[nodiscard]] std::optional<Position> step_through_locked_door(uint32_t slot,
                                                                   const Position& from, Vec2 to);
    [[nodiscard]] bool pose_body(uint32_t slot, Pose command);

    Surroundings world_;
    People& people_;
};

} // namespace thorp
