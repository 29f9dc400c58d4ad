// The one town that saves, recordings, messages and scripts are tried in.
#pragma once

#include "fuzz/targets/village_text.hpp"
#include "runtime/driver/driver.hpp"

#include <vector>

namespace thorp::fuzz {

[[nodiscard]] const Shared<Town>& village_town();
/// With another wall, and less of most other things.
[[nodiscard]] const Shared<Town>& patched_village_town();

/// The state after some random commands. Different seeds give different times of day.
[[nodiscard]] Bytes village_state(uint64_t seed);
/// A save of one such state, which is not compressed.
[[nodiscard]] const Bytes& village_save();
/// The seals that random commands make in the first second after that save.
[[nodiscard]] std::vector<Seal> village_seals(uint64_t seed);

} // namespace thorp::fuzz
