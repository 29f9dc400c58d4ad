#include "sim/content/conditions.hpp"

#include "base/outline.hpp"
#include "sim/content/town_reader.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr TableInfo variable_table{
    "variables",
    "The variables that the game sets and that conditions read. Give each its first value, as in "
    "`rain = false`, or a table with the keys below. Once a town has this table, every variable "
    "must be declared in it.",
    TableInfo::Kind::keyed, "variable"};
constexpr TableInfo bounds_table{
    "bounds", "In a condition: a range of values that match, both ends included."};

constexpr ValueType any_number = types::number(any_finite.low, any_finite.high);
constexpr ValueType variable_value = types::either(any_number, types::boolean);
constexpr ValueType bounds_type = types::table_named(bounds_table.name);
constexpr ValueType one_test = types::either(variable_value, bounds_type);
constexpr ValueType many_tests = types::list_of(one_test, 1);
constexpr ValueType test_type = types::either(one_test, many_tests);

constexpr TableInfo when_table{.name = "when",
                               .help =
                                   "A condition. It holds if all of its keys match, and a list "
                                   "matches if any of its items does. Any key but those below "
                                   "names a variable, as in `{ rain = 0, quest = { min = 3 } }`.",
                               .others = &test_type};

// The keys of a condition that are not variables.
constexpr std::string_view weekday_key = "weekday";
constexpr std::string_view season_key = "season";
constexpr std::string_view date_key = "date";
constexpr std::array calendar_keys{weekday_key, season_key, date_key};

bool is_calendar_key(std::string_view key) {
    return std::find(calendar_keys.begin(), calendar_keys.end(), key) != calendar_keys.end();
}

std::span<const Node> one_or_many(const Node& node) {
    if (node.type == Node::Type::list && node.children.empty()) {
        node.fail("'", node.key, "' is an empty list, which nothing matches");
    }
    return node.type == Node::Type::list ? node.as_list() : std::span(&node, 1);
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

void read_bounds(TableReader& keys, Range<float>& range) {
    keys.add("min", "The least value that matches.").number(range.low, any_finite);
    keys.add("max", "The greatest value that matches.").number(range.high, {range.low, far_away});
}

When::Test read_test(const Node& node, VariableRules& variables) {
    When::Test test{find_or_add_variable(node, variables), {}};
    for (const Node& item : one_or_many(node)) {
        Range<float> range = any_finite;
        if (item.type == Node::Type::table) {
            read_table(item, [&](TableReader& keys) { read_bounds(keys, range); });
        } else {
            range.low = range.high = read_value(item, variables.entries[test.variable].range);
        }
        test.any_of.push_back(range);
    }
    return test;
}

void read_variable(TableReader& keys, VariableRule& rule) {
    const Given value =
        keys.add("value", "Its value when the town begins. True counts as 1, and false as 0.")
            .needed()
            .of(variable_value);
    keys.add("min", "The least that the game may set it to.").number(rule.range.low, any_finite);
    keys.add("max", "The most that the game may set it to.")
        .number(rule.range.high, {rule.range.low, far_away});
    if (value) {
        rule.value = read_value(*value, rule.range);
    }
}

void declare_variable(const Node& node, VariableRules& variables) {
    if (is_calendar_key(node.key)) {
        node.fail("a variable cannot be called '", node.key, "', which is part of the calendar");
    }
    const uint32_t row = find_or_add_variable(node, variables);
    VariableRule& rule = variables.entries[row];
    if (node.type == Node::Type::table) {
        read_table(node, [&](TableReader& keys) { read_variable(keys, rule); });
    } else {
        rule.value = read_value(node, rule.range);
    }
}

void read_days(TableReader& keys, const Calendar& calendar, When& when) {
    const auto names_in = [&](std::string_view name, std::string_view help) {
        const Given given = keys.add(name, help)
                                .by_default("any")
                                .of(types::either(types::text, types::list_of(types::text, 1)));
        return given ? one_or_many(*given) : std::span<const Node>();
    };
    const auto weekdays = names_in(weekday_key, "The days of the week on which it holds.");
    when.weekdays = weekdays.empty() ? when.weekdays : 0;
    for (const Node& weekday : weekdays) {
        when.weekdays |= 1U << read_weekday(weekday, calendar);
    }
    const auto seasons = names_in(season_key, "The seasons in which it holds.");
    when.seasons = seasons.empty() ? when.seasons : 0;
    for (const Node& season : seasons) {
        when.seasons |= 1U << look_up(season, calendar.seasons, "season");
    }
    for (const Node& date :
         names_in(date_key, "The dates on which it holds, such as `\"summer 14\"`.")) {
        when.days_of_year.push_back(read_date(date, calendar));
    }
}

} // namespace

VariableRules read_variables(const TownReader& town) {
    VariableRules variables;
    town.each_file([&](TableReader& file) {
        VariableRule blank;
        const Given table =
            file.add(variable_table.name, variable_table.help)
                .mentions(variable_table, [&](TableReader& keys) { read_variable(keys, blank); })
                .of(types::map_of(
                    {}, types::either(variable_value, types::table_named(variable_table.name))));
        variables.are_declared = variables.are_declared || table;
        for (const Node& node : table ? table->as_table() : std::span<const Node>()) {
            declare_variable(node, variables);
        }
    });
    return variables;
}

void read_when(KeyReader key, const Calendar& calendar, VariableRules& variables, When& when) {
    if (key.is_given()) {
        when = {};
    }
    Range<float> blank = any_finite;
    const Given parts =
        key.by_default("always")
            .mentions(bounds_table, [&](TableReader& keys) { read_bounds(keys, blank); })
            .table(when_table, [&](TableReader& keys) { read_days(keys, calendar, when); });
    if (!parts || parts->children.empty()) {
        return;
    }
    when.wording = hash_node(*parts);
    for (const Node& part : parts->children) {
        if (is_calendar_key(part.key)) {
            continue;
        }
        if (variables.are_declared) {
            Vector<std::string_view> known = keys_of(variables.entries);
            known.insert(known.end(), calendar_keys.begin(), calendar_keys.end());
            part.blame([&] { index_of(part.key, known, "variable"); });
        }
        when.tests.push_back(read_test(part, variables));
    }
}

bool When::Test::passes(float value) const {
    return std::any_of(any_of.begin(), any_of.end(), [&](Range<float> range) {
        return value >= range.low && value <= range.high;
    });
}

bool When::allows(const Date& date) const {
    return (weekdays >> date.weekday & 1U) != 0 && (seasons >> date.season & 1U) != 0 &&
           (days_of_year.empty() || std::find(days_of_year.begin(), days_of_year.end(),
                                              date.day_of_year) != days_of_year.end());
}

bool When::holds(const Date& date, std::span<const float> variables) const {
    return allows(date) && std::all_of(tests.begin(), tests.end(), [&](const Test& test) {
               return test.passes(variables[test.variable]);
           });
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
