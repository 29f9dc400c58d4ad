#include "sim/content/calendar.hpp"

#include "base/outline.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

namespace thorp {
namespace {

constexpr uint32_t longest_season_days = 10000;

std::span<const Node> one_or_many(const Node& node) {
    if (node.type == Node::Type::list && node.children.empty()) {
        node.fail("'", node.key, "' is an empty list, which nothing matches");
    }
    return node.type == Node::Type::list ? node.as_list() : std::span(&node, 1);
}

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

uint32_t read_weekday(const Node& node, const Calendar& calendar) {
    return node.as_one_of(
        Vector<std::string_view>(calendar.weekdays.begin(), calendar.weekdays.end()), "weekday");
}

/// "summer 14", as a day of the year.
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
                  " days");
    }
    for (const Season& earlier : std::span(calendar.seasons).first(season)) {
        day += earlier.days;
    }
    return day - 1;
}

float read_value(const Node& node, Range<float> range = any_finite) {
    return node.type == Node::Type::boolean ? static_cast<float>(node.value) : node.as_float(range);
}

uint32_t find_or_add_variable(const Node& node, VariableRules& variables) {
    Vector<VariableRule>& entries = variables.entries;
    const auto known = std::find_if(entries.begin(), entries.end(),
                                    [&](const VariableRule& rule) { return rule.key == node.key; });
    const auto index = static_cast<uint32_t>(known - entries.begin());
    if (known == entries.end()) {
        if (!is_key(node.key) || entries.size() == max_variables) {
            node.fail("a town may have ", max_variables, " variables, each with a key of 1 to ",
                      max_key_bytes, " bytes");
        }
        entries.push_back({node.key});
    }
    return index;
}

When::Test read_test(const Node& node, VariableRules& variables) {
    When::Test test{find_or_add_variable(node, variables), {}};
    for (const Node& item : one_or_many(node)) {
        Range<float> range = any_finite;
        if (item.type == Node::Type::table) {
            item.allow_only({"min", "max"});
            item.read("min", range.low, any_finite);
            item.read("max", range.high, {range.low, far_away});
        } else {
            range.low = range.high = read_value(item, variables.entries[test.variable].range);
        }
        test.any_of.push_back(range);
    }
    return test;
}

} // namespace

bool parse_whole(std::string_view digits, uint32_t& number, int base) {
    const char* begin = std::to_address(digits.begin());
    const auto [end, error] = std::from_chars(begin, begin + digits.size(), number, base);
    return error == std::errc() && end == begin + digits.size();
}

float read_time_of_day(const Node& node) {
    const std::string_view text = node.as_text();
    const size_t colon = text.find(':');
    uint32_t hour = 0;
    uint32_t minute = 0;
    const bool valid = colon != std::string_view::npos && text.size() == colon + 3 &&
                       parse_whole(text.substr(0, colon), hour, 10) &&
                       parse_whole(text.substr(colon + 1), minute, 10) && minute < 60 &&
                       (hour < node.clock_hours || (hour == node.clock_hours && minute == 0));
    if (!valid) {
        node.fail("'", text, "' is not a time of day such as \"07:30\", in a day of ",
                  node.clock_hours, " hours");
    }
    return (static_cast<float>(hour % node.clock_hours) +
            static_cast<float>(minute) / minutes_per_hour) *
           hour_scale_of(node);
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

VariableRules read_variables(std::span<const Node> documents) {
    VariableRules variables;
    for (const Node& document : documents) {
        const Node* table = document.find("variables");
        variables.are_declared = variables.are_declared || table != nullptr;
        for (const Node& node : table != nullptr ? table->as_table() : std::span<const Node>()) {
            if (node.key == "weekday" || node.key == "season" || node.key == "date") {
                node.fail("a variable cannot be called '", node.key,
                          "', which is part of the calendar");
            }
            VariableRule& rule = variables.entries[find_or_add_variable(node, variables)];
            if (node.type == Node::Type::table) {
                node.allow_only({"value", "min", "max"});
                node.read("min", rule.range.low, any_finite);
                node.read("max", rule.range.high, {rule.range.low, far_away});
            }
            rule.value =
                read_value(node.type == Node::Type::table ? node.need("value") : node, rule.range);
        }
    }
    return variables;
}

When read_when(const Node& table, const Calendar& calendar, VariableRules& variables) {
    When when;
    const Node* parts = table.find("when");
    if (parts == nullptr || parts->as_table().empty()) {
        return when;
    }
    when.wording = hash_node(*parts);
    for (const Node& part : parts->children) {
        if (part.key == "weekday" || part.key == "season") {
            uint32_t set = 0;
            for (const Node& item : one_or_many(part)) {
                set |= 1U << (part.key == "season" ? look_up(item, calendar.seasons, "season")
                                                   : read_weekday(item, calendar));
            }
            (part.key == "season" ? when.seasons : when.weekdays) = set;
        } else if (part.key == "date") {
            for (const Node& item : one_or_many(part)) {
                when.days_of_year.push_back(read_date(item, calendar));
            }
        } else {
            if (variables.are_declared) {
                Vector<std::string_view> known = keys_of(variables.entries);
                known.insert(known.end(), {"weekday", "season", "date"});
                part.blame([&] { index_of(part.key, known, "variable"); });
            }
            when.tests.push_back(read_test(part, variables));
        }
    }
    return when;
}

bool When::Test::passes(float value) const {
    return std::any_of(any_of.begin(), any_of.end(), [&](Range<float> range) {
        return value >= range.low && value <= range.high;
    });
}

bool When::holds(const Date& date, std::span<const float> variables) const {
    return (weekdays >> date.weekday & 1U) != 0 && (seasons >> date.season & 1U) != 0 &&
           (days_of_year.empty() || std::find(days_of_year.begin(), days_of_year.end(),
                                              date.day_of_year) != days_of_year.end()) &&
           std::all_of(tests.begin(), tests.end(),
                       [&](const Test& test) { return test.passes(variables[test.variable]); });
}

bool When::tells_apart(uint32_t variable, float one, float other) const {
    return std::any_of(tests.begin(), tests.end(), [&](const Test& test) {
        return test.variable == variable && test.passes(one) != test.passes(other);
    });
}

bool When::can_hold_with(const When& other, bool on_one_day) const {
    const auto overlap = [](const Test& a, const Test& b) {
        return std::any_of(a.any_of.begin(), a.any_of.end(),
                           [&](Range<float> range) { return b.passes(range.low); });
    };
    for (const Test& mine : tests) {
        for (const Test& theirs : other.tests) {
            if (mine.variable == theirs.variable && !overlap(mine, theirs) &&
                !overlap(theirs, mine)) {
                return false;
            }
        }
    }
    const bool share_a_date =
        days_of_year.empty() || other.days_of_year.empty() ||
        std::find_first_of(days_of_year.begin(), days_of_year.end(), other.days_of_year.begin(),
                           other.days_of_year.end()) != days_of_year.end();
    return !on_one_day ||
           ((weekdays & other.weekdays) != 0 && (seasons & other.seasons) != 0 && share_a_date);
}

} // namespace thorp
