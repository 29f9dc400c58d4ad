#include "sim/content/incident_rules.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {

namespace {

constexpr Range<float> senses_range_m{0, 500};

constexpr TableInfo incident_kind_table{
    "incident_kind",
    "A kind of event that people can witness and talk about, such as a theft or a murder: who "
    "notices it, what they make of it, and what they do.",
    layered};
constexpr TableInfo reaction_table{"reaction",
                                   "What someone does on learning of an incident. Whoever is held "
                                   "or under orders learns, but does not react."};

/// In the order of their bits.
constexpr auto role_names = [] {
    std::array<std::string_view, source_names.size() + 2> names{};
    std::copy(source_names.begin(), source_names.end(), names.begin());
    names[source_names.size()] = "victim";
    names.back() = "kin";
    return names;
}();

void read_reaction(TableReader& keys, Rules& rules, ReactionRule& rule) {
    keys.add(
            "do",
            "What they do. `hand_over` gives them to the game, as a hold for the owner `incident`.")
        .needed()
        .choice(rule.what, reaction_names, "reaction");
    const Given roles = keys.add("roles", "It applies to those who came to know in one of these "
                                          "ways, or who are the victim or the victim's kin.")
                            .by_default("all")
                            .of(types::list_of(types::one_of(role_names)));
    rule.roles = roles ? 0 : rule.roles;
    for (const Node& role : roles.items()) {
        rule.roles |= 1U << role.as_one_of(role_names, "role");
    }
    read_names_or_pattern(
        keys.add("who", "It applies only to those who fit a pattern, whose other party is the "
                        "culprit; or who have any of some names, as under a pattern's `is`.")
            .by_default("anyone"),
        rules, rule.who, max_named_in_rule);
    keys.add("chance", "The chance that it applies.").number(rule.chance, {0, 1});
    keys.add("within", "It applies only this near to the incident.")
        .by_default("anywhere")
        .number(rule.within_m, senses_range_m, "metres");
    keys.add("distance", "How far they flee, or from how far they watch.")
        .number(rule.distance_m, senses_range_m, "metres");
    keys.add("seconds", "For about how long they do it. With 0, it is about 20.")
        .number(rule.seconds, {0, 1e6F}, "seconds");
    if (float minutes = 0;
        const Given shun =
            keys.add("shun", "For how long they then keep away from the spot, on average.")
                .number(minutes, {0, 1e6F}, "calendar minutes")) {
        rule.shun_hours = minutes * (hour_scale_of(*shun) / minutes_per_hour);
    }
}

void read_consequences(TableReader& keys, Rules& rules, IncidentRule& rule) {
    const CharacterRules& character = rules.character;
    keys.add("reason", "What everyone who learns of it holds against the culprit, once. It counts "
                       "by half for someone who was only told.")
        .row(rule.reason, character.reasons, "reason");
    keys.add("kin_reason", "What the victim's kin hold against the culprit instead.")
        .by_default("`reason`")
        .row(rule.kin_reason, character.reasons, "reason");
    keys.add("victim_reason", "What the victim holds against the culprit instead.")
        .by_default("`reason`")
        .row(rule.victim_reason, character.reasons, "reason");
    keys.add("memory", "What those who were there remember.")
        .row(rule.memory, character.memories, "memory");
    keys.add("victim_memory", "What the victim remembers.")
        .row(rule.victim_memory, character.memories, "memory");
    keys.add("report_to", "Who counts as a guard: people, tags, jobs, factions, traits, stages of "
                          "life, or places, for those who live or work there.")
        .texts(rule.report_to, max_named_in_rule);
    read_list(
        keys.add("reactions", "What people do about it. Each takes the first that applies."),
        reaction_table, "a kind of incident", max_reactions, rule.reactions,
        [&](TableReader& entry, ReactionRule& reaction) { read_reaction(entry, rules, reaction); });
}

void read_incident_kind(TableReader& keys, Rules& rules, IncidentRule& rule) {
    keys.add("text", "What players read, with `{who}` and `{victim}` for the two people.")
        .by_default("its key as words, and \"by {who}\"")
        .text(rule.text);
    if (rule.text.empty()) {
        rule.text = concat(words_in(rule.key), " by {who}");
    }
    keys.add("sight", "It is seen within this distance.")
        .number(rule.sight_m, senses_range_m, "metres");
    keys.add("recognition", "Within this distance, whoever sees it knows the culprit.")
        .by_default("as far as it is seen")
        .number(rule.recognition_m, senses_range_m, "metres");
    keys.add("hearing", "It is heard within this distance, with no wall between.")
        .number(rule.hearing_m, senses_range_m, "metres");
    keys.add("through_walls", "It is heard within this distance, even through walls.")
        .number(rule.through_walls_m, senses_range_m, "metres");
    keys.add("lasts", "For how long it can still be found, as a corpse can.")
        .number(rule.lasts_s, {0, 1e9F}, "seconds");
    keys.add("alarm", "For how long hearsay of it still brings a reaction. These seconds keep the "
                      "calendar's pace.")
        .number(rule.alarm_s, {0, 1e9F}, "seconds");
    keys.add("shun_radius", "How far people keep from the spot, while they shun it.")
        .number(rule.shun_m, senses_range_m, "metres");
    keys.add("news", "The chance that it is told in a conversation, while it is fresh.")
        .number(rule.news, {0, 100});
    if (float days = rule.news_hours / hours_per_day;
        keys.add("news_days", "In this time, the chance that it is told falls to nothing.")
            .number(days, {0.01F, 1e6F}, "days")) {
        rule.news_hours = days * hours_per_day;
    }
    keys.add("reach", "Multiplies that chance between two who know neither the culprit nor the "
                      "victim. So small news stays in its circle.")
        .by_default("from 0.03, by its `weight`, to 1 for the weightiest")
        .number(rule.reach, {0, 1});
    keys.add("secret", "It is told only to kin and friends.").flag(rule.is_secret);
    read_consequences(keys, rules, rule);
    keys.add("wakes", "It wakes sleepers within this distance.")
        .by_default("`sleepers_hear` in `[society]`, times as far as it is heard")
        .number(rule.wakes_m, senses_range_m, "metres");
    if (bool is_felt = false; keys.add("felt", "Its victim knows of it, asleep or not.")
                                  .by_default("true if it can be heard")
                                  .flag(is_felt)) {
        rule.is_felt = is_felt;
    }
    keys.add("weight", "When there is no room for more, the lightest incident is forgotten first.")
        .by_default("that of its strongest reason, or else 50")
        .number(rule.weight, {0, strongest_reason});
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

void read_incident_rules(const TownReader& town, Rules& rules) {
    town.entries(
        incident_kind_table, rules.incident_kinds, max_rule_entries,
        [&](TableReader& keys, IncidentRule& rule) { read_incident_kind(keys, rules, rule); });
    for (IncidentRule& rule : rules.incident_kinds) {
        fill_in(rule, rules);
        constexpr float least_reach = 0.03F;
        const float gravity = rule.weight / strongest_reason;
        rule.reach = rule.reach >= 0 ? rule.reach : std::max(least_reach, square(square(gravity)));
    }
}

} // namespace thorp
