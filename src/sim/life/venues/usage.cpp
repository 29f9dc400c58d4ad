#include "sim/life/venues/usage.hpp"

#include "base/sorted.hpp"
#include "sim/nav/route.hpp"
#include "sim/things/pitches.hpp"

#include <algorithm>
#include <array>

namespace thorp {
namespace {

constexpr float stand_off_door_m = 0.75F;

} // namespace

bool Usage::has_key(uint32_t slot, uint32_t thing) const {
    const Vector<String>* locked_to = ground_.keyholders_of_door(thing);
    return locked_to == nullptr || keys_.admits(slot, *locked_to);
}

std::string_view Usage::why_not(uint32_t slot, uint32_t thing, uint32_t verb,
                                bool approaches) const {
    if (thing == no_index) {
        return "no_such_thing";
    }
    if (verb == no_index) {
        return "no_such_verb";
    }
    const bool can_walk = approaches && !people_[slot].is_avatar;
    return can_walk || things_.is_within_reach(thing, positions_.position_of(slot))
               ? ""
               : "out_of_reach";
}

Position Usage::approach_to(uint32_t slot, uint32_t thing) const {
    const Thing& it = things_[thing];
    const Vec2 from = positions_.position_of(slot).at;
    Position goal = it.position;
    if (const uint32_t free = things_.nearest_free_slot(thing, from); free != no_index) {
        goal = things_.position_of_slot(thing, free);
    } else if (it.is_door()) {
        goal.at +=
            it.facing * std::copysign(stand_off_door_m, dot(from - it.position.at, it.facing));
    }
    const std::optional<Anchor> on_floor = ground_.terrain().anchor(goal, thing_reach_m);
    return on_floor ? on_floor->footing.position : goal;
}

std::string_view Usage::begin(uint32_t slot, uint32_t thing, uint32_t verb, Time span) {
    people_[slot].duties.edit().use = {UsePhase::approaching, thing, verb, no_index, span};
    if (!things_.is_within_reach(thing, positions_.position_of(slot))) {
        journeys_.set_off(slot, Errand::thing, approach_to(slot, thing));
        return {};
    }
    journeys_.stop(slot);
    return claim(slot);
}

void Usage::announce(uint32_t slot, uint32_t thing, uint32_t verb) const {
    announcer_.emit(
        slot, {.kind = EventKind::claimed,
               .text = things_.kind_of(thing).verbs[verb].key,
               .ticket = people_[slot].use().thing == thing ? people_[slot].order().ticket : 0,
               .subject = things_[thing].key});
}

std::string_view Usage::claim(uint32_t slot) {
    Person& person = people_[slot];
    const Use use = person.use();
    const Position from = positions_.position_of(slot);
    if (use.phase != UsePhase::approaching || !things_.is_within_reach(use.thing, from)) {
        transitions_.let_go(slot);
        return "out_of_reach";
    }
    things_.let_go(use.thing, slot); // They may have been about to open it in passing.
    const bool may = has_key(slot, use.thing);
    if (!may ||
        !things_.claim(use.thing, {slot, use.verb, false, false, from.at, person.random_seed})) {
        static_cast<void>(
            take_verdict({use.thing, {.person = slot, .from = {}}, Outcome::refused}));
        return may ? "refused" : "locked";
    }
    announce(slot, use.thing, use.verb);
    person.duties.edit().use.phase = UsePhase::claiming;
    transitions_.enter(slot, Doing::using_thing);
    return {};
}

bool Usage::offers(uint32_t thing, std::string_view verb, uint32_t slot) const {
    const ThingKindRule& kind = things_.kind_of(thing);
    const uint32_t row = kind.find_verb(verb);
    return row != no_index && (kind.verbs[row].from_states >> things_[thing].state & 1U) != 0 &&
           things_.nearest_free_slot(thing, {}) != no_index && has_key(slot, thing);
}

uint32_t Usage::count_coming_to(uint32_t thing, const Position& middle, float radius_m) const {
    const std::span<const uint32_t> near =
        people_.whereabouts().find(middle.zone, Box::around(middle.at, radius_m + thing_reach_m),
                                   Whereabouts::Trips::left_out);
    return static_cast<uint32_t>(std::count_if(near.begin(), near.end(), [&](uint32_t other) {
        const Use& use = people_[other].use();
        return use.thing == thing && use.phase < UsePhase::entering;
    }));
}

uint32_t Usage::find_thing(uint32_t slot, uint32_t other_than) const {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    const bool has_spot = kept != nullptr && kept->spot;
    if (person.activity == no_index || person.began_at == never ||
        verb_wanted_by(content_.rules, person).empty() ||
        (!has_spot && person.present_at == no_index) || positions_.is_indoors(person)) {
        return no_index;
    }
    const Position middle = has_spot ? *kept->spot : places_[person.present_at].position;
    const float radius_m = has_spot ? thing_reach_m : places_[person.present_at].radius_m;
    const Position from = positions_.position_of(slot);
    Vector<std::pair<float, uint32_t>> offered;
    ground_.mesh().grid.for_chunks_in(
        middle.zone, Box::around(middle.at, radius_m), [&](uint32_t chunk) {
            for (const uint32_t thing : things_.near_chunk(chunk)) {
                const Position& at = things_[thing].position;
                if (thing != other_than && distance(at.at, middle.at) <= radius_m &&
                    std::abs(at.z - middle.z) < thing_reach_m &&
                    offers(thing, verb_wanted_by(content_.rules, person), slot)) {
                    offered.emplace_back(distance(at.at, from.at), thing);
                }
            }
        });
    sort_and_thin(offered);
    for (const auto& [metres, thing] : offered) {
        if (std::cmp_less_equal(std::ranges::count(things_[thing].occupants, no_index),
                                count_coming_to(thing, middle, radius_m))) {
            continue;
        }
        const Route route = find_route(
            ground_.terrain(), {from, approach_to(slot, thing), false, keys_.traveller(slot)});
        budget_.charge(route.cost.work);
        if (route.path != nullptr) {
            return thing;
        }
    }
    return no_index;
}

bool Usage::use_nearest_thing(uint32_t slot, uint32_t other_than) {
    const Person& person = people_[slot];
    const uint32_t thing = find_thing(slot, other_than);
    return thing != no_index &&
           begin(slot, thing,
                 things_.kind_of(thing).find_verb(verb_wanted_by(content_.rules, person)), 0)
               .empty();
}

std::optional<Seat> Usage::seat_for(uint32_t slot) const {
    const Person& person = people_[slot];
    const RoleKind company = groups_.kind_for(person);
    if (person.doing != Doing::staying || person.use().phase != UsePhase::none ||
        person.membership.is_bound || (company != RoleKind::alone && company != RoleKind::circle)) {
        return std::nullopt;
    }
    const LeftSeat& left = person.duties->left_seat;
    const uint32_t thing =
        left.thing.empty() ? find_thing(slot, no_index) : things_.find(left.thing);
    if (thing == no_index) {
        return std::nullopt;
    }
    const std::string_view verb =
        left.thing.empty() ? verb_wanted_by(content_.rules, person) : left.verb;
    if (!offers(thing, verb, slot)) {
        return std::nullopt;
    }
    const ThingKindRule& kind = things_.kind_of(thing);
    const uint32_t row = kind.find_verb(verb);
    if (!kind.verbs[row].occupies || kind.verbs[row].lease_s > 0) {
        return std::nullopt; // They would have been done with it long ago.
    }
    const uint32_t free = things_.nearest_free_slot(thing, positions_.position_of(slot).at);
    return Seat{thing, row, free, approach_to(slot, thing),
                angle_of(things_[thing].facing) + kind.slots[free].facing};
}

void Usage::put_in(uint32_t slot, const Seat& seat) {
    Person& person = people_[slot];
    person.position = seat.position;
    person.facing = seat.facing;
    person.has_spot = true;
    person.duties.edit().left_seat = {};
    person.duties.edit().use = {UsePhase::entering, seat.thing, seat.verb, seat.slot};
    things_.occupy(seat.thing, seat.verb, seat.slot, slot);
    transitions_.enter(slot, Doing::using_thing);
    people_.note_position(slot);
    go_on(slot);
}

void Usage::open_on_the_way(uint32_t slot, uint32_t thing) {
    const Thing& door = things_[thing];
    const uint32_t verb = things_.kind_of(thing).verb_to_pass(door.state);
    // They can see that someone else is opening it, and leave it to them.
    const bool is_seen_to =
        std::any_of(door.claims.begin(), door.claims.end(),
                    [&](const Claim& claim) { return claim.verb == verb || claim.person == slot; });
    if (verb != no_index && !is_seen_to && has_key(slot, thing) &&
        things_.claim(thing, {slot, verb, false, true, positions_.position_of(slot).at,
                              people_[slot].random_seed})) {
        announce(slot, thing, verb);
    }
}

std::string_view Usage::take_verdict(const Things::Verdict& verdict) {
    constexpr std::array<std::string_view, 3> outcomes{"done", "refused", "stumbled"};
    const uint32_t slot = verdict.claim.person;
    Person& person = people_[slot];
    const std::string_view outcome = outcomes[static_cast<size_t>(verdict.outcome)];
    announcer_.emit(slot, {.kind = EventKind::used,
                           .text = outcome,
                           .ticket = verdict.claim.is_passing ? 0 : person.order().ticket,
                           .subject = things_[verdict.thing].key});
    if (verdict.claim.is_passing) {
        return {};
    }
    if (verdict.outcome != Outcome::done) {
        transitions_.let_go(slot);
        return outcome;
    }
    const ThingKindRule& kind = things_.kind_of(verdict.thing);
    person.duties.edit().use.slot = verdict.slot;
    float seconds = kind.verbs[verdict.claim.verb].seconds;
    if (verdict.slot != no_index) {
        seconds += kind.slots[verdict.slot].enter_s;
        person.position = step_from(ground_.mesh(), positions_.position_of(slot),
                                    things_.position_of_slot(verdict.thing, verdict.slot).at -
                                        positions_.position_of(slot).at);
        person.facing = angle_of(things_[verdict.thing].facing) + kind.slots[verdict.slot].facing;
        people_.note_moved(slot);
    } else {
        seconds = std::max(seconds, to_seconds(person.use().span));
    }
    enter_phase(slot, UsePhase::entering, clock_.after(from_seconds(seconds)));
    return {};
}

void Usage::enter_phase(uint32_t slot, UsePhase phase, Time reminder) {
    people_[slot].duties.edit().use.phase = phase;
    people_.alarms().remind_at(slot, reminder);
    people_.note_recast(slot);
}

void Usage::go_on(uint32_t slot) {
    const Person& person = people_[slot];
    const Use& use = person.use();
    if (use.slot == no_index || use.phase == UsePhase::leaving) {
        transitions_.let_go(slot);
        return;
    }
    const ThingKindRule& kind = things_.kind_of(use.thing);
    const Time leaving = from_seconds(kind.slots[use.slot].leave_s);
    if (use.phase == UsePhase::holding) {
        enter_phase(slot, UsePhase::leaving, clock_.after(leaving));
        return;
    }
    const Time ends_at =
        person.activity != no_index ? clock_.when_calendar_reaches(person.chooses_at) : never;
    Time until = ends_at != never ? clock_.after(ends_at - leaving - clock_.next_step()) : never;
    for (const Time span : {use.span, from_seconds(kind.verbs[use.verb].lease_s)}) {
        until = span > 0 ? std::min(until, clock_.after(span)) : until;
    }
    enter_phase(slot, UsePhase::holding, until);
}

void Usage::check() const {
    const Things& things = things_;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (const Use& use = people_[slot].use(); use.phase != UsePhase::none) {
            require(use.thing < things.row_count() && things[use.thing].kind != no_index &&
                        use.verb < things.kind_of(use.thing).verbs.size() &&
                        (use.slot == no_index || use.slot < things[use.thing].occupants.size()),
                    "someone uses a thing that is not there");
        }
    }
    for (uint32_t thing = 0; thing < things.row_count(); ++thing) {
        for (const Claim& claim : things[thing].claims) {
            require(claim.person < people_.slot_count() &&
                        (claim.is_passing || people_[claim.person].use().thing == thing),
                    "a claim belongs to nobody");
        }
        for (const uint32_t person : things[thing].occupants) {
            require(person == no_index || person < people_.slot_count(),
                    "a slot is held by nobody");
        }
    }
}

} // namespace thorp
