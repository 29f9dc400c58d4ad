#pragma once

#include "sim/answers/page.hpp"

namespace thorp {

class World;

/// Everyone who lives or has lived in the town, without travellers and players: first those who
/// are here, then those who have gone, the earliest first.
[[nodiscard]] Page census_of(const World& world, uint64_t cursor, uint32_t most);

} // namespace thorp
