#pragma once

#include "sim/life/store/circumstances.hpp"

namespace thorp {

using Needs = std::array<float, max_needs>;

/// Needs are a function of the calendar time since the last choice, so nobody has to update them.
[[nodiscard]] Needs needs_of(const Content& content, const Circumstances& circumstances,
                             const Person& person, Time time);

} // namespace thorp
