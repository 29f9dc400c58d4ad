// The town's calendar.
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

/// Inside thorp a day always has this many hours. A town's own clock is converted where its files
/// are read and where its answers are given.
constexpr float hours_per_day = 24;
constexpr float minutes_per_hour = 60;
constexpr uint32_t max_clock_hours = 100;
constexpr uint32_t max_weekdays = 32; ///< And seasons, so that a set of them is one word.

struct Season {
    String key;
    uint32_t days = 0;
    float daylight = 1; ///< The share of a day, round noon.
};

/// All count from 0.
struct Date {
    int64_t year = 0;
    uint32_t season = 0;
    uint32_t day_of_season = 0;
    uint32_t day_of_year = 0;
    uint32_t weekday = 0;
};

struct Calendar {
    Time day = 0;
    float start_hour = 0;
    uint32_t clock_hours = 24;
    Vector<String> weekdays;
    Vector<Season> seasons;
    uint32_t days_per_year = 1;
    uint32_t first_weekday = 0;
    uint32_t first_day_of_year = 0;
    uint32_t rest_days = 0; ///< These two are sets of weekdays.
    uint32_t market_days = 0;

    [[nodiscard]] float hours_in(Time span) const {
        return static_cast<float>(span) * (hours_per_day / static_cast<float>(day));
    }
    [[nodiscard]] Time span_of(float hours) const {
        return static_cast<Time>(hours * (static_cast<float>(day) / hours_per_day));
    }
    /// Hours since the last midnight.
    [[nodiscard]] float hour_at(Time time) const {
        return hours_in((time + span_of(start_hour)) % day);
    }
    [[nodiscard]] float on_the_clock(float hour) const {
        return hour * (static_cast<float>(clock_hours) / hours_per_day);
    }
    /// Midnights passed since the town began.
    [[nodiscard]] int64_t day_at(Time time) const { return (time + span_of(start_hour)) / day; }
    /// It is negative for what came before the town began.
    [[nodiscard]] Time time_of(int64_t day_number, float hour) const {
        return day_number * day + span_of(hour) - span_of(start_hour);
    }
    /// Whole hours since the midnight before the town began.
    [[nodiscard]] int64_t hours_passed_at(Time time) const {
        return (time + span_of(start_hour)) * static_cast<int64_t>(hours_per_day) / day;
    }

    [[nodiscard]] Date date_of(int64_t day_number) const;
};

/// Of thorp's hours, to one on the clock that this node is written by.
inline float hour_scale_of(const Node& node) {
    return hours_per_day / static_cast<float>(node.clock_hours);
}

/// "07:30", as hours since midnight.
[[nodiscard]] float read_time_of_day(const Node& node);
[[nodiscard]] bool parse_whole(std::string_view digits, uint32_t& number, int base);

/// It also tells each document but the first, the built-in rules, which clock it is written by.
[[nodiscard]] Calendar read_calendar(const TownReader& town);
[[nodiscard]] uint32_t read_weekday(const Node& node, const Calendar& calendar);
/// "summer 14", as a day of the year.
[[nodiscard]] uint32_t read_date(const Node& node, const Calendar& calendar);

} // namespace thorp
