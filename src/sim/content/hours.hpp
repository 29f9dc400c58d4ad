// Parts of a day, and the days on which they count.
#pragma once

#include "sim/content/conditions.hpp"

#include <array>

namespace thorp {

/// Part of a day, which may run past midnight. By default, all of it.
struct Hours {
    float from = 0;
    float length = hours_per_day;

    [[nodiscard]] bool is_all_day() const { return length >= hours_per_day; }

    /// How much remains at `hour`; zero or less outside.
    [[nodiscard]] float left_at(float hour) const {
        constexpr float days_added = 4; // So that converting to a whole number rounds down.
        const float since = std::min(hour - from, 1e6F) + days_added * hours_per_day;
        const auto whole_days =
            static_cast<float>(static_cast<int32_t>(since * (1 / hours_per_day)));
        return is_all_day() ? far_away : length - (since - hours_per_day * whole_days);
    }
};

/// A few parts of a day, such as mealtimes.
struct Spells {
    static constexpr uint32_t most = 4;

    std::array<Hours, most> parts{};
    uint32_t count = 1;

    [[nodiscard]] std::span<const Hours> all() const { return std::span(parts).first(count); }
    [[nodiscard]] bool is_all_day() const { return parts[0].is_all_day(); }

    [[nodiscard]] float left_at(float hour) const {
        float left = parts[0].left_at(hour);
        for (const Hours& part : all().subspan(1)) {
            left = std::max(left, part.left_at(hour));
        }
        return left;
    }
};

/// When a place is open, or an activity possible. Hours that run past midnight belong to the day on
/// which they begin.
struct Opening {
    Hours hours;
    When when;

    [[nodiscard]] bool is_always() const { return hours.is_all_day() && when.is_always(); }
};

/// What conditions are read against.
struct Conditions {
    const Calendar& calendar;
    VariableRules& variables;

    void read(KeyReader key, When& when) const;
};

// Each leaves its target alone if its key is absent.
void read_hours(KeyReader key, Hours& hours);
void read_spells(KeyReader key, Spells& spells);

} // namespace thorp
