// The sentences that players read about incidents and memories.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

struct Incident;
struct Memory;

[[nodiscard]] String tale_of(const World& world, const Incident& incident, bool names_culprit);
[[nodiscard]] String tale_of(const World& world, const Memory& memory);

} // namespace thorp
