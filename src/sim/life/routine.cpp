#include "sim/life/routine.hpp"

#include "sim/life/foresight.hpp"

namespace thorp {
namespace {

constexpr size_t choices_per_job = 32;

uint32_t& head_count_of(Place& place, Standing standing) {
    return standing == Standing::guest ? place.guests : place.at_work;
}

Standing standing_for(const Rules& rules, const Option& option) {
    const Site site = rules.activities[option.activity].site;
    if (option.place == no_index || option.plan > 0 ||
        (site != Site::place && site != Site::work)) {
        return Standing::none;
    }
    return site == Site::place ? Standing::guest : Standing::worker;
}

/// Ends the activity, and sets down the situation that the next choice is made in.
void enter(Person& person, Situation situation) {
    person.situation = std::move(situation);
    person.activity = no_index;
    person.began_at = person.chooses_at = never;
    person.next_occasion = Occasion::finished;
    person.keeps_appointment = false;
}

} // namespace

void Routine::choose_next(std::span<const uint32_t> slots, Jobs& jobs) {
    for (const uint32_t slot : slots) {
        livelihood_.end_activity(slot);
    }
    decide(slots, jobs);
    partings_.clear();
    Foresight(life_).for_waking(slots, [&](size_t index) { take_leave(slots[index]); });
    commit_choices(slots);
    ask_all_along(jobs);
}

/// Each job writes only its own people, and choosing reads nothing that committing changes.
void Routine::decide(std::span<const uint32_t> slots, Jobs& jobs) {
    choices_.resize(slots.size());
    jobs.for_slices(slots.size(), choices_per_job, [&](size_t first, size_t count) {
        const std::span<const uint32_t> own = slots.subspan(first, count);
        Foresight(life_).for_choosing(own, [&](size_t index) {
            take_stock(own[index]);
            choices_[first + index] = chooser_.choose(life_.people[own[index]]);
        });
    });
}

void Routine::take_leave(uint32_t slot) {
    if (const Person& person = life_.people[slot];
        life_.groups.kind_for(person) == RoleKind::circle) {
        for (const uint32_t mate : life_.groups[person.membership.group].members) {
            if (mate != slot) {
                partings_.emplace_back(slot, mate);
            }
        }
    }
    company_.leave(slot);
    usage_.drop(slot);
}

void Routine::commit_choices(std::span<const uint32_t> slots) {
    const Foresight foresight(life_);
    const auto place_if_there = [&](size_t index) {
        const uint32_t here = life_.people[slots[index]].present_at;
        return choices_[index].place == here || choices_[index].place == no_index ? here : no_index;
    };
    visit_with_hints(
        slots.size(), [&](size_t index) { commit(slots[index], choices_[index]); },
        [&](size_t index) {
            life_.people.expect(slots[index]);
            foresight.place(choices_[index].place);
        },
        [&](size_t index) { foresight.groups_at(place_if_there(index)); },
        [&](size_t index) { foresight.members_at(place_if_there(index)); });
}

/// Someone who leaves a conversation takes along those who were soon to go, and like the idea.
void Routine::ask_all_along(Jobs& jobs) {
    invitations_.clear();
    mates_.clear();
    for (const auto& [leader, mate] : partings_) {
        if (may_ask_along(leader, mate)) {
            invitations_.push_back({leader, mate});
            mates_.push_back(mate);
        }
    }
    jobs.for_slices(mates_.size(), choices_per_job, [&](size_t first, size_t count) {
        Foresight(life_).for_choosing(std::span(mates_).subspan(first, count),
                                      [&](size_t index) { weigh(invitations_[first + index]); });
    });
    for (Invitation& invitation : invitations_) {
        // They may have gone with someone else by now.
        if (invitation.option && may_ask_along(invitation.leader, invitation.mate)) {
            come_along(invitation, *invitation.option);
        }
    }
}

bool Routine::may_ask_along(uint32_t leader, uint32_t mate) const {
    const Person& first = life_.people[leader];
    return first.stage == Stage::planning && first.journey.errand == Errand::place &&
           !first.keeps_appointment && would_leave_soon(life_.people[mate]);
}

bool Routine::would_leave_soon(const Person& person) const {
    const Time now = life_.clock.life_now();
    const Time soon =
        now + life_.content.calendar.span_of(
                  life_.content.rules.tuning.company.leave_early_minutes / minutes_per_hour);
    return person.stage == Stage::staying && person.began_at < now && person.chooses_at <= soon &&
           !person.is_held();
}

/// They weigh it as they would if they left now. If it does not win, they stay as they are.
void Routine::weigh(Invitation& invitation) const {
    const Person& first = life_.people[invitation.leader];
    invitation.situation = situation_of(invitation.mate);
    invitation.option = chooser_.accept(life_.people[invitation.mate], invitation.situation,
                                        first.activity, first.place);
}

void Routine::come_along(Invitation& invitation, const Option& option) {
    const uint32_t leader = invitation.leader;
    const uint32_t mate = invitation.mate;
    const Person& first = life_.people[leader];
    Person& person = life_.people[mate];
    livelihood_.end_activity(mate);
    enter(person, std::move(invitation.situation));
    person.situation.constraints.edit().invited_to = first.activity;
    person.situation.constraints.edit().invited_at = first.place;
    company_.leave(mate);
    commit(mate, option);
    // One who was there already may have begun it, and be on their way to a circle.
    if (person.stage == Stage::planning && person.membership.group == no_index &&
        person.place == first.place && person.activity == first.activity) {
        company_.walk_together(leader, mate);
    }
}

Situation Routine::situation_of(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const Time now = life_.clock.life_now();
    Situation situation{.time = now,
                        .position = life_.journeys.rough_position_of(slot, now),
                        .needs = chooser_.needs_at(person, now),
                        .number = person.situation.number + 1,
                        .previous_activity = person.activity,
                        .coins = to_coins(livelihood_.means_of(person)),
                        .occasion = person.next_occasion};
    look_for_others(person, situation);
    if (agenda_.concerns(person) && !person.is_held()) {
        Agenda::Outlook outlook = agenda_.outlook_for(slot, situation.position);
        if (outlook.appointment != nullptr) {
            situation.constraints.edit().appointment = std::move(outlook.appointment);
        }
        situation.hours_to_spare = outlook.leaves_at != never
                                       ? life_.content.calendar.hours_in(outlook.leaves_at - now)
                                       : far_away;
    }
    return situation;
}

/// Of other people it reads only their places, which stand still while choices are made side by
/// side.
void Routine::look_for_others(const Person& person, Situation& situation) const {
    if (const uint32_t companion = life_.people.find(person.character.companion);
        companion != no_index) {
        const Person& other = life_.people[companion];
        situation.friend_at = other.place != person.home ? other.place : no_index;
        situation.friends_home = other.place == other.home ? situation.friend_at : no_index;
    }
    if (const uint32_t rival = life_.people.find(person.character.worst_rival); rival != no_index) {
        situation.rival_at = life_.people[rival].place;
    }
}

void Routine::think_again(uint32_t slot, Occasion occasion) {
    if (Person& person = life_.people[slot]; !person.is_held() && person.activity != no_index) {
        break_off(slot);
        life_.journeys.stop(slot);
        person.next_occasion = occasion;
        carry_on(slot);
    }
}

void Routine::set_need(uint32_t slot, uint32_t need, float level) {
    think_again(slot, Occasion::need_set);
    Person& person = life_.people[slot];
    person.situation.needs = chooser_.needs_at(person, life_.clock.life_now());
    person.situation.time = life_.clock.life_now();
    person.situation.needs[need] = level;
}

void Routine::reconsider(uint32_t slot) {
    Person& person = life_.people[slot];
    if (!person.alive || person.is_held() || person.activity == no_index) {
        return; // They will look when they next choose.
    }
    const auto source_of = [](const Shared<Appointment>& appointment) {
        return appointment != nullptr
                   ? std::tuple(appointment->entry, appointment->gathering, appointment->activity)
                   : std::tuple(no_index, 0U, no_index);
    };
    const Agenda::Outlook outlook =
        agenda_.outlook_for(slot, life_.journeys.rough_position_of(slot, life_.clock.life_now()));
    if (source_of(outlook.appointment) != source_of(person.situation.appointment())) {
        think_again(slot, Occasion::plan_changed);
    } else if (person.began_at != never) {
        person.chooses_at = end_of_stay(slot);
        company_.set_alarm(slot);
    }
}

Time Routine::end_of_stay(uint32_t slot) const {
    const Person& person = life_.people[slot];
    const Appointment* kept = person.kept_appointment();
    const Time end =
        kept != nullptr && kept->is_strict ? never : chooser_.end_of_stay(person, person.began_at);
    if (!agenda_.concerns(person) || person.is_held()) {
        return end != never ? end : life_.next_step();
    }
    const Time leaves_at =
        agenda_.leaves_at(slot, life_.journeys.rough_position_of(slot, life_.clock.life_now()));
    // Whoever is early waits until the time, even if that makes them late for the next.
    const Time earliest = std::max(life_.next_step(), kept != nullptr ? kept->from : 0);
    return std::min(end, leaves_at) == never
               ? never
               : round_up(std::max(earliest, std::min(end, leaves_at)), life_step);
}

bool Routine::meet_urgent_need(uint32_t slot) {
    const Vector<NeedRule>& needs = life_.content.rules.needs;
    Situation wanting = situation_of(slot);
    wanting.occasion = Occasion::urgent_need;
    for (uint32_t need = 0; need < needs.size(); ++need) {
        wanting.constraints.edit().urgent_need = need;
        const Option option = wanting.needs[need] >= needs[need].urgent
                                  ? chooser_.choose(life_.people[slot], wanting)
                                  : Option{};
        if (option.activity != no_index &&
            option.activity != life_.content.rules.fallback_activity) {
            break_off(slot);
            life_.people[slot].situation = wanting;
            commit(slot, option);
            return true;
        }
    }
    return false;
}

void Routine::take_stock(uint32_t slot) { enter(life_.people[slot], situation_of(slot)); }

void Routine::give_up_place(Person& person) {
    if (const Standing standing = std::exchange(person.standing, Standing::none);
        standing != Standing::none) {
        --head_count_of(life_.places[person.place], standing);
    }
    person.place = no_index;
}

void Routine::break_off(uint32_t slot) {
    livelihood_.end_activity(slot);
    take_stock(slot);
    give_up_place(life_.people[slot]);
    company_.leave(slot);
    usage_.drop(slot);
    life_.people.note_recast(slot);
    life_.tell_doing(slot);
}

void Routine::commit(uint32_t slot, Option option) {
    Person& person = life_.people[slot];
    give_up_place(person);
    while ((person.standing = standing_for(life_.content.rules, option)) != Standing::none) {
        Place& place = life_.places[option.place];
        if (uint32_t& heads = head_count_of(place, person.standing); heads < place.capacity) {
            ++heads;
            break;
        }
        if (person.standing == Standing::worker && !std::exchange(place.has_warned, true)) {
            log_message({.colour = log_warning_colour},
                        concat("'", place.key, "' has ", place.workers, " workers but room for ",
                               place.capacity));
        }
        person.situation.full |= activity_bit(option.activity);
        option = chooser_.choose(person);
    }
    person.activity = option.activity;
    person.keeps_appointment = option.plan > 0;
    const bool has_spot = person.keeps_appointment && person.situation.appointment()->spot;
    person.place = option.place != no_index || has_spot ? option.place : person.present_at;
    if (person.place != person.present_at) {
        person.timeline.add({life_.clock.life_now(), no_index, person.place});
    }
    go_to_activity(slot);
}

void Routine::go_to_activity(uint32_t slot) {
    const Person& person = life_.people[slot];
    const Appointment* kept = person.kept_appointment();
    if (kept != nullptr && kept->spot) {
        life_.journeys.set_off(slot, Errand::place, *kept->spot);
    } else if (person.place == person.present_at || person.place == no_index) {
        arrive({&slot, 1});
    } else {
        life_.journeys.set_off(slot, Errand::place, life_.places[person.place].position);
    }
    life_.tell_doing(slot);
}

void Routine::arrive(std::span<const uint32_t> slots) {
    for (const uint32_t slot : slots) {
        Person& person = life_.people[slot];
        person.present_at = person.place;
        person.began_at = life_.clock.life_now();
        livelihood_.begin_activity(slot);
        person.chooses_at = end_of_stay(slot);
        if (const Appointment* kept = person.kept_appointment(); kept != nullptr && kept->facing) {
            person.facing = *kept->facing;
            person.keeps_facing = true;
        }
        person.timeline.add({person.began_at, person.activity, person.place});
        life_.tell_doing(slot);
        life_.people.note_recast(slot);
        life_.emit(slot, {.kind = EventKind::activity,
                          .text = life_.content.rules.activities[person.activity].key,
                          .place = person.place});
    }
    const Appointment* kept = life_.people[slots[0]].kept_appointment();
    Members standing;
    for (const uint32_t slot : slots) {
        if (!usage_.look_for_thing(slot)) {
            standing.push_back(slot);
        }
    }
    if (!standing.empty() && (kept == nullptr || kept->mingles)) {
        company_.stay_together(standing.items());
    }
    for (const uint32_t slot : slots) {
        company_.set_alarm(slot);
    }
}

void Routine::choose_otherwise(uint32_t slot) {
    Person& person = life_.people[slot];
    cut_off_.note(slot, person.journey.goal);
    person.situation.constraints.edit().unreachable |= activity_bit(person.activity);
    commit(slot, chooser_.choose(person));
}

void Routine::carry_on(uint32_t slot) {
    Person& person = life_.people[slot];
    if (person.stage != Stage::staying) {
        return;
    }
    if (person.activity == no_index) {
        person.chooses_at = person.is_held() ? never : life_.next_step();
    } else if (person.began_at == never && person.membership.group == no_index) {
        go_to_activity(slot);
        return;
    }
    company_.set_alarm(slot);
}

} // namespace thorp
