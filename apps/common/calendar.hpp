#pragma once

#include "common/town_loader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace app {

constexpr int hours_per_day = 24;

/// Such as "07:30".
inline std::string time_of_day(double hour) {
    const auto minutes = static_cast<int>(hour * 60 + 1e-3);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

/// The calendar time of an event, from a view that was copied soon after it. It is an estimate only
/// if the pace was set, or a second skip began, in between.
inline int64_t calendar_time_at(int64_t milliseconds, const thorp_view& later) {
    const int64_t passed = later.time_milliseconds - milliseconds;
    const int64_t skipped =
        std::max<int64_t>(0, std::min(later.time_milliseconds, later.skip_end_milliseconds) -
                                 std::max(milliseconds, later.skip_start_milliseconds));
    const int64_t paced = std::llround(static_cast<double>(passed - skipped) * later.calendar_pace);
    return std::max<int64_t>(0, later.calendar_milliseconds - skipped - paced);
}

/// Reads calendar time. Its hours are twenty-fourths of a day, whatever the town's own clock.
struct Calendar {
    explicit Calendar(const Json& facts)
        : day_seconds(facts.at("day_seconds").get<double>()),
          clock_scale(facts.at("hours").get<double>() / hours_per_day),
          start_hour(facts.at("start_hour").get<double>() / clock_scale) {}

    double day_seconds;
    double clock_scale; ///< Hours on the town's clock, to one of ours.
    double start_hour;

    [[nodiscard]] std::string clock_at(int64_t milliseconds) const {
        return time_of_day(hour_at(milliseconds) * clock_scale);
    }

    /// Since the midnight before the town began.
    [[nodiscard]] double hours_at(int64_t milliseconds) const {
        return start_hour + static_cast<double>(milliseconds) / 1000 / day_seconds * hours_per_day;
    }
    [[nodiscard]] double hour_at(int64_t milliseconds) const {
        return std::fmod(hours_at(milliseconds), hours_per_day);
    }
};

} // namespace app
