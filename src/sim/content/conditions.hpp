// The game's variables, and conditions on them and on the calendar.
#pragma once

#include "sim/content/calendar.hpp"

namespace thorp {

constexpr uint32_t max_variables = 4096;

struct VariableRule {
    String key;
    float value = 0; ///< At the start.
    Range<float> range = any_finite;

    /// Refuses a value that the game may not set.
    void check(float wanted) const {
        require(wanted >= range.low && wanted <= range.high, "'", key, "' cannot be ", wanted,
                ": it must be from ", range.low, " to ", range.high);
    }
};

/// A `when`: it holds if all of its parts do.
struct When {
    struct Test {
        uint32_t variable = 0;
        Vector<Range<float>> any_of;

        [[nodiscard]] bool passes(float value) const;
    };

    uint32_t weekdays = UINT32_MAX;
    uint32_t seasons = UINT32_MAX;
    Vector<uint32_t> days_of_year{}; ///< Empty for any.
    Vector<Test> tests{};
    uint64_t wording = 0; ///< Equal for two that say the same; 0 for one that says nothing.

    [[nodiscard]] bool is_always() const { return wording == 0; }
    /// As far as the calendar goes.
    [[nodiscard]] bool allows(const Date& date) const;
    [[nodiscard]] bool holds(const Date& date, std::span<const float> variables) const;
    [[nodiscard]] bool tells_apart(uint32_t variable, float one, float other) const;
    [[nodiscard]] bool can_hold_with(const When& other, bool on_one_day) const;
};

/// The variables of a town. If any of its files declares some, all must be declared; otherwise
/// naming one in a `when` is enough.
struct VariableRules {
    Vector<VariableRule> entries;
    bool are_declared = false;
};

[[nodiscard]] VariableRules read_variables(const TownReader& town);
/// Replaces `when`, if the key is given.
void read_when(KeyReader key, const Calendar& calendar, VariableRules& variables, When& when);

} // namespace thorp
