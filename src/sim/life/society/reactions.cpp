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

bool Reactions::applies(uint32_t slot, const Incident& incident, const ReactionRule& rule) const {
    const Position here = life_.journeys.rough_position_of(slot, life_.clock.life_now());
    return life_.ground.terrain().rough_distance(here, incident.position) <= rule.within_m &&
           (rule.who.empty() || life_.journeys.admits(slot, rule.who));
}

uint32_t Reactions::find_guard(uint32_t slot, const Incident& incident) const {
    const Vector<String>& guards = life_.content.rules.incident_kinds[incident.kind].report_to;
    const uint32_t culprit = life_.people.find(incident.culprit.tag);
    const Known* known = find_known(life_.people[slot], incident.id);
    const bool shields = culprit != no_index && known != nullptr && known->knows_culprit &&
                         life_.opinions.is_friend(life_.opinions.of(slot, culprit));
    if (shields || guards.empty() || life_.journeys.admits(slot, guards)) {
        return no_index;
    }

    const Position here = life_.position_of(slot);
    const float reach_m = life_.content.rules.tuning.society.report_reach_m;
    std::pair nearest{reach_m, no_index};
    const auto look_round = [&](const Position& middle) {
        for (const uint32_t other :
             life_.people.whereabouts().find(middle.zone, Box::around(middle.at, reach_m))) {
            if (other != culprit && is_awake(life_, life_.people[other]) &&
                life_.journeys.admits(other, guards)) {
                const Position there =
                    life_.journeys.rough_position_of(other, life_.clock.life_now());
                nearest =
                    std::min(nearest, {life_.ground.terrain().rough_distance(here, there), other});
            }
        }
    };
    look_round(here);
    const Fixtures& fixtures = *life_.ground.terrain().fixtures;
    for (const LinkEnd door : nearest.second == no_index ? std::span(fixtures.doors_into[here.zone])
                                                         : std::span<const LinkEnd>()) {
        look_round(fixtures.position_of(door.other()));
    }
    return nearest.second;
}

Order Reactions::order_for(uint32_t slot, const Incident& incident, const ReactionRule& rule,
                           Random& random) const {
    const Time span = from_seconds((rule.seconds > 0 ? rule.seconds : usual_reaction_s) *
                                   random.between(0.6F, 1.4F));
    OrderTerms terms{.goal = incident.position,
                     .distance_m = rule.distance_m * random.between(0.9F, 1.3F)};
    Order order{.leader = slot,
                .ends_at = life_.after(longest_errand),
                .reaction = rule.what,
                .incident = incident.id};
    if (rule.what == Reaction::flee) {
        order.kind = OrderKind::flee;
    } else if (rule.what == Reaction::cower) {
        order.kind = OrderKind::face;
        order.ends_at = life_.after(span);
    } else if (rule.what == Reaction::report) {
        order.kind = OrderKind::follow;
        terms.distance_m = speaking_distance_m;
        terms.runs = true;
    } else {
        const Vec2 their_side =
            direction_of(life_.position_of(slot).at - incident.position.at, {1, 0});
        const Vec2 outwards = rotated(
            their_side, direction_at(random.between(-onlookers_radians, onlookers_radians)));
        order.kind = OrderKind::go;
        terms.goal = step_from(life_.ground.mesh(), incident.position,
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
    Person& person = life_.people[slot];
    const IncidentRule& kind = life_.content.rules.incident_kinds[incident.kind];
    life_.emit(slot, {.kind = EventKind::reacted,
                      .text = reaction_names[static_cast<size_t>(rule.what)],
                      .subject = incident.is_the_games() ? incident.key : kind.key,
                      .position = &incident.position});
    if (rule.shun_hours > 0) {
        // Each comes back in their own time, so a place fills slowly.
        const Time span =
            life_.content.calendar.span_of(rule.shun_hours * random.between(0.3F, 1.7F));
        person.duties.edit().fear = {incident.position, kind.shun_m,
                                     life_.after(std::min(span, latest_time))};
    }

    if (rule.what == Reaction::hand_over) {
        control_.handle(TakeHold{{life_.people.id_of(slot), {}}, {String(hand_over_owner)}}, 0);
    } else if (rule.what != Reaction::avoid) {
        Order order = order_for(slot, incident, rule, random);
        order.target = guard != no_index ? life_.people.id_of(guard) : PersonId{};
        orders_.give_own(slot, order);
    } else if (person.place != no_index &&
               routine_.chooser().is_feared(person, person.place, life_.clock.life_now())) {
        routine_.think_again(slot, Occasion::fright);
    }
}

void Reactions::react(uint32_t slot, const Incident& incident, uint32_t roles) {
    const Person& person = life_.people[slot];
    const bool is_ordered = person.membership.is_bound || person.order().is_the_games();
    if (person.is_held() || person.is_down || is_ordered ||
        !life_.circumstances.runs(System::reactions, person)) {
        return;
    }
    Random random(hash_combine(person.luck, static_cast<uint64_t>(incident.id)), Purpose::reaction,
                  static_cast<uint64_t>(life_.clock.life_now()));
    for (const ReactionRule& rule : life_.content.rules.incident_kinds[incident.kind].reactions) {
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
