#include "sim/content/growth_rules.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {

namespace {

constexpr Range<float> coins_range{0, 1e9F};
constexpr Range<uint32_t> days_range{0, 1000000};
constexpr Range<float> score_range{-100, 100};
constexpr uint32_t max_travellers = 256;

constexpr TableInfo policy_table{
    "policy", "How the town is led. Each value is a number from 0 to 1, or the name of a variable "
              "that the game sets. That variable needs a `min` and a `max` from 0 to 1."};
constexpr TableInfo ship_table{"ship",
                               "A ship, or any other trader from outside. It takes what the town "
                               "has too much of, brings what it lacks, and lands travellers.",
                               layered};
constexpr TableInfo route_table{"route",
                                "A regular sailing to another town of the same game, with "
                                "settlers, traders and all that they have heard.",
                                layered};
constexpr TableInfo faction_kind_table{"faction_kind",
                                       "What some factions do for their members, and what they can "
                                       "decide. It also gets a planner with its key.",
                                       layered};
constexpr TableInfo decision_table{
    "decision",
    "Something that a faction can decide to do. Its planner adds up `score`, `weights` times the "
    "gauges, and up to 0.2 by chance. It takes the best, if that is above zero and the funds cover "
    "its `cost`.",
    TableInfo::Kind::keyed};
constexpr TableInfo weights_table{
    .name = "weights",
    .help = "What each gauge adds to the score of a decision. The gauges run from 0 to about 1.",
    .schema_name = "gauges"};
constexpr TableInfo planner_table{"planner",
                                  "How often a planner is given a digest of the town, and how soon "
                                  "it answers. Its key is that of a built-in planner or of a kind "
                                  "of faction. Any other key is for the game's own planner hook.",
                                  layered};

constexpr std::array<std::string_view, gauge_names.size()> gauge_help{
    "Times how discontented the faction's members are.",
    "Times how hungry its members are.",
    "Times the share of its members who are homeless or cramped.",
    "Times the share of its members who have no work.",
    "Times how much trouble there has lately been in the town.",
    "Times how short of goods the town is.",
    "Times how far the town has more goods than it needs."};

void read_dial(KeyReader key, const VariableRules& variables, Dial& dial) {
    constexpr Range<float> share{0, 1};
    const Given given =
        key.of(types::either(types::number(share.low, share.high), types::key_of("variables")));
    if (!given) {
        return;
    }
    if (given->type != Node::Type::text) {
        dial = {given->as_float(share)};
        return;
    }
    dial.variable = look_up(*given, variables.entries, "variable");
    if (const Range<float> range = variables.entries[dial.variable].range;
        range.low < share.low || range.high > share.high) {
        given->fail("'", given->string,
                    "' sets a policy, so it needs a 'min' and a 'max' from 0 to 1");
    }
}

void read_policy(TableReader& keys, const VariableRules& variables, Policy& policy) {
    read_dial(keys.add("tax", "The share of every wage that goes to the treasury."), variables,
              policy.tax);
    read_dial(keys.add("rations", "Of the vital goods that someone cannot pay for, the share that "
                                  "the treasury buys them."),
              variables, policy.rations);
    read_dial(keys.add("building",
                       "The share of the treasury that the `plots` planner may spend at one time."),
              variables, policy.building);
}

void read_ship(TableReader& keys, Content& content, ShipRule& ship) {
    keys.add("at", "The kind of place at which it docks.")
        .needed(ship.place_kind == no_index)
        .row(ship.place_kind, content.rules.place_kinds, "place_kind", "kind of place");
    keys.add("every", "The time between two visits. With 0, it comes only when it is sent for.")
        .count(ship.every_days, days_range, "days");
    keys.add("first", "How long after the town's first day it first comes.")
        .count(ship.first_day, days_range, "days");
    read_when(keys.add("when", "It comes on its days only if this holds."), content.calendar,
              content.variables, ship.when);
    keys.add("hold", "The worth of the goods that it can carry, each way.")
        .number(ship.hold_coins, coins_range, "coins");
    keys.add("travellers", "How many come ashore.")
        .count(ship.travellers, {0, max_travellers}, "people");
    keys.add("stay", "How long its travellers stay.").number(ship.stay_days, {0.1F, 10000}, "days");
    keys.add("money", "What each traveller has to spend.")
        .number(ship.traveller_coins, coins_range, "coins");
    keys.add("trait", "A trait that all its travellers have.")
        .row(ship.trait, content.rules.character.traits, "trait");
}

void read_route(TableReader& keys, RouteRule& route) {
    keys.add("to", "The town that it goes to, by the name that the game has given that.")
        .needed(route.to.empty())
        .text(route.to);
    keys.add("from", "The only town that it sails from, if several share this file.")
        .text(route.from);
    keys.add("every", "The time between two sailings.")
        .count(route.every_days, {1, days_range.high}, "days");
    keys.add("settlers", "How many households go to live there.")
        .count(route.settlers, {0, max_travellers}, "households");
    keys.add("traders", "How many people go for a visit, and come back.")
        .count(route.traders, {0, max_travellers}, "people");
    keys.add("stay", "How long its traders stay there.")
        .number(route.stay_days, {0.01F, longest_stay_days}, "days");
}

void read_decision(TableReader& keys, Content& content, DecisionRule& rule) {
    static constexpr std::array<std::string_view, 4> deeds{"gather", "build", "send_for_ship",
                                                           "patrol"};
    keys.add_own_key().text(rule.key);
    keys.add(
            "do",
            "With `gather`, members meet at a place. With `build`, the faction pays for a building "
            "on an empty plot. With `send_for_ship`, a ship docks. With `patrol`, grown members of "
            "working age walk rounds between the places that are nearest to the latest troubles.")
        .needed()
        .choice(rule.what, deeds, "deed");
    read_when(keys.add("when", "It can be taken only while this holds."), content.calendar,
              content.variables, rule.when);
    keys.add("score", "Its score before the gauges are added.").number(rule.score, score_range);
    keys.add("weights", "What makes it more or less likely, such as `{ hunger = 2 }`.")
        .table(weights_table, [&](TableReader& weights) {
            for (size_t gauge = 0; gauge < gauge_names.size(); ++gauge) {
                weights.add(gauge_names[gauge], gauge_help[gauge])
                    .number(rule.weights[gauge], score_range);
            }
        });
    keys.add("cost", "What it takes from the faction's funds.")
        .number(rule.cost_coins, coins_range, "coins");
    const Given at =
        keys.add("at",
                 "The kind of place to gather at, to build or to patrol. Those three need it.")
            .of(types::key_of("place_kind"));
    rule.activity = content.rules.fallback_activity;
    keys.add("activity", "For `gather`: what the members do.")
        .by_default("the town's `fallback`")
        .row(rule.activity, content.rules.activities, "activity");
    const Given ship = keys.add("ship", "The ship to send for. `send_for_ship` needs it.")
                           .of(types::key_of("ship"));
    if (keys.node() != nullptr && rule.what == Undertaking::send_for_ship) {
        rule.ship = look_up(ship.need(), content.growth.ships, "ship");
    } else if (keys.node() != nullptr) {
        rule.place_kind = look_up(at.need(), content.rules.place_kinds, "kind of place");
    }
    rule.from_hour =
        read_time(keys.add("from", "For `gather`: when it begins.").by_default("18:00"))
            .value_or(rule.from_hour);
    read_minutes(keys.add("minutes", "For `gather` and `patrol`: how long it lasts."), rule.hours,
                 {1, 100000});
    keys.add("most", "For `gather` and `patrol`: the most members who take part.")
        .count(rule.most, {1, max_guests}, "people");
    keys.add("cheer", "For `gather`: added to the contentment of each who comes.")
        .number(rule.cheer, {-1, 1});
}

void read_faction_kind(TableReader& keys, Content& content, FactionKindRule& kind) {
    if (keys.node() != nullptr && std::find(own_planner_names.begin(), own_planner_names.end(),
                                            kind.key) != own_planner_names.end()) {
        keys.node()->fail("'", kind.key, "' is the key of a built-in planner");
    }
    const CharacterRules& character = content.rules.character;
    const Given factions = keys.add("factions", "The factions that are of this kind.")
                               .of(types::list_of(types::key_of("faction")));
    for (const Node& faction : factions.items()) {
        content.growth.kind_of_faction[look_up(faction, character.factions, "faction")] =
            row_of(content.growth.faction_kinds, kind.key);
    }
    keys.add("dues", "The share of their wages that members pay into the funds.")
        .number(kind.dues, {0, 1});
    keys.add("alms",
             "Of the vital goods that a member cannot pay for, the share that the funds buy them.")
        .number(kind.alms, {0, 1});
    keys.add("closes_ranks",
             "The reason that all members hold against whoever picks a quarrel with one of them.")
        .row(kind.closes_ranks, character.reasons, "reason");
    read_list(keys.add("decisions", "What its factions can decide to do."), decision_table,
              "a kind of faction", max_decisions, kind.decisions,
              [&](TableReader& entry, DecisionRule& rule) { read_decision(entry, content, rule); });
}

void read_planner(TableReader& keys, float day_s, PlannerRule& planner) {
    const Given seconds =
        keys.add("seconds", "The time between two digests. 0 switches the planner off.")
            .by_default("0; for a kind of faction, 7 days")
            .number(planner.period_s, {0, 1e9F}, "seconds");
    float days = -1; // Out of range, and so no default.
    if (const Given given =
            keys.add("days",
                     "The time between two digests, instead of `seconds`. Either follows the "
                     "calendar, but for `streets` and `parties`, which keep simulation time.")
                .number(days, {0, 1000}, "days")) {
        if (seconds) {
            given->fail("give a planner 'seconds' or 'days', but not both");
        }
        planner.period_s = days * day_s;
    }
    keys.add("delay", "How long after a digest its answer takes effect.")
        .number(planner.delay_s, {0.2F, 1e6F}, "seconds");
}

void read_planners(const TownReader& town, Content& content) {
    constexpr float usual_faction_days = 7;
    const float day_s = to_seconds(content.calendar.day);
    Vector<PlannerRule>& planners = content.growth.planners;
    for (const std::string_view name : own_planner_names) {
        planners.push_back({String(name), static_cast<PlannerKind>(planners.size())});
    }
    for (uint32_t kind = 0; kind < content.growth.faction_kinds.size(); ++kind) {
        planners.push_back({content.growth.faction_kinds[kind].key, PlannerKind::factions, kind,
                            usual_faction_days * day_s});
    }
    town.entries(
        planner_table, planners, max_planners,
        [&](TableReader& keys, PlannerRule& planner) { read_planner(keys, day_s, planner); });
}

} // namespace

void read_growth_rules(const TownReader& town, Content& content) {
    constexpr uint32_t max_faction_kinds = 16;
    GrowthRules& growth = content.growth;
    town.table(policy_table,
               [&](TableReader& keys) { read_policy(keys, content.variables, growth.policy); });
    town.each_file([&](TableReader& file) {
        file.add("gateway", "The kind of place by which settlers come and the discontented leave. "
                            "Without one, nobody does.")
            .row(growth.gateway_kind, content.rules.place_kinds, "place_kind", "kind of place");
        file.add("admits_travellers",
                 "Whether people from other towns are let in. If not, they are sent back.")
            .flag(growth.admits_travellers);
    });
    town.entries(ship_table, growth.ships, max_rule_entries,
                 [&](TableReader& keys, ShipRule& ship) { read_ship(keys, content, ship); });
    town.entries(route_table, growth.routes, max_rule_entries,
                 [](TableReader& keys, RouteRule& route) { read_route(keys, route); });
    growth.kind_of_faction.assign(content.rules.character.factions.size(), no_index);
    town.entries(
        faction_kind_table, growth.faction_kinds, max_faction_kinds,
        [&](TableReader& keys, FactionKindRule& kind) { read_faction_kind(keys, content, kind); });
    read_planners(town, content);
}

} // namespace thorp
