#include "sim/content/conditions.hpp"

#include "base/outline.hpp"

#include <algorithm>

namespace thorp {
namespace {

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
