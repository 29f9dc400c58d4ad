#pragma once

#include "sim/nav/route.hpp"

namespace thorp {

/// After this many steps the search settles for the best that it has seen. That is some 100 m in
/// every direction.
constexpr uint32_t most_refuge_work = 1U << 15U;

struct Flight {
    Position from;
    Vec2 threat; ///< In the same zone.
    float safe_m = 0;
    Traveller traveller{};
};

/// Where to run: the spot that is soonest reached of those that are far enough from the threat, or
/// through a door. Ways that pass the threat count as longer, and those with no way back are not
/// taken. If there is no such spot it is the furthest that there is, unless they are there already.
/// It adds the steps that it took to `work`.
[[nodiscard]] std::optional<Position> find_refuge(const Terrain& terrain, const Flight& flight,
                                                  uint32_t* work = nullptr);

} // namespace thorp
