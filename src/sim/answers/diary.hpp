#pragma once

#include "sim/answers/page.hpp"

namespace thorp {

class World;

/// What each person is doing now: where a diary starts, before its events carry it on.
[[nodiscard]] Page doings_of(const World& world, uint64_t cursor, uint32_t most);

} // namespace thorp
