#include "sim/content/calendar.hpp"

#include "base/outline.hpp"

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

std::span<const Node> read_cycle(const Node& list) {
    if (list.as_list().empty() || list.children.size() > max_weekdays) {
        list.fail("there must be 1 to ", max_weekdays, " ", list.key);
    }
    return list.children;
}

void read_cycles(const Node& table, Calendar& calendar) {
    table.allow_only({"hours", "weekdays", "seasons", "first_weekday", "first_date"});
    table.read("hours", calendar.clock_hours, {1, 100});
    if (const Node* weekdays = table.find("weekdays")) {
        calendar.weekdays.clear();
        for (const Node& weekday : read_cycle(*weekdays)) {
            calendar.weekdays.push_back(weekday.as_key());
        }
    }
    if (const Node* seasons = table.find("seasons")) {
        calendar.seasons.clear();
        for (const Node& season : read_cycle(*seasons)) {
            season.allow_only({"key", "days"});
            calendar.seasons.push_back({season.need("key").as_key(),
                                        season.need("days").as_count({1, longest_season_days})});
        }
    }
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

Calendar read_calendar(std::span<Node> documents) {
    Calendar calendar;
    for (const Node& document : documents) {
        if (const Node* table = document.find("calendar")) {
            read_cycles(*table, calendar);
        }
    }
    calendar.days_per_year = 0;
    for (const Season& season : calendar.seasons) {
        calendar.days_per_year += season.days;
    }
    for (Node& document : documents.subspan(1)) {
        set_clock(document, calendar.clock_hours);
    }
    for (const Node& document : documents) {
        if (const Node* day = document.find("day_seconds")) {
            calendar.day = nearest_whole(day->as_number({24, 864000}) * milliseconds_per_second);
        }
        if (const Node* start = document.find("start")) {
            calendar.start_hour = read_time_of_day(*start);
        }
        const Node* table = document.find("calendar");
        if (const Node* weekday = table != nullptr ? table->find("first_weekday") : nullptr) {
            calendar.first_weekday = read_weekday(*weekday, calendar);
        }
        if (const Node* date = table != nullptr ? table->find("first_date") : nullptr) {
            calendar.first_day_of_year = read_date(*date, calendar);
        }
    }
    return calendar;
}

} // namespace thorp
