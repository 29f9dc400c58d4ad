// Who counts as someone's family: by blood, by marriage and by fostering.
#pragma once

#include "sim/life/life_parts.hpp"

namespace thorp {

/// Their parents and foster parents, of those who are in the town.
[[nodiscard]] Vector<uint32_t> guardians_of(const LifeParts& life, uint32_t slot);

/// Their relatives who are in the town, the nearest first. It traces them through those who have
/// gone.
[[nodiscard]] Vector<uint32_t> relatives_of(const LifeParts& life, uint32_t slot);

/// Whether the two are too near of kin to marry.
[[nodiscard]] bool are_near_kin(const LifeParts& life, uint32_t slot, uint32_t suitor);

} // namespace thorp
