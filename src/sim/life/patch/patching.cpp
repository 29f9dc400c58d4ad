#include "sim/life/patch/patching.hpp"

#include "sim/nav/bake.hpp"

namespace thorp {

Patching::Interrupted Patching::interrupt(uint32_t slot) const {
    const Person& person = people_[slot];
    const Use& use = person.use();
    const bool is_counting = use.phase == UsePhase::holding && person.duties->remind_at != never;
    return {people_.id_of(slot), translation_.things.key_after(things_[use.thing].key),
            things_.kind_of(use.thing).verbs[use.verb].key,
            is_counting ? std::max(life_step, person.duties->remind_at - clock_.life_now())
                        : use.span,
            use.phase == UsePhase::leaving ||
                (use.phase == UsePhase::entering && use.slot == no_index)};
}

Vector<Patching::Interrupted> Patching::put_things_down() {
    Vector<Interrupted> users;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        const Person& person = people_[slot];
        if (person.alive && person.use().phase != UsePhase::none) {
            users.push_back(interrupt(slot));
            transitions_.let_go(slot);
            journeys_.stop(slot);
        }
    }
    return users;
}

void Patching::let_go() {
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive && translation_.cast.drops(people_[slot].cast)) {
            control_.remove(slot);
        } else if (people_[slot].alive) {
            let_go(slot);
        }
    }
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        Person& person = people_[slot];
        if (person.alive && person.is_on_the_way()) {
            journeys_.stop(slot);
            transitions_.enter(slot, Doing::planning);
        }
        people_.set_detail(slot, Detail::abstract);
        person.journey.queued = {};
    }
}

void Patching::let_go(uint32_t slot) {
    Person& person = people_[slot];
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
    if (loses_order || (person.membership.is_bound && is_lost(positions_.position_of(slot)))) {
        orders_.cut_short(slot, "off_floor");
        orders_.resume(slot);
    } else if (translation_.activities.drops(person.activity) ||
               (person.activity != no_index &&
                (loses_plan || (loses_job && person.place == person.workplace)))) {
        routine_.break_off(slot);
        journeys_.stop(slot);
        person.next_occasion = Occasion::plan_changed;
        orders_.resume(slot);
    }
    if (loses_job) {
        population_.set_job(person, no_index, no_index);
    }
    if (is_lost(positions_.position_of(slot))) {
        translation_.report.note("moved", "person", person.key);
    }
}

void Patching::settle(std::span<const Places::Upset> upsets, std::span<const Interrupted> users,
                      uint64_t seed) {
    for (uint32_t group = 0; group < groups_.row_count(); ++group) {
        if (Group& circle = groups_[group]; circle.kind != RoleKind::alone && circle.has_pitch) {
            circle.pitch = ground_.floor_near(circle.pitch, rescue_reach_m).value_or(circle.pitch);
        }
    }
    const uint32_t slots = people_.slot_count();
    for (uint32_t slot = 0; slot < slots; ++slot) {
        if (people_[slot].alive) {
            find_floor(slot);
            find_left_seat(people_[slot]);
            leave_upset_places(slot, upsets);
            statuses_.refit(slot);
            people_.note_moved(slot);
        }
    }
    rewrite_cast(add_newcomers(seed));
    estates_.rewrite(translation_);
    offices_.apply_written(&translation_);
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive && people_[slot].doing == Doing::planning) {
            journeys_.replan(slot);
        }
    }
    for (const Interrupted& user : users) {
        take_up(user);
    }
}

/// Someone left inside a wall goes to the nearest floor, and failing that, to the first that there
/// is.
void Patching::find_floor(uint32_t slot) {
    Person& person = people_[slot];
    std::optional<Position> floor = ground_.floor_near(person.position, weld_m);
    if (floor) {
        return;
    }
    for (const float reach_m : {rescue_reach_m, max_zone_size_m}) {
        floor = floor ? floor : ground_.floor_near(person.position, reach_m);
    }
    floor = floor ? floor : ground_.floor_near({}, max_zone_size_m);
    person.position = floor.value_or(person.position);
    translation_.report.note("moved", "person", person.key);
}

void Patching::find_left_seat(Person& person) const {
    if (person.duties->left_seat.thing.empty()) {
        return;
    }
    LeftSeat& seat = person.duties.edit().left_seat;
    seat.thing = translation_.things.key_after(seat.thing);
    const uint32_t thing = things_.find(seat.thing);
    const uint32_t verb =
        thing != no_index ? translation_.verb_after(things_[thing].kind, seat.verb) : no_index;
    seat.verb = verb != no_index ? things_.kind_of(thing).verbs[verb].key : seat.verb;
}

void Patching::leave_upset_places(uint32_t slot, std::span<const Places::Upset> upsets) {
    Person& person = people_[slot];
    const uint32_t group = person.membership.group;
    for (const uint32_t place : {person.home, person.workplace, person.place, person.present_at,
                                 group != no_index ? groups_[group].place : no_index}) {
        if (place == no_index) {
            continue;
        }
        if (upsets[place] == Places::Upset::none) {
            population_.evict(person, place, false); // Its kind may no longer do.
        } else {
            place_control_.turn_away(slot, place,
                                     upsets[place] == Places::Upset::gone
                                         ? Occasion::place_removed
                                         : Occasion::place_changed);
        }
    }
}

/// The dead stay dead: only someone whom the old files did not have is new.
Vector<uint32_t> Patching::add_newcomers(uint64_t seed) {
    Vector<uint32_t> newcomers;
    for (uint32_t index = 0; index < content_.cast.size(); ++index) {
        const PersonRef who{{}, content_.cast[index].key};
        if (translation_.cast.earlier[index] != no_index ||
            people_.roll().find_dead(who) != nullptr) {
            continue;
        }
        if (const uint32_t slot = people_.find(who); slot != no_index) {
            people_[slot].cast = index; // The game had added them already.
            continue;
        }
        const uint32_t slot = newcomers.emplace_back(population_.add_written(index, seed));
        transitions_.set_alarm(slot);
        people_.note_moved(slot);
        announcer_.emit(slot, {.kind = EventKind::person_added});
    }
    for (const uint32_t slot : newcomers) {
        fact_setter_.apply_written(slot);
        statuses_.apply_written(slot);
    }
    news_.populate();
    return newcomers;
}

/// All that is taken back goes first, since a tie has two ends and either may state it.
void Patching::rewrite_cast(std::span<const uint32_t> newcomers) {
    Vector<std::pair<uint32_t, Vector<Fact>>> veterans;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        const Person& person = people_[slot];
        if (person.alive && person.cast != no_index &&
            translation_.cast.earlier[person.cast] != no_index) {
            veterans.emplace_back(slot, facts_applied(slot, newcomers));
            fact_setter_.retract_unwritten(slot, veterans.back().second);
        }
    }
    for (const auto& [slot, applied] : veterans) {
        rewrite(slot);
        fact_setter_.apply_written(slot, applied);
    }
}

/// What the old files said of them, in the keys of the new. What they said about someone who has
/// only now come had no effect, and is left out.
Vector<Fact> Patching::facts_applied(uint32_t slot, std::span<const uint32_t> newcomers) const {
    Vector<Fact> facts =
        translation_.before.cast[translation_.cast.earlier[people_[slot].cast]].facts;
    for (Fact& fact : facts) {
        fact = translation_(std::move(fact));
        if (fact.needs_other() && people_.find(fact.about) == no_index) {
            fact.about = translation_.cast.key_after(fact.about);
        }
    }
    std::erase_if(facts, [&](const Fact& fact) {
        return fact.needs_other() && std::find(newcomers.begin(), newcomers.end(),
                                               people_.find(fact.about)) != newcomers.end();
    });
    return facts;
}

/// Gives one of the cast whatever the patch says of them that the old files did not.
void Patching::rewrite(uint32_t slot) {
    Person& person = people_[slot];
    const CastMember& after = content_.cast[person.cast];
    const CastMember& before = translation_.before.cast[translation_.cast.earlier[person.cast]];
    if (before.name != after.name) {
        people_.rename(slot, {people_.lexicon().word_for(after.name)});
    }
    person.speed_mps = before.speed_mps != after.speed_mps && after.speed_mps > 0
                           ? after.speed_mps
                           : person.speed_mps;
    person.culture =
        translation_.cultures(before.culture) != after.culture && after.culture != no_index
            ? after.culture
            : person.culture;
    person.systems = merged(person.systems, before.systems, after.systems);
    statuses_.apply_written(slot, &before, &translation_);
    people_.set_labels(slot, merged(person.labels(), before.labels, after.labels));

    const bool moves = translation_.places(before.home) != after.home;
    const bool changes_job = translation_.jobs(before.job) != after.job ||
                             translation_.places(before.workplace) != after.workplace;
    if (moves) {
        population_.set_home(person, population_.if_standing(after.home));
    }
    if (changes_job) {
        const uint32_t workplace = after.job == no_index || after.workplace != no_index
                                       ? population_.if_standing(after.workplace)
                                       : population_.usual_workplace(person, after.job);
        population_.set_job(person, workplace != no_index ? after.job : no_index, workplace);
    }

    if (moves || changes_job || before.schedule_wording != after.schedule_wording) {
        routine_.think_again(slot, Occasion::plan_changed);
        translation_.report.note("changed", "person", person.key);
    }
}

void Patching::take_up(const Interrupted& user) {
    const uint32_t slot = user.who.slot;
    const Person& person = people_[slot];
    const uint32_t thing = things_.find(user.thing);
    if (people_.find(user.who) == no_index) {
        return;
    }
    // Someone who used it of their own accord goes on without it.
    if (person.activity != no_index || person.is_on_the_way()) {
        orders_.resume(slot);
        return;
    }
    if (user.is_over) {
        orders_.finish(slot);
        return;
    }
    const uint32_t verb =
        thing != no_index ? translation_.verb_after(things_[thing].kind, user.verb) : no_index;
    std::string_view failure = usage_.why_not(slot, thing, verb, true);
    failure = failure.empty() ? usage_.begin(slot, thing, verb, user.span) : failure;
    if (!failure.empty()) {
        orders_.finish(slot, failure);
    }
}

} // namespace thorp
