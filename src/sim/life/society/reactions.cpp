#include "sim/life/society/reactions.hpp"

#include "sim/life/society/witnesses.hpp"
#include "sim/things/pitches.hpp"

namespace thorp {

namespace {

constexpr std::string_view hand_over_owner = "incident";
constexpr float speaking_distance_m = 1.5F;
constexpr float usual_reaction_s = 20;
/// Someone who has not reached a guard, or got away, in this time gives up.
constexpr Time longest_errand = 600000;
/// Onlookers spread this far round an incident, to either side of the way that they came.
constexpr float onlookers_radians = 0.7F;

} // namespace

uint32_t Reactions::culprit_known_to(uint32_t slot, const Incident& incident) const {
    const Belief* known = people_.find_belief(slot, incident.id);
    return known != nullptr ? people_.find(known->culprit) : no_index;
}

bool Reactions::applies(uint32_t slot, const Incident& incident, const ReactionRule& rule) const {
    return (rule.who.empty() || keys_.admits(slot, rule.who, culprit_known_to(slot, incident))) &&
           ground_.terrain().rough_distance(positions_.rough_position_of(slot),
                                            incident.position) <= rule.within_m;
}

uint32_t Reactions::find_guard(uint32_t slot, const Incident& incident) const {
    const Vector<String>& guards = content_.rules.incident_kinds[incident.kind].report_to;
    const uint32_t culprit = people_.find(incident.culprit.tag);
    const uint32_t blamed = culprit_known_to(slot, incident);
    const bool shields = blamed != no_index && opinions_.is_friend(opinions_.of(slot, blamed));
    if (shields || guards.empty() || keys_.admits(slot, guards)) {
        return no_index;
    }

    return guards_.find_nearest(positions_.position_of(slot), guards, culprit);
}

Order Reactions::order_for(uint32_t slot, const Incident& incident, const ReactionRule& rule,
                           Random& random) const {
    const Time span = from_seconds((rule.seconds > 0 ? rule.seconds : usual_reaction_s) *
                                   random.between(0.6F, 1.4F));
    OrderTerms terms{.goal = incident.position,
                     .distance_m = rule.distance_m * random.between(0.9F, 1.3F)};
    Order order{.leader = slot,
                .ends_at = clock_.after(longest_errand),
                .reaction = rule.what,
                .incident = incident.id};
    if (rule.what == Reaction::flee) {
        order.kind = OrderKind::flee;
    } else if (rule.what == Reaction::cower) {
        order.kind = OrderKind::face;
        order.ends_at = clock_.after(span);
    } else if (rule.what == Reaction::report) {
        order.kind = OrderKind::follow;
        terms.distance_m = speaking_distance_m;
        terms.runs = true;
    } else {
        const Vec2 their_side =
            direction_of(positions_.position_of(slot).at - incident.position.at, {1, 0});
        const Vec2 outwards = rotated(
            their_side, direction_at(random.between(-onlookers_radians, onlookers_radians)));
        order.kind = OrderKind::go;
        terms.goal = step_from(ground_.mesh(), incident.position,
                               outwards * std::max(speaking_distance_m, terms.distance_m));
        terms.runs = rule.what == Reaction::investigate;
        terms.span = span;
        terms.points = {incident.position};
    }
    order.terms = share(std::move(terms));
    return order;
}

void Reactions::begin(uint32_t slot, const Incident& incident, const ReactionRule& rule,
                      uint32_t guard, Random& random) {
    Person& person = people_[slot];
    const IncidentRule& kind = content_.rules.incident_kinds[incident.kind];
    announcer_.emit(slot, {.kind = EventKind::reacted,
                           .text = reaction_names[static_cast<size_t>(rule.what)],
                           .subject = incident.is_keyed() ? incident.key.view() : kind.key,
                           .position = &incident.position,
                           .is_everyday = !incident.is_the_games()});
    if (const Belief* belief = people_.find_belief(slot, incident.id)) {
        voices_.cue(Prompting::react, slot, no_index, static_cast<uint32_t>(rule.what), *belief);
    }
    if (rule.shun_hours > 0) {
        // Each comes back in their own time, so a place fills slowly.
        const Time span = content_.calendar.span_of(rule.shun_hours * random.between(0.3F, 1.7F));
        person.duties.edit().fear = {incident.position, kind.shun_m,
                                     clock_.calendar_after(std::min(span, latest_time))};
    }

    if (rule.what == Reaction::hand_over) {
        holds_.handle(TakeHold{{people_.id_of(slot), {}}, {String(hand_over_owner)}}, 0);
    } else if (rule.what != Reaction::avoid) {
        Order order = order_for(slot, incident, rule, random);
        order.target = guard != no_index ? people_.id_of(guard) : PersonId{};
        orders_.give_own(slot, order);
    } else if (person.place != no_index &&
               chooser_.is_feared(person, person.place, clock_.calendar_now())) {
        routine_.think_again(slot, Occasion::fright);
    }
}

void Reactions::react(uint32_t slot, const Incident& incident, uint32_t roles) {
    const Person& person = people_[slot];
    if (person.decider() > Decider::reaction || person.is_down() ||
        is_confined(content_.rules, person) || person.order().reaction == Reaction::pursue ||
        !circumstances_.runs(System::reactions, person)) {
        return;
    }
    Random random(hash_combine(person.random_seed, static_cast<uint64_t>(incident.id)),
                  Purpose::reaction, static_cast<uint64_t>(clock_.life_now()));
    for (const ReactionRule& rule : content_.rules.incident_kinds[incident.kind].reactions) {
        if ((rule.roles & roles) == 0 || random.share() >= rule.chance ||
            !applies(slot, incident, rule)) {
            continue;
        }
        const uint32_t guard =
            rule.what == Reaction::report ? find_guard(slot, incident) : no_index;
        if (rule.what == Reaction::report && guard == no_index) {
            continue;
        }
        if (rule.what != Reaction::none) {
            begin(slot, incident, rule, guard, random);
        }
        return;
    }
}

} // namespace thorp
