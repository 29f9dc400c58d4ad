#include "sim/life/usage.hpp"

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
    const Vector<String>* locked_to = life_.ground.keyholders_of_door(thing);
    return locked_to == nullptr || life_.journeys.admits(slot, *locked_to);
}

std::string_view Usage::why_not(uint32_t slot, uint32_t thing, uint32_t verb,
                                bool approaches) const {
    if (thing == no_index) {
        return "no_such_thing";
    }
    if (verb == no_index) {
        return "no_such_verb";
    }
    const bool can_walk = approaches && !life_.people[slot].is_avatar;
    return can_walk || life_.things.is_within_reach(thing, life_.position_of(slot))
               ? ""
               : "out_of_reach";
}

Position Usage::approach_to(uint32_t slot, uint32_t thing) const {
    const Thing& it = life_.things[thing];
    const Vec2 from = life_.position_of(slot).at;
    Position goal = it.position;
    if (const uint32_t free = life_.things.nearest_free_slot(thing, from); free != no_index) {
        goal = life_.things.position_of_slot(thing, free);
    } else if (it.is_door()) {
        goal.at +=
            it.facing * std::copysign(stand_off_door_m, dot(from - it.position.at, it.facing));
    }
    const std::optional<Anchor> on_floor = life_.ground.terrain().anchor(goal, thing_reach_m);
    return on_floor ? on_floor->footing.position : goal;
}

std::string_view Usage::begin(uint32_t slot, uint32_t thing, uint32_t verb, Time span) {
    life_.people[slot].duties.edit().use = {UsePhase::approaching, thing, verb, no_index, span};
    if (!life_.things.is_within_reach(thing, life_.position_of(slot))) {
        life_.journeys.set_off(slot, Errand::thing, approach_to(slot, thing));
        return {};
    }
    life_.journeys.stop(slot);
    return claim(slot);
}

void Usage::announce(uint32_t slot, uint32_t thing, uint32_t verb) const {
    life_.emit(
        slot,
        {.kind = EventKind::claimed,
         .text = life_.things.kind_of(thing).verbs[verb].key,
         .ticket = life_.people[slot].use().thing == thing ? life_.people[slot].order().ticket : 0,
         .subject = life_.things[thing].key});
}

std::string_view Usage::claim(uint32_t slot) {
    Person& person = life_.people[slot];
    const Use use = person.use();
    const Position from = life_.position_of(slot);
    if (use.phase != UsePhase::approaching || !life_.things.is_within_reach(use.thing, from)) {
        drop(slot);
        return "out_of_reach";
    }
    life_.things.let_go(use.thing, slot); // They may have been about to open it in passing.
    const bool may = has_key(slot, use.thing);
    if (!may ||
        !life_.things.claim(use.thing, {slot, use.verb, false, false, from.at, person.luck})) {
        static_cast<void>(
            take_verdict({use.thing, {.person = slot, .from = {}}, Outcome::refused}));
        return may ? "refused" : "locked";
    }
    announce(slot, use.thing, use.verb);
    person.duties.edit().use.phase = UsePhase::claiming;
    return {};
}

bool Usage::offers(uint32_t thing, std::string_view verb, uint32_t slot) const {
    const ThingKindRule& kind = life_.things.kind_of(thing);
    const uint32_t row = kind.find_verb(verb);
    return row != no_index &&
           (kind.verbs[row].from_states >> life_.things[thing].state & 1U) != 0 &&
           life_.things.nearest_free_slot(thing, {}) != no_index && has_key(slot, thing);
}

uint32_t Usage::count_coming_to(uint32_t thing, const Position& middle, float radius_m) const {
    const std::span<const uint32_t> near = life_.people.whereabouts().find(
        middle.zone, Box::around(middle.at, radius_m + thing_reach_m));
    return static_cast<uint32_t>(std::count_if(near.begin(), near.end(), [&](uint32_t other) {
        const Use& use = life_.people[other].use();
        return use.thing == thing && use.phase < UsePhase::entering;
    }));
}

uint32_t Usage::find_thing(uint32_t slot, uint32_t other_than) const {
    const Person& person = life_.people[slot];
    const Appointment* kept = person.kept_appointment();
    const bool has_spot = kept != nullptr && kept->spot;
    if (person.activity == no_index || person.began_at == never ||
        life_.content.rules.activities[person.activity].uses.empty() ||
        (!has_spot && person.present_at == no_index) || life_.journeys.is_indoors(person)) {
        return no_index;
    }
    const Position middle = has_spot ? *kept->spot : life_.places[person.present_at].position;
    const float radius_m = has_spot ? thing_reach_m : life_.places[person.present_at].radius_m;
    const Position from = life_.position_of(slot);
    Vector<std::pair<float, uint32_t>> offered;
    life_.ground.mesh().grid.for_chunks_in(
        middle.zone, Box::around(middle.at, radius_m), [&](uint32_t chunk) {
            for (const uint32_t thing : life_.things.near_chunk(chunk)) {
                const Position& at = life_.things[thing].position;
                if (thing != other_than && distance(at.at, middle.at) <= radius_m &&
                    std::abs(at.z - middle.z) < thing_reach_m &&
                    offers(thing, life_.content.rules.activities[person.activity].uses, slot)) {
                    offered.emplace_back(distance(at.at, from.at), thing);
                }
            }
        });
    sort_and_thin(offered);
    for (const auto& [metres, thing] : offered) {
        if (std::ranges::count(life_.things[thing].occupants, no_index) >
                count_coming_to(thing, middle, radius_m) &&
            find_route(life_.ground.terrain(),
                       {from, approach_to(slot, thing), false, {&life_.journeys, slot}})
                    .path != nullptr) {
            return thing;
        }
    }
    return no_index;
}

bool Usage::look_for_thing(uint32_t slot, uint32_t other_than) {
    const Person& person = life_.people[slot];
    const uint32_t thing =
        person.detail == Detail::embodied ? find_thing(slot, other_than) : no_index;
    return thing != no_index && begin(slot, thing,
                                      life_.things.kind_of(thing).find_verb(
                                          life_.content.rules.activities[person.activity].uses),
                                      0)
                                    .empty();
}

std::optional<Seat> Usage::seat_for(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const RoleKind company = life_.groups.kind_for(person);
    if (person.stage != Stage::staying || person.use().phase != UsePhase::none ||
        person.membership.is_bound || (company != RoleKind::alone && company != RoleKind::circle)) {
        return std::nullopt;
    }
    const LeftSeat& left = person.duties->left_seat;
    const uint32_t thing =
        left.thing.empty() ? find_thing(slot, no_index) : life_.things.find(left.thing);
    if (thing == no_index) {
        return std::nullopt;
    }
    const String& verb =
        left.thing.empty() ? life_.content.rules.activities[person.activity].uses : left.verb;
    if (!offers(thing, verb, slot)) {
        return std::nullopt;
    }
    const ThingKindRule& kind = life_.things.kind_of(thing);
    const uint32_t row = kind.find_verb(verb);
    if (!kind.verbs[row].occupies || kind.verbs[row].lease_s > 0) {
        return std::nullopt; // They would have been done with it long ago.
    }
    const uint32_t free = life_.things.nearest_free_slot(thing, life_.position_of(slot).at);
    return Seat{thing, row, free, approach_to(slot, thing),
                angle_of(life_.things[thing].facing) + kind.slots[free].facing};
}

void Usage::put_in(uint32_t slot, const Seat& seat) {
    Person& person = life_.people[slot];
    person.position = seat.position;
    person.facing = seat.facing;
    person.has_spot = true;
    person.duties.edit().left_seat = {};
    person.duties.edit().use = {UsePhase::entering, seat.thing, seat.verb, seat.slot};
    life_.things.occupy(seat.thing, seat.verb, seat.slot, slot);
    life_.people.whereabouts().update(slot);
    go_on(slot);
}

void Usage::open_on_the_way(uint32_t slot, uint32_t thing) {
    const Thing& door = life_.things[thing];
    const uint32_t verb = life_.things.kind_of(thing).verb_to_pass(door.state);
    // They can see that someone else is opening it, and leave it to them.
    const bool is_seen_to =
        std::any_of(door.claims.begin(), door.claims.end(),
                    [&](const Claim& claim) { return claim.verb == verb || claim.person == slot; });
    if (verb != no_index && !is_seen_to && has_key(slot, thing) &&
        life_.things.claim(thing, {slot, verb, false, true, life_.position_of(slot).at,
                                   life_.people[slot].luck})) {
        announce(slot, thing, verb);
    }
}

std::string_view Usage::take_verdict(const Things::Verdict& verdict) {
    constexpr std::array<std::string_view, 3> outcomes{"done", "refused", "stumbled"};
    const uint32_t slot = verdict.claim.person;
    Person& person = life_.people[slot];
    const std::string_view outcome = outcomes[static_cast<size_t>(verdict.outcome)];
    life_.emit(slot, {.kind = EventKind::used,
                      .text = outcome,
                      .ticket = verdict.claim.is_passing ? 0 : person.order().ticket,
                      .subject = life_.things[verdict.thing].key});
    if (verdict.claim.is_passing) {
        return {};
    }
    if (verdict.outcome != Outcome::done) {
        drop(slot);
        return outcome;
    }
    const ThingKindRule& kind = life_.things.kind_of(verdict.thing);
    person.duties.edit().use.slot = verdict.slot;
    float seconds = kind.verbs[verdict.claim.verb].seconds;
    if (verdict.slot != no_index) {
        seconds += kind.slots[verdict.slot].enter_s;
        person.position = step_from(life_.ground.mesh(), life_.position_of(slot),
                                    life_.things.position_of_slot(verdict.thing, verdict.slot).at -
                                        life_.position_of(slot).at);
        person.facing =
            angle_of(life_.things[verdict.thing].facing) + kind.slots[verdict.slot].facing;
        life_.people.note_moved(slot);
    } else {
        seconds = std::max(seconds, to_seconds(person.use().span));
    }
    enter_phase(slot, UsePhase::entering, life_.after(from_seconds(seconds)));
    return {};
}

void Usage::enter_phase(uint32_t slot, UsePhase phase, Time reminder) {
    life_.people[slot].duties.edit().use.phase = phase;
    life_.people.remind_at(slot, reminder);
    life_.people.note_recast(slot);
}

void Usage::go_on(uint32_t slot) {
    const Person& person = life_.people[slot];
    const Use& use = person.use();
    if (use.slot == no_index || use.phase == UsePhase::leaving) {
        drop(slot);
        return;
    }
    const ThingKindRule& kind = life_.things.kind_of(use.thing);
    const Time leaving = from_seconds(kind.slots[use.slot].leave_s);
    if (use.phase == UsePhase::holding) {
        enter_phase(slot, UsePhase::leaving, life_.after(leaving));
        return;
    }
    Time until = person.activity != no_index && person.chooses_at != never
                     ? life_.after(person.chooses_at - leaving - life_.next_step())
                     : never;
    for (const Time span : {use.span, from_seconds(kind.verbs[use.verb].lease_s)}) {
        until = span > 0 ? std::min(until, life_.after(span)) : until;
    }
    enter_phase(slot, UsePhase::holding, until);
}

void Usage::drop(uint32_t slot) {
    if (!life_.people[slot].duties->left_seat.thing.empty()) {
        life_.people[slot].duties.edit().left_seat = {};
    }
    if (life_.people[slot].use().phase != UsePhase::none) {
        const Use use = std::exchange(life_.people[slot].duties.edit().use, {});
        life_.things.let_go(use.thing, slot);
        life_.people.remind_at(slot, never);
        life_.people.note_recast(slot);
    }
}

void Usage::add_to_role(uint32_t slot, Role& role) const {
    const Use& use = life_.people[slot].use();
    role.use = use.phase;

    if (use.slot != no_index && role.kind == RoleKind::alone) {
        const SlotRule& rule = life_.things.kind_of(use.thing).slots[use.slot];
        role.kind = RoleKind::thing;
        role.spot = life_.things.position_of_slot(use.thing, use.slot);
        role.facing = rotated(life_.things[use.thing].facing, direction_at(rule.facing));
        role.animation = rule.animation;
    }
}

void Usage::check() const {
    const Things& things = life_.things;
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        if (const Use& use = life_.people[slot].use(); use.phase != UsePhase::none) {
            require(use.thing < things.row_count() && things[use.thing].kind != no_index &&
                        use.verb < things.kind_of(use.thing).verbs.size() &&
                        (use.slot == no_index || use.slot < things[use.thing].occupants.size()),
                    "someone uses a thing that is not there");
        }
    }
    for (uint32_t thing = 0; thing < things.row_count(); ++thing) {
        for (const Claim& claim : things[thing].claims) {
            require(claim.person < life_.people.slot_count() &&
                        (claim.is_passing || life_.people[claim.person].use().thing == thing),
                    "a claim belongs to nobody");
        }
        for (const uint32_t person : things[thing].occupants) {
            require(person == no_index || person < life_.people.slot_count(),
                    "a slot is held by nobody");
        }
    }
}

} // namespace thorp
