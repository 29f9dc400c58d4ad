#pragma once

// What can be seen from where.

#include "sim/nav/chunk_grid.hpp"

namespace thorp {

constexpr float eye_height_m = 1.6F;
/// Of the walls at the edges of the floor.
constexpr float wall_height_m = 2.6F;

/// Says whether two people would see each other. Several threads may ask at once.
class Sight {
public:
    Sight() = default;
    virtual ~Sight() = default;
    Sight(const Sight&) = delete;
    Sight& operator=(const Sight&) = delete;

    [[nodiscard]] virtual bool can_see(const Position& from, const Position& to) const = 0;
    /// For those who know that no wall lies between.
    [[nodiscard]] virtual bool is_door_shut_between(const Position& from, Vec2 to) const = 0;
};

} // namespace thorp
