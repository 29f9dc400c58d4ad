#pragma once

#include "sim/life/store/person.hpp"

namespace thorp {

/// How well two people suit each other: from about -1 to 1, and the same for both.
[[nodiscard]] float affinity(const CharacterRules& rules, const Person& first,
                             const Person& second);

/// How fond two who share a roof come to be, from 0 to 1.
[[nodiscard]] float household_warmth(const CharacterRules& rules, const Person& first,
                                     const Person& second);

/// How a marriage stands for `first` in that year, from -1 to 1. It has good years and bad ones,
/// and want sours it.
[[nodiscard]] float married_warmth(const Rules& rules, const Person& first, const Person& second,
                                   int64_t year);

} // namespace thorp
