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

constexpr TableInfo all_but_table{"all_but",
                                  "In a condition: every weekday, season or kind of day but some."};
constexpr ValueType all_but_type = types::table_named(all_but_table.name);
constexpr ValueType many_names = types::list_of(types::text, 1);
constexpr ValueType names_type = types::either(types::text, many_names);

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
constexpr std::string_view kind_of_day_key = "kind_of_day";
constexpr std::array calendar_keys{weekday_key, season_key, date_key, kind_of_day_key};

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

/// The set that a key names: one, a list, or all but those under `not`.
uint32_t read_set(KeyReader key, FunctionRef<uint32_t(const Node&)> set_named) {
    const auto state_keys = [](TableReader& keys) {
        return keys.add("not", "It holds for all but these.").needed().of(names_type);
    };
    const Given given = key.by_default("any")
                            .mentions(all_but_table, [&](TableReader& keys) { state_keys(keys); })
                            .of(types::either(names_type, all_but_type));
    if (!given) {
        return UINT32_MAX;
    }
    const bool is_all_but = given->type == Node::Type::table;
    if (is_all_but) {
        read_table(*given, [&](TableReader& keys) { state_keys(keys); });
    }
    uint32_t set = 0;
    for (const Node& name : one_or_many(is_all_but ? given->need("not") : *given)) {
        set |= set_named(name);
    }
    return is_all_but ? ~set : set;
}

void read_days(TableReader& keys, const Calendar& calendar, When& when) {
    constexpr std::array<std::string_view, 3> kind_names{"working", "rest", "market"};
    const std::array days_by_kind{~calendar.rest_days, calendar.rest_days, calendar.market_days};
    when.weekdays = read_set(keys.add(weekday_key, "The days of the week on which it holds."),
                             [&](const Node& name) { return 1U << read_weekday(name, calendar); });
    when.weekdays &= read_set(
        keys.add(kind_of_day_key,
                 R"(`"working"`, `"rest"` or `"market"`, as `[calendar]` has them.)"),
        [&](const Node& name) { return days_by_kind[name.as_one_of(kind_names, "kind of day")]; });
    when.seasons =
        read_set(keys.add(season_key, "The seasons in which it holds."),
                 [&](const Node& name) { return 1U << look_up(name, calendar.seasons, "season"); });
    const Given dates = keys.add(date_key, "The dates on which it holds, such as `\"summer 14\"`.")
                            .by_default("any")
                            .of(names_type);
    for (const Node& date : dates ? one_or_many(*dates) : std::span<const Node>()) {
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
        // The built-in rules have their own, which ask nothing of a town's files.
        variables.are_declared =
            variables.are_declared || (table && file.node() != town.documents().data());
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
