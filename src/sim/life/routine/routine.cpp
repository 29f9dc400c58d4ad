#include "sim/life/routine/routine.hpp"

#include "base/instruments.hpp"

namespace thorp {

bool Routine::take_room(uint32_t slot, const Intent& intent) {
    const Person& person = people_[slot];
    const Site site = content_.rules.activities[intent.activity].site;
    if (intent.place == no_index || intent.keeps_appointment ||
        (site != Site::place && site != Site::work)) {
        const bool has_spot = intent.keeps_appointment && person.situation.appointment()->spot;
        return transitions_.take_room(
            slot, intent.place != no_index || has_spot ? intent.place : person.present_at,
            Attendance::none);
    }
    if (transitions_.take_room(slot, intent.place,
                               site == Site::place ? Attendance::guest : Attendance::worker)) {
        return true;
    }
    if (Place& place = places_[intent.place];
        site == Site::work && !std::exchange(place.has_warned, true)) {
        log_message({.colour = log_warning_colour},
                    concat("'", place.key, "' has ", place.workers, " workers but room for ",
                           place.capacity));
    }
    return false;
}

void Routine::commit(uint32_t slot, Intent intent) {
    Person& person = people_[slot];
    transitions_.give_up_room(slot);
    while (!take_room(slot, intent)) {
        person.situation.full |= activity_bit(intent.activity);
        intent = chooser_.choose(person);
    }
    person.activity = intent.activity;
    person.keeps_appointment = intent.keeps_appointment;
    if (person.place != person.present_at) {
        person.timeline.add({clock_.calendar_now(), no_index, person.place});
    }
    go_to_activity(slot);
}

void Routine::go_to_activity(uint32_t slot) {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    if (kept != nullptr && kept->spot) {
        journeys_.set_off(slot, Errand::place, *kept->spot);
    } else if (person.place == person.present_at || person.place == no_index) {
        arrive(slot);
    } else {
        journeys_.set_off(slot, Errand::place, places_[person.place].position);
    }
    diary_.note(slot);
}

void Routine::begin(uint32_t slot) {
    Person& person = people_[slot];
    person.present_at = person.place;
    person.began_at = clock_.calendar_now();
    if (content_.has_shops && content_.rules.activities[person.activity].buys_goods) {
        shops_.serve(slot);
    }
    livelihood_.begin_activity(slot);
    person.chooses_at = end_of_stay(slot);
    crafts_.begin(slot);
    temptations_.draw(slot);
    if (const Appointment* kept = person.kept_appointment(); kept != nullptr && kept->facing) {
        person.facing = *kept->facing;
        person.keeps_facing = true;
    }
    person.timeline.add({person.began_at, person.activity, person.place});
    diary_.note(slot);
    people_.note_recast(slot);
    if (announcer_.wants(EventKind::activity)) {
        announcer_.emit(slot, {.kind = EventKind::activity,
                               .text = content_.rules.activities[person.activity].key,
                               .place = person.place});
    }
}

void Routine::arrive(uint32_t slot) {
    begin(slot);
    if (const Appointment* kept = people_[slot].kept_appointment();
        !usage_.look_for_thing(slot) && (kept == nullptr || kept->mingles)) {
        company_.settle_in(slot);
    }
    transitions_.set_alarm(slot);
}

void Routine::arrive_together(std::span<const uint32_t> slots) {
    for (const uint32_t slot : slots) {
        begin(slot);
    }
    const Appointment* kept = people_[slots[0]].kept_appointment();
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
        transitions_.set_alarm(slot);
    }
}

Time Routine::end_of_stay(uint32_t slot) const {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    const Time began_at = person.began_at;
    const Time end =
        kept != nullptr && kept->is_strict
            ? never
            : people_.alarms().on_grid_for(
                  person, began_at + chooser_.length_of_stay(person, began_at), began_at);
    const Time soonest = clock_.calendar_now() + life_step;
    if (situations_.is_plain(person)) {
        return end != never ? end : soonest;
    }
    const Time leaves_at =
        std::min(end, agenda_.leaves_at(slot, positions_.rough_position_of(slot)));
    // Whoever is early waits until the time, even if that makes them late for the next.
    return leaves_at == never
               ? never
               : round_up(std::max({soonest, kept != nullptr ? kept->from : 0, leaves_at}),
                          life_step);
}

void Routine::choose_otherwise(uint32_t slot) {
    Person& person = people_[slot];
    cut_off_.note(slot, person.journey.goal);
    person.situation.constraints.edit().unreachable |= activity_bit(person.activity);
    commit(slot, chooser_.choose(person));
}

void Routine::reconsider(uint32_t slot) {
    Person& person = people_[slot];
    if (!person.alive || person.is_held() || person.activity == no_index ||
        is_confined(content_.rules, person)) {
        return; // They will look when they next choose.
    }
    const auto source_of = [](const Shared<Appointment>& appointment) {
        return appointment != nullptr
                   ? std::tuple(appointment->entry, appointment->gathering, appointment->activity)
                   : std::tuple(no_index, 0U, no_index);
    };
    const Agenda::Outlook outlook = agenda_.outlook_for(slot, positions_.rough_position_of(slot));
    if (source_of(outlook.appointment) != source_of(person.situation.appointment())) {
        think_again(slot, Occasion::plan_changed);
    } else {
        retime(slot);
    }
}

void Routine::retime(uint32_t slot) {
    if (Person& person = people_[slot]; person.alive && !person.is_held() &&
                                        person.activity != no_index && person.began_at != never) {
        person.chooses_at = end_of_stay(slot);
        transitions_.set_alarm(slot);
    }
}

void Routine::think_again(uint32_t slot, Occasion occasion) {
    if (Person& person = people_[slot]; !person.is_held() && person.activity != no_index) {
        break_off(slot);
        journeys_.stop(slot);
        person.next_occasion = occasion;
        carry_on(slot);
    }
}

void Routine::leave_if_shut_out(uint32_t slot) {
    constexpr float longest_lingering_hours = 0.1F; // So that they do not all choose in one tick.
    Person& person = people_[slot];
    if (!person.alive || person.is_held() || person.activity == no_index ||
        person.keeps_appointment || is_confined(content_.rules, person) ||
        !chooser_.is_shut_out(person, clock_.calendar_now())) {
        return;
    }
    if (person.began_at == never) {
        think_again(slot, Occasion::plan_changed);
        return;
    }
    const float hours = people_.random_for(slot, Purpose::stay).between(0, longest_lingering_hours);
    person.chooses_at =
        std::min(person.chooses_at, clock_.calendar_after(content_.calendar.span_of(hours) + 1));
    person.next_occasion = Occasion::plan_changed;
    transitions_.set_alarm(slot);
}

void Routine::tag_along(uint32_t child, uint32_t minder) {
    people_[child].next_occasion = Occasion::taken_along;
    break_off(child);
    journeys_.stop(child);
    commit(child, {content_.rules.fallback_activity, people_[minder].place});
}

void Routine::set_need(uint32_t slot, uint32_t need, float level) {
    think_again(slot, Occasion::need_set);
    Person& person = people_[slot];
    person.situation.needs = chooser_.needs_at(person, clock_.calendar_now());
    person.situation.time = clock_.calendar_now();
    person.situation.needs[need] = level;
}

bool Routine::meet_urgent_need(uint32_t slot) {
    const Vector<NeedRule>& needs = content_.rules.needs;
    Situation wanting;
    situations_.take(slot, wanting);
    wanting.occasion = Occasion::urgent_need;
    for (uint32_t need = 0; need < needs.size(); ++need) {
        if (wanting.needs[need] < needs[need].urgent) {
            continue;
        }
        wanting.constraints.edit().urgent_need = need;
        if (const Intent intent = chooser_.choose(people_[slot], wanting);
            intent.activity != content_.rules.fallback_activity) {
            break_off(slot);
            people_[slot].situation = wanting;
            commit(slot, intent);
            return true;
        }
    }
    return false;
}

void Routine::break_off(uint32_t slot) {
    Person& person = people_[slot];
    livelihood_.end_activity(slot);
    situations_.take(slot, person.situation);
    clear_activity(person);
    transitions_.give_up_room(slot);
    transitions_.leave_company(slot);
    transitions_.let_go(slot);
    people_.note_recast(slot);
    diary_.note(slot);
}

void Routine::carry_on(uint32_t slot) {
    Person& person = people_[slot];
    if (person.is_on_the_way()) {
        return;
    }
    if (person.activity == no_index) {
        person.chooses_at = person.is_held() ? never : clock_.calendar_now();
    } else if (person.began_at == never && person.membership.group == no_index) {
        go_to_activity(slot);
        return;
    }
    transitions_.set_alarm(slot);
}

} // namespace thorp
