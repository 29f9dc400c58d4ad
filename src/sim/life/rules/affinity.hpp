#pragma once

#include "sim/life/store/person.hpp"

namespace thorp {

/// How well two people suit each other: from about -1 to 1, and the same for both.
[[nodiscard]] float affinity(const CharacterRules& rules, const Person& first,
                             const Person& second);

} // namespace thorp
