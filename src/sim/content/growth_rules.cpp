#include "sim/content/growth_rules.hpp"

#include "sim/content/content.hpp"
#include "sim/content/rule_tables.hpp"

namespace thorp {

namespace {

constexpr Range<float> coins_range{0, 1e9F};
constexpr Range<uint32_t> days_range{0, 1000000};
constexpr Range<float> score_range{-100, 100};
constexpr uint32_t max_travellers = 256;

void read_dial(const Node& table, std::string_view name, const VariableRules& variables,
               Dial& dial) {
    const Node* node = table.find(name);
    if (node == nullptr) {
        return;
    }
    if (node->type != Node::Type::text) {
        dial = {node->as_float({0, 1})};
        return;
    }
    dial.variable = look_up(*node, variables.entries, "variable");
    if (const Range<float> range = variables.entries[dial.variable].range;
        range.low < 0 || range.high > 1) {
        node->fail("'", node->string,
                   "' sets a policy, so it needs a 'min' and a 'max' from 0 to 1");
    }
}

void read_policy(const Node& table, Content& content) {
    table.allow_only({"tax", "rations", "building"});
    Policy& policy = content.growth.policy;
    read_dial(table, "tax", content.variables, policy.tax);
    read_dial(table, "rations", content.variables, policy.rations);
    read_dial(table, "building", content.variables, policy.building);
}

void read_ship(const Node& node, Content& content, ShipRule& ship) {
    node.allow_only(
        {"key", "at", "every", "first", "when", "hold", "travellers", "stay", "money", "trait"});
    if (ship.place_kind == no_index || node.find("at") != nullptr) {
        ship.place_kind = look_up(node.need("at"), content.rules.place_kinds, "kind of place");
    }
    node.read("every", ship.every_days, days_range);
    node.read("first", ship.first_day, days_range);
    node.read("hold", ship.hold_coins, coins_range);
    node.read("travellers", ship.travellers, {0, max_travellers});
    node.read("stay", ship.stay_days, {0.1F, 10000});
    node.read("money", ship.traveller_coins, coins_range);
    read_row(node, "trait", content.rules.character.traits, "trait", ship.trait);
    if (node.find("when") != nullptr) {
        ship.when = read_when(node, content.calendar, content.variables);
    }
}

DecisionRule read_decision(const Node& node, Content& content) {
    constexpr std::array<std::string_view, 4> deeds{"gather", "build", "send_for_ship", "patrol"};
    node.allow_only({"key", "do", "when", "score", "weights", "cost", "at", "activity", "ship",
                     "from", "minutes", "most", "cheer"});
    DecisionRule rule{node.need("key").as_key(),
                      static_cast<Deed>(node.need("do").as_one_of(deeds, "deed")),
                      read_when(node, content.calendar, content.variables)};
    if (rule.deed == Deed::send_for_ship) {
        rule.ship = look_up(node.need("ship"), content.growth.ships, "ship");
    } else {
        rule.place_kind = look_up(node.need("at"), content.rules.place_kinds, "kind of place");
    }
    rule.activity = content.rules.fallback_activity;
    read_row(node, "activity", content.rules.activities, "activity", rule.activity);
    node.read("score", rule.score, score_range);
    node.read("cost", rule.cost_coins, coins_range);
    node.read("most", rule.most, {1, max_guests});
    node.read("cheer", rule.cheer, {-1, 1});
    if (const Node* weights = node.find("weights")) {
        weights->allow_only(gauge_names);
        for (size_t gauge = 0; gauge < gauge_names.size(); ++gauge) {
            weights->read(gauge_names[gauge], rule.weights[gauge], score_range);
        }
    }
    if (const Node* from = node.find("from")) {
        rule.from_hour = read_time_of_day(*from);
    }
    if (const Node* minutes = node.find("minutes")) {
        rule.hours = minutes->as_float({1, 100000}) / minutes_per_hour * hour_scale_of(node);
    }
    return rule;
}

void read_faction_kind(const Node& node, Content& content, FactionKindRule& kind) {
    node.allow_only({"key", "factions", "dues", "alms", "closes_ranks", "decisions"});
    if (std::find(own_planner_names.begin(), own_planner_names.end(), kind.key) !=
        own_planner_names.end()) {
        node.fail("'", kind.key, "' is the key of a built-in planner");
    }
    const CharacterRules& character = content.rules.character;
    for (const Node& faction : node.items("factions")) {
        content.growth.kind_of_faction[look_up(faction, character.factions, "faction")] =
            row_of(content.growth.faction_kinds, kind.key);
    }
    node.read("dues", kind.dues, {0, 1});
    node.read("alms", kind.alms, {0, 1});
    read_row(node, "closes_ranks", character.reasons, "reason", kind.closes_ranks);
    kind.decisions.resize(node.find("decisions") != nullptr ? 0 : kind.decisions.size());
    for (const Node& decision : node.items("decisions")) {
        if (kind.decisions.size() == max_decisions) {
            decision.fail("a kind of faction may have up to ", max_decisions, " decisions");
        }
        kind.decisions.push_back(read_decision(decision, content));
    }
}

void read_planners(std::span<const Node> documents, Content& content) {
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
    read_entries(documents, "planner", planners, max_planners,
                 [&](const Node& node, PlannerRule& planner) {
                     node.allow_only({"key", "seconds", "days", "delay"});
                     node.read("seconds", planner.period_s, {0, 1e9F});
                     node.read("delay", planner.delay_s, {0.2F, 1e6F});
                     if (const Node* days = node.find("days")) {
                         if (node.find("seconds") != nullptr) {
                             days->fail("give a planner 'seconds' or 'days', but not both");
                         }
                         planner.period_s = days->as_float({0, 1000}) * day_s;
                     }
                 });
}

} // namespace

void read_growth_rules(std::span<const Node> documents, Content& content) {
    constexpr uint32_t max_faction_kinds = 16;
    GrowthRules& growth = content.growth;
    for (const Node& document : documents) {
        if (const Node* policy = document.find("policy")) {
            read_policy(*policy, content);
        }
        read_row(document, "gateway", content.rules.place_kinds, "kind of place",
                 growth.gateway_kind);
    }
    read_entries(documents, "ship", growth.ships, max_rule_entries,
                 [&](const Node& node, ShipRule& ship) { read_ship(node, content, ship); });
    growth.kind_of_faction.assign(content.rules.character.factions.size(), no_index);
    read_entries(
        documents, "faction_kind", growth.faction_kinds, max_faction_kinds,
        [&](const Node& node, FactionKindRule& kind) { read_faction_kind(node, content, kind); });
    read_planners(documents, content);
}

} // namespace thorp
