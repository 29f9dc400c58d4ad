#include "sim/content/incident_rules.hpp"

#include "sim/content/labels.hpp"
#include "sim/content/rules.hpp"

namespace thorp {

namespace {

constexpr Range<float> senses_range_m{0, 500};

ReactionRule read_reaction(const Node& node) {
    node.allow_only({"do", "roles", "who", "chance", "within", "distance", "seconds", "shun"});
    Vector<std::string_view> roles(source_names.begin(), source_names.end());
    roles.insert(roles.end(), {"victim", "kin"});

    ReactionRule rule;
    rule.what = static_cast<Reaction>(node.need("do").as_one_of(reaction_names, "reaction"));
    rule.roles = node.find("roles") != nullptr ? 0 : rule.roles;
    for (const Node& role : node.items("roles")) {
        rule.roles |= 1U << role.as_one_of(roles, "role");
    }
    rule.who = read_keys(node, "who", max_named_in_rule);
    node.read("chance", rule.chance, {0, 1});
    node.read("within", rule.within_m, senses_range_m);
    node.read("distance", rule.distance_m, senses_range_m);
    node.read("seconds", rule.seconds, {0, 1e6F});
    node.read("shun", rule.shun_hours, {0, 1e6F});
    rule.shun_hours *= hour_scale_of(node) / minutes_per_hour;
    return rule;
}

void read_consequences(const Node& node, const CharacterRules& character, IncidentRule& rule) {
    read_row(node, "reason", character.reasons, "reason", rule.reason);
    read_row(node, "kin_reason", character.reasons, "reason", rule.kin_reason);
    read_row(node, "victim_reason", character.reasons, "reason", rule.victim_reason);
    read_row(node, "memory", character.memories, "memory", rule.memory);
    read_row(node, "victim_memory", character.memories, "memory", rule.victim_memory);
    if (node.find("report_to") != nullptr) {
        rule.report_to = read_keys(node, "report_to", max_named_in_rule);
    }
    rule.reactions.resize(node.find("reactions") != nullptr ? 0 : rule.reactions.size());
    for (const Node& reaction : node.items("reactions")) {
        if (rule.reactions.size() == max_reactions) {
            reaction.fail("a kind of incident may have up to ", max_reactions, " reactions");
        }
        rule.reactions.push_back(read_reaction(reaction));
    }
}

void read_incident_kind(const Node& node, const CharacterRules& character, IncidentRule& rule) {
    node.allow_only({"key",           "text",      "sight",      "recognition",   "hearing",
                     "through_walls", "lasts",     "alarm",      "shun_radius",   "news",
                     "news_days",     "reason",    "kin_reason", "victim_reason", "memory",
                     "victim_memory", "report_to", "reactions",  "wakes",         "felt",
                     "weight"});
    node.read("wakes", rule.wakes_m, senses_range_m);
    node.read("weight", rule.weight, {0, strongest_reason});
    if (const Node* felt = node.find("felt")) {
        rule.is_felt = felt->as_boolean();
    }
    if (const Node* text = node.find("text")) {
        rule.text = text->as_key();
    } else if (rule.text.empty()) {
        rule.text = concat(words_in(rule.key), " by {who}");
    }
    node.read("sight", rule.sight_m, senses_range_m);
    node.read("recognition", rule.recognition_m, senses_range_m);
    node.read("hearing", rule.hearing_m, senses_range_m);
    node.read("through_walls", rule.through_walls_m, senses_range_m);
    node.read("shun_radius", rule.shun_m, senses_range_m);
    node.read("lasts", rule.lasts_s, {0, 1e9F});
    node.read("alarm", rule.alarm_s, {0, 1e9F});
    node.read("news", rule.news, {0, 100});
    if (const Node* days = node.find("news_days")) {
        rule.news_hours = days->as_float({0.01F, 1e6F}) * hours_per_day;
    }
    read_consequences(node, character, rule);
}

/// Gives whatever no file has set the value that the rest suggests.
void fill_in(IncidentRule& rule, const Rules& rules) {
    rule.wakes_m =
        rule.wakes_m >= 0 ? rule.wakes_m : rule.loudest_m() * rules.tuning.society.sleepers_hear;
    rule.is_felt = rule.is_felt.value_or(rule.loudest_m() > 0);
    if (rule.weight >= 0) {
        return;
    }
    for (const uint32_t reason : {rule.reason, rule.kin_reason, rule.victim_reason}) {
        if (reason != no_index) {
            rule.weight = std::max(rule.weight, std::abs(rules.character.reasons[reason].amount));
        }
    }
    rule.weight = rule.weight >= 0 ? rule.weight : strongest_reason / 2;
}

} // namespace

void read_incident_rules(std::span<const Node> documents, Rules& rules) {
    read_entries(documents, "incident_kind", rules.incident_kinds, max_rule_entries,
                 [&](const Node& node, IncidentRule& rule) {
                     read_incident_kind(node, rules.character, rule);
                 });
    for (IncidentRule& rule : rules.incident_kinds) {
        fill_in(rule, rules);
    }
}

} // namespace thorp
