// The sentences that players read about incidents and memories.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

struct Belief;
struct Incident;
struct Memory;

/// As it is believed, or else as it happened.
[[nodiscard]] String tale_of(const World& world, const Incident& incident,
                             const Belief* belief = nullptr);
[[nodiscard]] String tale_of(const World& world, const Memory& memory);

} // namespace thorp
