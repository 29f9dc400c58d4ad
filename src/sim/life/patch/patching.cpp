#include "sim/life/patch/patching.hpp"

#include "sim/nav/bake.hpp"

namespace thorp {

Patching::Interrupted Patching::interrupt(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const Use& use = person.use();
    const bool is_counting = use.phase == UsePhase::holding && person.remind_at != never;
    return {life_.people.id_of(slot), translation_.things.key_after(life_.things[use.thing].key),
            life_.things.kind_of(use.thing).verbs[use.verb].key,
            is_counting ? std::max(life_step, person.remind_at - life_.clock.life_now()) : use.span,
            use.phase == UsePhase::leaving ||
                (use.phase == UsePhase::entering && use.slot == no_index)};
}

Vector<Patching::Interrupted> Patching::put_things_down() {
    Vector<Interrupted> users;
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        const Person& person = life_.people[slot];
        if (person.alive && person.use().phase != UsePhase::none) {
            users.push_back(interrupt(slot));
            peers_.usage.drop(slot);
            life_.journeys.stop(slot);
        }
    }
    return users;
}

void Patching::let_go() {
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        if (life_.people[slot].alive && translation_.cast.drops(life_.people[slot].cast)) {
            peers_.control.remove(slot);
        } else if (life_.people[slot].alive) {
            let_go(slot);
        }
    }
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        Person& person = life_.people[slot];
        if (person.alive && person.stage != Stage::staying) {
            life_.journeys.stop(slot);
            person.stage = Stage::planning;
        }
        person.detail = Detail::abstract;
        person.journey.queued = {};
    }
}

void Patching::let_go(uint32_t slot) {
    Person& person = life_.people[slot];
    const auto is_lost = [&](const Position& position) {
        return translation_.zones.drops(position.zone);
    };
    const OrderTerms* terms = person.order().terms.get();
    const bool loses_order =
        terms != nullptr && ((person.order().kind == OrderKind::go && is_lost(terms->goal)) ||
                             std::any_of(terms->points.begin(), terms->points.end(), is_lost));
    const bool loses_job = translation_.jobs.drops(person.job);
    const Appointment* appointment = person.situation.appointment().get();
    const bool loses_plan =
        appointment != nullptr && appointment->spot && is_lost(*appointment->spot);
    if (loses_order || (person.membership.is_bound && is_lost(life_.position_of(slot)))) {
        peers_.orders.cut_short(slot, "off_floor");
        peers_.orders.resume(slot);
    } else if (translation_.activities.drops(person.activity) ||
               (person.activity != no_index &&
                (loses_plan || (loses_job && person.place == person.workplace)))) {
        peers_.routine.break_off(slot);
        life_.journeys.stop(slot);
        person.next_occasion = Occasion::plan_changed;
        peers_.orders.resume(slot);
    }
    if (loses_job) {
        peers_.population.set_job(person, no_index, no_index);
    }
    if (is_lost(life_.position_of(slot))) {
        translation_.report.note("moved", "person", person.key);
    }
}

void Patching::settle(std::span<const Places::Upset> upsets, std::span<const Interrupted> users,
                      uint64_t seed) {
    for (uint32_t group = 0; group < life_.groups.row_count(); ++group) {
        if (Group& circle = life_.groups[group];
            circle.kind != RoleKind::alone && circle.has_pitch) {
            circle.pitch =
                life_.ground.floor_near(circle.pitch, rescue_reach_m).value_or(circle.pitch);
        }
    }
    const uint32_t slots = life_.people.slot_count();
    for (uint32_t slot = 0; slot < slots; ++slot) {
        if (life_.people[slot].alive) {
            find_floor(slot);
            find_left_seat(life_.people[slot]);
            leave_upset_places(slot, upsets);
            life_.people.note_moved(slot);
        }
    }
    rewrite_cast(add_newcomers(seed));
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        if (life_.people[slot].alive && life_.people[slot].stage == Stage::planning) {
            life_.journeys.replan(slot);
        }
    }
    for (const Interrupted& user : users) {
        take_up(user);
    }
}

/// Someone left inside a wall goes to the nearest floor, and failing that, to the first that there
/// is.
void Patching::find_floor(uint32_t slot) {
    Person& person = life_.people[slot];
    std::optional<Position> floor = life_.ground.floor_near(person.position, weld_m);
    if (floor) {
        return;
    }
    for (const float reach_m : {rescue_reach_m, max_zone_size_m}) {
        floor = floor ? floor : life_.ground.floor_near(person.position, reach_m);
    }
    floor = floor ? floor : life_.ground.floor_near({}, max_zone_size_m);
    person.position = floor.value_or(person.position);
    translation_.report.note("moved", "person", person.key);
}

void Patching::find_left_seat(Person& person) const {
    if (person.duties->left_seat.thing.empty()) {
        return;
    }
    LeftSeat& seat = person.duties.edit().left_seat;
    seat.thing = translation_.things.key_after(seat.thing);
    const uint32_t thing = life_.things.find(seat.thing);
    const uint32_t verb =
        thing != no_index ? translation_.verb_after(life_.things[thing].kind, seat.verb) : no_index;
    seat.verb = verb != no_index ? life_.things.kind_of(thing).verbs[verb].key : seat.verb;
}

void Patching::leave_upset_places(uint32_t slot, std::span<const Places::Upset> upsets) {
    Person& person = life_.people[slot];
    const uint32_t group = person.membership.group;
    for (const uint32_t place : {person.home, person.workplace, person.place, person.present_at,
                                 group != no_index ? life_.groups[group].place : no_index}) {
        if (place == no_index) {
            continue;
        }
        if (upsets[place] == Places::Upset::none) {
            peers_.population.evict(person, place, false); // Its kind may no longer do.
        } else {
            peers_.control.turn_away(slot, place,
                                     upsets[place] == Places::Upset::gone
                                         ? Occasion::place_removed
                                         : Occasion::place_changed);
        }
    }
}

/// The dead stay dead: only someone whom the old files did not have is new.
Vector<uint32_t> Patching::add_newcomers(uint64_t seed) {
    Vector<uint32_t> newcomers;
    for (uint32_t index = 0; index < life_.content.cast.size(); ++index) {
        const PersonRef who{{}, life_.content.cast[index].key};
        if (translation_.cast.earlier[index] != no_index ||
            life_.people.roll().find_dead(who) != nullptr) {
            continue;
        }
        if (const uint32_t slot = life_.people.find(who); slot != no_index) {
            life_.people[slot].cast = index; // The game had added them already.
            continue;
        }
        const uint32_t slot = newcomers.emplace_back(peers_.population.add_written(index, seed));
        life_.people[slot].chooses_at = life_.next_step();
        life_.people.wake_at(slot, life_.next_step());
        life_.people.note_moved(slot);
        life_.emit(slot, {.kind = EventKind::person_added});
    }
    for (const uint32_t slot : newcomers) {
        peers_.particulars.apply_written(slot);
    }
    peers_.news.populate();
    return newcomers;
}

/// All that is taken back goes first, since a tie has two ends and either may state it.
void Patching::rewrite_cast(std::span<const uint32_t> newcomers) {
    Vector<std::pair<uint32_t, Vector<Fact>>> veterans;
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        const Person& person = life_.people[slot];
        if (person.alive && person.cast != no_index &&
            translation_.cast.earlier[person.cast] != no_index) {
            veterans.emplace_back(slot, facts_applied(slot, newcomers));
            peers_.particulars.retract_unwritten(slot, veterans.back().second);
        }
    }
    for (const auto& [slot, applied] : veterans) {
        rewrite(slot);
        peers_.particulars.apply_written(slot, applied);
    }
}

/// What the old files said of them, in the keys of the new. What they said about someone who has
/// only now come had no effect, and is left out.
Vector<Fact> Patching::facts_applied(uint32_t slot, std::span<const uint32_t> newcomers) const {
    Vector<Fact> facts =
        translation_.before.cast[translation_.cast.earlier[life_.people[slot].cast]].facts;
    for (Fact& fact : facts) {
        fact = translation_(std::move(fact));
        if (fact.needs_other() && life_.people.find(fact.about) == no_index) {
            fact.about = translation_.cast.key_after(fact.about);
        }
    }
    std::erase_if(facts, [&](const Fact& fact) {
        return fact.needs_other() && std::find(newcomers.begin(), newcomers.end(),
                                               life_.people.find(fact.about)) != newcomers.end();
    });
    return facts;
}

/// Gives one of the cast whatever the patch says of them that the old files did not.
void Patching::rewrite(uint32_t slot) {
    Person& person = life_.people[slot];
    const CastMember& after = life_.content.cast[person.cast];
    const CastMember& before = translation_.before.cast[translation_.cast.earlier[person.cast]];
    if (before.name != after.name) {
        life_.people.rename(slot, {life_.people.lexicon().word_for(after.name)});
    }
    person.speed_mps = before.speed_mps != after.speed_mps && after.speed_mps > 0
                           ? after.speed_mps
                           : person.speed_mps;
    person.culture =
        translation_.cultures(before.culture) != after.culture && after.culture != no_index
            ? after.culture
            : person.culture;
    person.systems = merged(person.systems, before.systems, after.systems);
    person.set_labels(merged(person.labels(), before.labels, after.labels));

    const bool moves = translation_.places(before.home) != after.home;
    const bool changes_job = translation_.jobs(before.job) != after.job ||
                             translation_.places(before.workplace) != after.workplace;
    if (moves) {
        peers_.population.set_home(person, peers_.population.if_standing(after.home));
    }
    if (changes_job) {
        const uint32_t workplace = after.job == no_index || after.workplace != no_index
                                       ? peers_.population.if_standing(after.workplace)
                                       : peers_.population.usual_workplace(person, after.job);
        peers_.population.set_job(person, workplace != no_index ? after.job : no_index, workplace);
    }

    if (moves || changes_job || before.schedule_wording != after.schedule_wording) {
        peers_.routine.think_again(slot, Occasion::plan_changed);
        translation_.report.note("changed", "person", person.key);
    }
}

void Patching::take_up(const Interrupted& user) {
    const uint32_t slot = user.who.slot;
    const Person& person = life_.people[slot];
    const uint32_t thing = life_.things.find(user.thing);
    if (life_.people.find(user.who) == no_index) {
        return;
    }
    // Someone who used it of their own accord goes on without it.
    if (person.activity != no_index || person.stage != Stage::staying) {
        peers_.orders.resume(slot);
        return;
    }
    if (user.is_over) {
        peers_.orders.finish(slot);
        return;
    }
    const uint32_t verb =
        thing != no_index ? translation_.verb_after(life_.things[thing].kind, user.verb) : no_index;
    std::string_view failure = peers_.usage.why_not(slot, thing, verb, true);
    failure = failure.empty() ? peers_.usage.begin(slot, thing, verb, user.span) : failure;
    if (!failure.empty()) {
        peers_.orders.finish(slot, failure);
    }
}

} // namespace thorp
