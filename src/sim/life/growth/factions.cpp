#include "sim/life/growth/factions.hpp"

namespace thorp {

namespace {

/// With one trouble for this many people since the planner last woke, its gauge reads 1.
constexpr float people_per_trouble = 25;
constexpr Time patrol_pause = 8000;

} // namespace

Vector<Position> Factions::troubles_since(Time time) const {
    Vector<const Incident*> found;
    for (const std::span<const Incident> table :
         {peers_.incidents.of_the_game(), peers_.incidents.of_the_town()}) {
        for (const Incident& incident : table) {
            const IncidentRule& rule = peers_.incidents.rule_of(incident);
            const uint32_t reason = rule.reason != no_index ? rule.reason : rule.kin_reason;
            if (incident.time > time && reason != no_index &&
                life_.content.rules.character.reasons[reason].amount < 0) {
                found.push_back(&incident);
            }
        }
    }
    // What the game raised counts before any quarrel.
    std::sort(found.begin(), found.end(), [](const Incident* a, const Incident* b) {
        return std::tuple(a->is_the_games(), a->time, a->id) >
               std::tuple(b->is_the_games(), b->time, b->id);
    });
    Vector<Position> troubles;
    for (const Incident* incident :
         std::span(found).first(std::min<size_t>(found.size(), max_incidents))) {
        troubles.push_back(incident->position);
    }
    return troubles;
}

Gauges Factions::gauges_of(const Census& members, size_t troubles) const {
    float dearth = 0;
    float glut = 0;
    for (uint32_t good = 0; good < life_.content.rules.goods.size(); ++good) {
        dearth = std::max(dearth, 1 - life_.economy.plenty_of(good));
        glut = std::max(glut, saturate(life_.economy.plenty_of(good) - 1));
    }
    const float trouble = static_cast<float>(troubles) * people_per_trouble /
                          static_cast<float>(std::max(1U, life_.people.alive_count()));
    return {1 - members.mean(members.contentment),
            members.mean(members.hunger),
            members.mean(members.homeless + members.cramped),
            members.mean(members.idle),
            trouble,
            dearth,
            glut};
}

Bytes Factions::take_digest(const PlannerRule& planner, const Censuses& censuses,
                            uint64_t seed) const {
    const GrowthRules& rules = life_.content.growth;
    const Vector<DecisionRule>& decisions = rules.faction_kinds[planner.faction_kind].decisions;
    if (!life_.circumstances.systems.has(System::factions) || life_.clock.now() == 0) {
        return {};
    }
    FactionDigest digest;
    digest.random_seed = hash_combine(seed, static_cast<uint64_t>(life_.clock.now()));
    digest.troubles = troubles_since(life_.clock.now() - from_seconds(planner.period_s));
    for (uint32_t faction = 0; faction < rules.kind_of_faction.size(); ++faction) {
        if (rules.kind_of_faction[faction] == planner.faction_kind &&
            censuses.by_faction[faction].people > 0) {
            digest.factions.push_back(
                {faction, to_coins(life_.economy.funds[faction]),
                 gauges_of(censuses.by_faction[faction], digest.troubles.size())});
        }
    }
    const Date date = life_.content.calendar.date_of(life_.today());
    for (uint32_t decision = 0; decision < decisions.size(); ++decision) {
        digest.open_decisions |= decisions[decision].when.holds(date, life_.circumstances.variables)
                                     ? 1U << decision
                                     : 0;
    }
    for (uint32_t row = 0; row < life_.places.count(); ++row) {
        const Place& place = life_.places[row];
        const auto wants_it = [&](const DecisionRule& rule) {
            return rule.place_kind == place.kind &&
                   (rule.deed == Deed::build ? place.fabric.state == Fabric::State::empty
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
    const GrowthRules& rules = life_.content.growth;
    const uint32_t kind = command.faction < rules.kind_of_faction.size()
                              ? rules.kind_of_faction[command.faction]
                              : no_index;
    require(kind != no_index && command.decision < rules.faction_kinds[kind].decisions.size() &&
                std::all_of(
                    command.places.begin(), command.places.end(),
                    [&](uint32_t place) { return place < life_.places.count(); }),
            "there is no such decision");
    const DecisionRule& rule = rules.faction_kinds[kind].decisions[command.decision];
    Money& funds = life_.economy.funds[command.faction];
    if (funds >= to_money(rule.cost_coins) && life_.circumstances.systems.has(System::factions) &&
        carry_out(command, rule)) {
        life_.economy.pay(funds, life_.economy.till(), to_money(rule.cost_coins));
        life_.events.emit(life_.clock.now(),
                          {.kind = EventKind::decided,
                           .text = rule.key,
                           .place = command.places.empty() ? no_index : command.places[0],
                           .subject = life_.content.rules.character.factions[command.faction].key});
    }
}

bool Factions::carry_out(const Decide& command, const DecisionRule& rule) {
    if (rule.deed == Deed::send_for_ship) {
        peers_.harbour.send_for(rule.ship);
        return true;
    }
    if (command.places.empty()) {
        return false;
    }
    if (rule.deed == Deed::build) {
        return peers_.buildings.begin(command.places[0], life_.economy.funds[command.faction]);
    }
    return rule.deed == Deed::gather ? gather(command, rule) : patrol(command, rule);
}

bool Factions::gather(const Decide& command, const DecisionRule& rule) {
    const Calendar& calendar = life_.content.calendar;
    const String& faction = life_.content.rules.character.factions[command.faction].key;
    Time begins = calendar.time_of(life_.today(), rule.from_hour);
    begins = round_up(begins > life_.clock.life_now() ? begins : begins + calendar.day, life_step);
    return !life_.places[command.places[0]].is_removed &&
           peers_.plans.call(
               {.key = String(shortened(concat(faction, "-", rule.key), max_key_bytes)),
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
        terms.points.push_back(life_.places[place].position);
    }
    Order order{.kind = OrderKind::patrol,
                .terms = share(std::move(terms)),
                .leader = no_index,
                .ends_at = life_.after(life_.content.calendar.span_of(rule.hours)),
                .reaction = Reaction::investigate};
    uint32_t sent = 0;
    for (uint32_t slot = 0;
         slot < life_.people.slot_count() && sent < std::min(rule.most, max_group_size); ++slot) {
        const Person& person = life_.people[slot];
        if (person.alive && person.character.faction == command.faction &&
            life_.faction_kind_of(person) != nullptr && life_.stage_of(slot).works &&
            life_.is_grown(slot) && !person.is_held() && person.activity != no_index &&
            !person.keeps_appointment &&
            !life_.content.rules.activities[person.activity].is_asleep) {
            order.leader = std::min(order.leader, slot);
            peers_.orders.give_own(slot, order);
            ++sent;
        }
    }
    return sent > 0;
}

} // namespace thorp
