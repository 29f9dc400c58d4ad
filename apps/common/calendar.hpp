#pragma once

#include <fmt/core.h>

#include <cmath>

namespace app {

constexpr int hours_per_day = 24;

/// Such as "07:30".
inline std::string time_of_day(double hour) {
    const auto minutes = static_cast<int>(hour * 60 + 1e-3) % (hours_per_day * 60);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

struct Calendar {
    double day_seconds = 1;
    double start_hour = 0;

    /// Since the midnight before the town began.
    [[nodiscard]] double hours_at(int64_t milliseconds) const {
        return start_hour + static_cast<double>(milliseconds) / 1000 / day_seconds * hours_per_day;
    }
    [[nodiscard]] double hour_at(int64_t milliseconds) const {
        return std::fmod(hours_at(milliseconds), hours_per_day);
    }
};

} // namespace app
