#pragma once

#include "sim/world/detail_levels.hpp"

namespace thorp {

/// Carries a player's pose to their person and, if they have one, their body.
class Avatars {
public:
    Avatars(const Ground& ground, Life& life, Crowd& crowd, DetailLevels& detail)
        : ground_(ground), people_(life.people()), crowd_(crowd), detail_(detail) {}

    void handle(const Pose& command, Ticket ticket);

private:
    const Ground& ground_;
    People& people_;
    Crowd& crowd_;
    DetailLevels& detail_;
};

} // namespace thorp
