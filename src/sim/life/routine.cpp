#include "sim/life/routine.hpp"

namespace thorp {
namespace {

constexpr uint32_t choices_per_job = 128;

} // namespace

void Routine::choose_next(std::span<const uint32_t> slots, Jobs& jobs) {
    // Each job writes only its own people, and choosing reads nothing that committing changes.
    choices_.resize(slots.size());
    jobs.for_each(count_of(slots), choices_per_job, [&](uint32_t index) {
        take_stock(slots[index]);
        choices_[index] = chooser_.choose(life_.people[slots[index]]);
    });
    invitations_.clear();
    for (const uint32_t slot : slots) {
        if (const Person& person = life_.people[slot];
            life_.groups.kind_for(person) == RoleKind::circle) {
            for (const uint32_t mate : life_.groups[person.membership.group].members) {
                invitations_.emplace_back(slot, mate);
            }
        }
        company_.leave(slot);
    }
    for (size_t index = 0; index < slots.size(); ++index) {
        commit(slots[index], choices_[index]);
    }
    for (const auto& [leader, mate] : invitations_) {
        ask_along(leader, mate);
    }
}

/// Someone who leaves a conversation takes along those who were soon to go, and like the idea.
void Routine::ask_along(uint32_t leader, uint32_t mate) {
    const Person& first = life_.people[leader];
    Person& person = life_.people[mate];
    const Time now = life_.clock.life_now();
    const Time soon =
        now + life_.content.calendar.span_of(
                  life_.content.rules.tuning.company.leave_early_minutes / minutes_per_hour);
    if (first.stage != Stage::planning || first.journey.errand != Errand::place ||
        person.stage != Stage::staying || person.began_at >= now || person.chooses_at > soon) {
        return;
    }
    // They weigh it as they would if they left now. If it does not win, they stay as they are.
    Person leaving = person;
    leaving.situation = situation_of(mate);
    leaving.situation.invited_to = first.activity;
    leaving.situation.invited_at = first.place;
    const Option option = chooser_.choose(leaving);
    if (option.company == 0) {
        return;
    }
    take_stock(mate);
    person.situation = leaving.situation;
    company_.leave(mate);
    commit(mate, option);
    if (person.stage == Stage::planning && person.place == first.place &&
        person.activity == first.activity) {
        company_.walk_together(leader, mate);
    }
}

Situation Routine::situation_of(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const Time now = life_.clock.life_now();
    return {now, life_.journeys.rough_position_of(slot, now), chooser_.needs_at(person, now),
            person.situation.number + 1, person.activity};
}

/// Ends the activity, and sets down the situation that the next choice is made in.
void Routine::take_stock(uint32_t slot) {
    Person& person = life_.people[slot];
    person.situation = situation_of(slot);
    person.activity = no_index;
    person.began_at = person.chooses_at = never;
}

void Routine::give_up_place(Person& person) {
    if (std::exchange(person.is_guest, false)) {
        --life_.places[person.place].guests;
    }
    person.place = no_index;
}

void Routine::break_off(uint32_t slot) {
    take_stock(slot);
    give_up_place(life_.people[slot]);
    company_.leave(slot);
    life_.people.note_recast(slot);
}

void Routine::commit(uint32_t slot, Option option) {
    Person& person = life_.people[slot];
    give_up_place(person);
    const auto as_guest = [&] {
        return option.place != no_index &&
               life_.content.rules.activities[option.activity].site == Site::place;
    };
    while (as_guest() && life_.places[option.place].guests >= life_.places[option.place].capacity) {
        person.situation.full |= activity_bit(option.activity);
        option = chooser_.choose(person);
    }
    person.activity = option.activity;
    person.place = option.place != no_index ? option.place : person.present_at;
    if (as_guest()) {
        person.is_guest = true;
        ++life_.places[option.place].guests;
    }
    if (person.place != person.present_at) {
        person.timeline.add({life_.clock.life_now(), no_index, person.place});
    }
    go_to_activity(slot);
}

void Routine::go_to_activity(uint32_t slot) {
    const Person& person = life_.people[slot];
    if (person.place == person.present_at || person.place == no_index) {
        arrive({&slot, 1});
    } else {
        life_.journeys.set_off(slot, Errand::place, life_.places[person.place].position);
    }
}

void Routine::arrive(std::span<const uint32_t> slots) {
    for (const uint32_t slot : slots) {
        Person& person = life_.people[slot];
        person.present_at = person.place;
        person.began_at = life_.clock.life_now();
        person.chooses_at = chooser_.end_of_stay(person, person.began_at);
        person.timeline.add({person.began_at, person.activity, person.place});
        life_.people.note_recast(slot);
        life_.emit(slot, {.kind = EventKind::activity,
                          .text = life_.content.rules.activities[person.activity].key,
                          .place = person.place});
    }
    company_.stay_together(slots);
    for (const uint32_t slot : slots) {
        company_.set_alarm(slot);
    }
}

void Routine::choose_otherwise(uint32_t slot) {
    Person& person = life_.people[slot];
    person.situation.unreachable |= activity_bit(person.activity);
    commit(slot, chooser_.choose(person));
}

void Routine::carry_on(uint32_t slot) {
    Person& person = life_.people[slot];
    if (person.stage != Stage::staying) {
        return;
    }
    if (person.activity == no_index) {
        person.chooses_at = person.held ? never : life_.next_step();
    } else if (person.began_at == never && person.membership.group == no_index) {
        go_to_activity(slot);
        return;
    }
    company_.set_alarm(slot);
}

} // namespace thorp
