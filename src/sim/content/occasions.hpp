// Whether a condition can ever decide anything. Only the checking of a town asks.
#pragma once

#include "sim/content/conditions.hpp"

namespace thorp {

/// Whether `when` holds and none of `rivals` does, on some day and for some values that the
/// variables may take. It also says yes if the question is too intricate to settle quickly.
[[nodiscard]] bool has_occasion(const When& when, std::span<const When* const> rivals,
                                const Calendar& calendar, const VariableRules& variables);

} // namespace thorp
