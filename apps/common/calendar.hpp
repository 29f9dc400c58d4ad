#pragma once

#include "common/town_loader.hpp"

#include <fmt/core.h>

#include <cmath>

namespace app {

constexpr int hours_per_day = 24;

/// Such as "07:30".
inline std::string time_of_day(double hour) {
    const auto minutes = static_cast<int>(hour * 60 + 1e-3);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

/// Its hours are twenty-fourths of a day, whatever the town's own clock.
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
