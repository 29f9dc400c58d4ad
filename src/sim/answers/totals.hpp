// Short answers about the town as a whole.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

[[nodiscard]] uint32_t living_count(const World& world);
[[nodiscard]] uint32_t tracked_count(const World& world);
/// Every slot that is in use is below this.
[[nodiscard]] uint32_t person_slot_count(const World& world);
/// Since the world was made or loaded.
[[nodiscard]] uint64_t alarms_rung(const World& world);
/// `variable` is a row of the content's.
[[nodiscard]] float variable_value(const World& world, uint32_t variable);
/// As JSON.
[[nodiscard]] String town_ledger(const World& world);

} // namespace thorp
