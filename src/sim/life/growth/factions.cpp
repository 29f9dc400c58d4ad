#include "sim/life/growth/factions.hpp"

namespace thorp {

namespace {

/// With one trouble for this many people since the planner last woke, its gauge reads 1.
constexpr float people_per_trouble = 25;
constexpr Time patrol_pause = 8000;

} // namespace

Vector<Position> Factions::troubles_since(Time time) const {
    Vector<const Incident*> found;
    for (const std::span<const Incident> table : {incidents_.keyed(), incidents_.of_the_town()}) {
        for (const Incident& incident : table) {
            const IncidentRule& rule = incidents_.rule_of(incident);
            const uint32_t reason = rule.reason != no_index ? rule.reason : rule.kin_reason;
            if (incident.time > time && reason != no_index &&
                content_.rules.character.reasons[reason].amount < 0) {
                found.push_back(&incident);
            }
        }
    }
    // What the game raised counts before any quarrel.
    std::sort(found.begin(), found.end(), [](const Incident* a, const Incident* b) {
        return std::tuple(a->is_keyed(), a->time, a->id) >
               std::tuple(b->is_keyed(), b->time, b->id);
    });
    Vector<Position> troubles;
    for (const Incident* incident :
         std::span(found).first(std::min<size_t>(found.size(), max_incidents))) {
        troubles.push_back(incident->position);
    }
    return troubles;
}

Gauges Factions::gauges_of(const Welfare& members, size_t troubles) const {
    float dearth = 0;
    float glut = 0;
    for (uint32_t good = 0; good < content_.rules.goods.size(); ++good) {
        if (!content_.rules.goods[good].is_shipped) {
            continue; // No ship could help.
        }
        dearth = std::max(dearth, 1 - economy_.plenty_of(good));
        glut = std::max(glut, saturate(economy_.plenty_of(good) - 1));
    }
    const float trouble = static_cast<float>(troubles) * people_per_trouble /
                          static_cast<float>(std::max(1U, people_.alive_count()));
    return {1 - members.mean(members.contentment),
            members.mean(members.hunger),
            members.mean(members.homeless + members.cramped),
            members.mean(members.idle),
            trouble,
            dearth,
            glut};
}

Bytes Factions::take_digest(const PlannerRule& planner, const TownWelfare& welfare,
                            uint64_t seed) const {
    const GrowthRules& rules = content_.growth;
    const Vector<DecisionRule>& decisions = rules.faction_kinds[planner.faction_kind].decisions;
    if (!circumstances_.systems.has(System::factions) || clock_.now() == 0) {
        return {};
    }
    FactionDigest digest;
    digest.random_seed = hash_combine(seed, static_cast<uint64_t>(clock_.now()));
    digest.troubles = troubles_since(clock_.calendar_now() - from_seconds(planner.period_s));
    for (uint32_t faction = 0; faction < rules.kind_of_faction.size(); ++faction) {
        if (rules.kind_of_faction[faction] == planner.faction_kind &&
            welfare.by_faction[faction].people > 0) {
            digest.factions.push_back(
                {faction, to_coins(economy_.funds[faction]),
                 gauges_of(welfare.by_faction[faction], digest.troubles.size())});
        }
    }
    const Date date = content_.calendar.date_of(clock_.today());
    for (uint32_t decision = 0; decision < decisions.size(); ++decision) {
        digest.open_decisions |=
            decisions[decision].when.holds(date, circumstances_.variables) ? 1U << decision : 0;
    }
    for (uint32_t row = 0; row < places_.count(); ++row) {
        const Place& place = places_[row];
        const auto wants_it = [&](const DecisionRule& rule) {
            return rule.place_kind == place.kind &&
                   (rule.what == Undertaking::build ? place.fabric.state == Fabric::State::empty
                                                    : !place.is_removed);
        };
        if (place.kind != no_index && !place.is_private &&
            std::any_of(decisions.begin(), decisions.end(), wants_it)) {
            digest.places.push_back({row, place.kind, place.position});
        }
    }
    return digest.factions.empty() ? Bytes() : digest_bytes(std::move(digest));
}

void Factions::handle(const Decide& command, Ticket /*ticket*/) {
    const GrowthRules& rules = content_.growth;
    const uint32_t kind = command.faction < rules.kind_of_faction.size()
                              ? rules.kind_of_faction[command.faction]
                              : no_index;
    require(kind != no_index && command.decision < rules.faction_kinds[kind].decisions.size() &&
                std::all_of(
                    command.places.begin(), command.places.end(),
                    [&](uint32_t place) { return place < places_.count(); }),
            "there is no such decision");
    const DecisionRule& rule = rules.faction_kinds[kind].decisions[command.decision];
    Money& funds = economy_.funds[command.faction];
    if (funds >= to_money(rule.cost_coins) && circumstances_.systems.has(System::factions) &&
        carry_out(command, rule)) {
        economy_.pay(funds, economy_.till(), to_money(rule.cost_coins));
        announcer_.emit({.kind = EventKind::decided,
                         .text = rule.key,
                         .place = command.places.empty() ? no_index : command.places[0],
                         .subject = content_.rules.character.factions[command.faction].key});
    }
}

bool Factions::carry_out(const Decide& command, const DecisionRule& rule) {
    if (rule.what == Undertaking::send_for_ship) {
        harbour_.send_for(rule.ship);
        return true;
    }
    if (command.places.empty()) {
        return false;
    }
    if (rule.what == Undertaking::build) {
        return buildings_.begin(command.places[0], economy_.funds[command.faction]);
    }
    return rule.what == Undertaking::gather ? gather(command, rule) : patrol(command, rule);
}

bool Factions::gather(const Decide& command, const DecisionRule& rule) {
    const Calendar& calendar = content_.calendar;
    const String& faction = content_.rules.character.factions[command.faction].key;
    Time begins = calendar.time_of(clock_.today(), rule.from_hour);
    begins = round_up(begins > clock_.calendar_now() ? begins : begins + calendar.day, life_step);
    return !places_[command.places[0]].is_removed &&
           plans_.call({.key = String(shortened(concat(faction, "-", rule.key), max_key_bytes)),
                        .place = command.places[0],
                        .activity = rule.activity,
                        .begins = begins,
                        .ends = round_up(begins + calendar.span_of(rule.hours), life_step),
                        .cheer = rule.cheer},
                       {.names = {faction}, .most = rule.most});
}

/// It visits everyone, until it has found enough grown members of working age who are up and about.
bool Factions::patrol(const Decide& command, const DecisionRule& rule) {
    OrderTerms terms{.span = patrol_pause};
    for (const uint32_t place : command.places) {
        terms.points.push_back(places_[place].position);
    }
    Order order{.kind = OrderKind::patrol,
                .terms = share(std::move(terms)),
                .leader = no_index,
                .ends_at = clock_.after(content_.calendar.span_of(rule.hours)),
                .reaction = Reaction::investigate};
    uint32_t sent = 0;
    for (uint32_t slot = 0;
         slot < people_.slot_count() && sent < std::min(rule.most, max_group_size); ++slot) {
        const Person& person = people_[slot];
        if (person.alive && person.character.faction == command.faction &&
            circumstances_.faction_kind_of(person) != nullptr && people_.stage_of(slot).works &&
            people_.is_grown(slot) && !person.is_held() && person.activity != no_index &&
            !person.keeps_appointment && !is_confined(content_.rules, person) &&
            !content_.rules.activities[person.activity].is_asleep) {
            order.leader = std::min(order.leader, slot);
            orders_.give_own(slot, order);
            ++sent;
        }
    }
    return sent > 0;
}

} // namespace thorp
