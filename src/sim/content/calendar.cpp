#include "sim/content/calendar.hpp"

#include "base/outline.hpp"
#include "sim/content/common_keys.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

namespace thorp {
namespace {

constexpr uint32_t longest_season_days = 10000;

void set_clock(Node& node, uint32_t hours) {
    node.clock_hours = hours;
    for (Node& child : node.children) {
        set_clock(child, hours);
    }
}

constexpr TableInfo calendar_table{"calendar", "The town's clock, week and year."};
constexpr TableInfo season_table{"season", "One season of the calendar's year.",
                                 TableInfo::Kind::keyed};

void check_cycle(const Given& list) {
    if (list && (list.items().empty() || list.items().size() > max_weekdays)) {
        list->fail("there must be 1 to ", max_weekdays, " ", list->key);
    }
}

void read_seasons(KeyReader key, Vector<Season>& seasons) {
    if (key.is_given()) {
        seasons.clear();
    }
    const auto read_season = [&](TableReader& keys) {
        Season season;
        keys.add_own_key().text(season.key);
        keys.add("days", "How long it lasts.")
            .needed()
            .count(season.days, {1, longest_season_days}, "days");
        keys.add("daylight", "The share of each day for which the sun is up, round noon. It limits "
                             "the jobs and activities that are done `by_daylight`.")
            .number(season.daylight, {0, 1});
        if (keys.node() != nullptr) {
            seasons.push_back(season);
        }
    };
    check_cycle(key.tables(season_table, read_season, 1, max_weekdays));
}

/// These name weekdays and seasons, which a later file may yet replace.
struct NamedDays {
    Given first_weekday;
    Given first_date;
    Given rest_days;
    Given market_days;
};

NamedDays read_cycles(TableReader& keys, Calendar& calendar) {
    keys.add("hours", "The hours in a day on the town's clock, by which its own files give times "
                      "and spans. The built-in rules and the tuning tables are written for 24, and "
                      "keep their share of the day.")
        .count(calendar.clock_hours, {1, max_clock_hours});
    const Given weekdays = keys.add("weekdays", "The names of the days of the week, in order.")
                               .of(types::list_of(types::key, 1, max_weekdays));
    check_cycle(weekdays);
    if (weekdays) {
        calendar.weekdays.clear();
    }
    for (const Node& weekday : weekdays.items()) {
        calendar.weekdays.push_back(weekday.as_key());
    }
    read_seasons(keys.add("seasons", "The seasons of the year, in order."), calendar.seasons);
    return {
        keys.add("first_weekday", "The weekday on which the town begins.")
            .by_default("the first weekday")
            .of(types::key),
        keys.add("first_date", "The date on which the town begins, such as `\"summer 14\"`.")
            .by_default("the first day of the year")
            .of(types::key),
        keys.add("rest_days",
                 "The weekdays on which generated people stay away from a job that `rests`.")
            .by_default("the last, in a week of five days or more")
            .of(types::list_of(types::key)),
        keys.add("market_days", "The weekdays that a condition's `kind_of_day` calls `\"market\"`.")
            .by_default("the last but one, in a week of five days or more")
            .of(types::list_of(types::key))};
}

void read_weekdays(const Given& list, const Calendar& calendar, uint32_t& set) {
    set = list ? 0 : set;
    for (const Node& weekday : list.items()) {
        set |= 1U << read_weekday(weekday, calendar);
    }
}

void read_named_days(std::span<const NamedDays> by_file, Calendar& calendar) {
    constexpr uint32_t shortest_week_with_rest = 5;
    if (const uint32_t week = count_of(calendar.weekdays); week >= shortest_week_with_rest) {
        calendar.rest_days = 1U << (week - 1);
        calendar.market_days = 1U << (week - 2);
    }
    for (const NamedDays& named : by_file) {
        if (named.first_weekday) {
            calendar.first_weekday = read_weekday(*named.first_weekday, calendar);
        }
        if (named.first_date) {
            calendar.first_day_of_year = read_date(*named.first_date, calendar);
        }
        read_weekdays(named.rest_days, calendar, calendar.rest_days);
        read_weekdays(named.market_days, calendar, calendar.market_days);
    }
}

void read_day(TableReader& file, Calendar& calendar) {
    double day_s = 0;
    if (file.add("day_seconds",
                 "How long a calendar day takes. Walking speed does not scale with it.")
            .number(day_s, {24, 864000}, "seconds")) {
        calendar.day = nearest_whole(day_s * milliseconds_per_second);
    }
    calendar.start_hour = read_time(file.add("start", "The time of day at which the town begins."))
                              .value_or(calendar.start_hour);
}

} // namespace

uint32_t read_weekday(const Node& node, const Calendar& calendar) {
    return node.as_one_of(
        Vector<std::string_view>(calendar.weekdays.begin(), calendar.weekdays.end()), "weekday");
}

uint32_t read_date(const Node& node, const Calendar& calendar) {
    const std::string_view text = node.as_text();
    const size_t space = text.rfind(' ');
    uint32_t day = 0;
    if (space == std::string_view::npos || !parse_whole(text.substr(space + 1), day, 10)) {
        node.fail("'", text, "' is not a date such as \"", calendar.seasons[0].key, " 1\"");
    }
    uint32_t season = 0;
    node.blame(
        [&] { season = index_of(text.substr(0, space), keys_of(calendar.seasons), "season"); });
    if (day < 1 || day > calendar.seasons[season].days) {
        node.fail("there is no '", text, "': that season has ", calendar.seasons[season].days,
                  calendar.seasons[season].days == 1 ? " day" : " days");
    }
    for (const Season& earlier : std::span(calendar.seasons).first(season)) {
        day += earlier.days;
    }
    return day - 1;
}

bool parse_whole(std::string_view digits, uint32_t& number, int base) {
    const char* begin = std::to_address(digits.begin());
    const auto [end, error] = std::from_chars(begin, begin + digits.size(), number, base);
    return error == std::errc() && end == begin + digits.size();
}

Date Calendar::date_of(int64_t day_number) const {
    const int64_t days = first_day_of_year + day_number;
    Date date{days / days_per_year, 0, 0, static_cast<uint32_t>(days % days_per_year),
              static_cast<uint32_t>((first_weekday + day_number) % count_of(weekdays))};
    for (date.day_of_season = date.day_of_year; date.day_of_season >= seasons[date.season].days;) {
        date.day_of_season -= seasons[date.season++].days;
    }
    return date;
}

Calendar read_calendar(const TownReader& town) {
    Calendar calendar;
    Vector<NamedDays> named_days;
    town.table(calendar_table,
               [&](TableReader& keys) { named_days.push_back(read_cycles(keys, calendar)); });
    calendar.days_per_year = 0;
    for (const Season& season : calendar.seasons) {
        calendar.days_per_year += season.days;
    }
    for (size_t layer = 1; layer < town.documents().size(); ++layer) {
        set_clock(town.documents()[layer], calendar.clock_hours);
    }
    town.each_file([&](TableReader& file) { read_day(file, calendar); });
    read_named_days(named_days, calendar);
    return calendar;
}

} // namespace thorp
