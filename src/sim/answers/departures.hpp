#pragma once

#include "sim/world/world.hpp"

namespace thorp {

/// As JSON: the oldest passages that have still to be carried to their towns.
[[nodiscard]] String departures_from(const World& world, uint32_t most);

} // namespace thorp
