#include "sim/life/agenda.hpp"

#include <algorithm>

namespace thorp {

/// Someone who has set off early goes by the time of what they set off for, and so never turns
/// back.
Time Agenda::as_of(const Person& person) const {
    const Appointment* last = person.situation.appointment().get();
    const bool still_stands =
        last != nullptr && (last->gathering == 0 || last->gathering == person.gathering);
    return std::max(life_.clock.life_now(), still_stands ? last->from : 0);
}

Appointment Agenda::appointment_of(const Person& person, uint32_t entry, Time from) const {
    const ScheduleEntry& written = schedule_of(person)[entry];
    const Rules& rules = life_.content.rules;
    Appointment appointment{.entry = entry,
                            .from = from,
                            .place = written.place,
                            .spot = written.spot,
                            .facing = written.facing,
                            .is_strict = written.is_strict};
    if (written.is_free() ||
        (written.place != no_index && life_.places[written.place].is_removed)) {
        return {.entry = entry, .from = from};
    }
    appointment.activity =
        written.activity != no_index ? written.activity : rules.fallback_activity;
    appointment.mingles = written.activity != no_index && !written.spot && !written.facing;
    if (written.place != no_index || written.spot) {
        return appointment;
    }
    const Site site = rules.activities[appointment.activity].site;
    if (site == Site::place) {
        const Position& base = life_.content.cast[person.cast].position;
        appointment.place = life_.places.nearest_offering(life_.places.neighbourhood_of(base),
                                                          appointment.activity)[0];
    } else if (site != Site::here) {
        appointment.place = site == Site::home ? person.home : person.workplace;
    }
    return appointment;
}

std::optional<Appointment> Agenda::appointment_at(const Person& person, Time time) const {
    if (const Gathering* gathering = gatherings_.find_for(person);
        gathering != nullptr && gathering->begins <= time && time < gathering->ends) {
        Appointment appointment{.gathering = gathering->serial,
                                .from = gathering->begins,
                                .activity = gathering->activity,
                                .place = gathering->place};
        appointment.mingles = person.guest_number >= gathering->spots.size();
        if (!appointment.mingles) {
            appointment.spot = gathering->spots[person.guest_number].position;
            appointment.facing = gathering->spots[person.guest_number].facing;
        }
        return appointment;
    }
    const Calendar& calendar = life_.content.calendar;
    const std::span<const ScheduleEntry> schedule = schedule_of(person);
    for (int64_t day = calendar.day_at(time);
         day >= std::max<int64_t>(0, calendar.day_at(time) - 1); --day) {
        const Date date = calendar.date_of(day);
        for (uint32_t entry = count_of(schedule); entry-- > 0;) {
            const Time from = calendar.time_of(day, schedule[entry].from_hour);
            if (from <= time && schedule[entry].when.holds(date, life_.circumstances.variables)) {
                return appointment_of(person, entry, from);
            }
        }
    }
    return std::nullopt;
}

/// With none today or tomorrow, it is the next midnight, to look again.
Time Agenda::next_entry_after(const Person& person, Time time) const {
    const Calendar& calendar = life_.content.calendar;
    for (int64_t day = calendar.day_at(time); day <= calendar.day_at(time) + 1; ++day) {
        const Date date = calendar.date_of(day);
        for (const ScheduleEntry& entry : schedule_of(person)) {
            if (const Time from = calendar.time_of(day, entry.from_hour);
                from > time && entry.when.holds(date, life_.circumstances.variables)) {
                return from;
            }
        }
    }
    return schedule_of(person).empty() ? never : calendar.time_of(calendar.day_at(time) + 1, 0);
}

Time Agenda::time_to_allow(uint32_t slot, const Position& here,
                           const Appointment& appointment) const {
    const Person& person = life_.people[slot];
    if (!appointment.spot &&
        (appointment.place == no_index || appointment.place == person.present_at)) {
        return 0;
    }
    const Position goal =
        appointment.spot ? *appointment.spot : life_.places[appointment.place].position;
    const Shared<Path> path =
        find_route(life_.ground.terrain(), {here, goal, false, {&life_.journeys, slot}}).path;
    const ChoiceTuning& tuning = life_.content.rules.tuning.choice;
    // A way that is barred now may have opened by then.
    const float seconds = path != nullptr ? path->seconds_at(person.speed_mps)
                                          : life_.ground.terrain().rough_distance(here, goal) *
                                                tuning.detour / person.speed_mps;
    const bool may_arrive = path != nullptr || life_.ground.may_be_barred(here, goal);
    return may_arrive ? from_seconds(seconds * (1 + tuning.spare_share) + tuning.spare_s) : 0;
}

Agenda::Next Agenda::next_after(uint32_t slot, const Position& here, Time time) const {
    const Person& person = life_.people[slot];
    const Gathering* gathering = gatherings_.find_for(person);
    if (gathering != nullptr && gathering->begins <= time && time < gathering->ends) {
        return {gathering->ends, gathering->ends};
    }
    Next next;
    for (const Time from :
         {next_entry_after(person, time),
          gathering != nullptr && gathering->begins > time ? gathering->begins : never}) {
        if (from != never) {
            const std::optional<Appointment> then = appointment_at(person, from);
            const Time leaves_at = from - (then ? time_to_allow(slot, here, *then) : 0);
            next = leaves_at <= next.leaves_at ? Next{leaves_at, from} : next;
        }
    }
    return next;
}

Agenda::Outlook Agenda::outlook_for(uint32_t slot, const Position& here) const {
    // A body may have shifted since its alarm was set, and must not start something for a moment.
    constexpr Time near_enough = 3000;
    const Person& person = life_.people[slot];
    const Time now = life_.clock.life_now();
    Time time = as_of(person);
    Next next = next_after(slot, here, time);
    const std::optional<Appointment> current = appointment_at(person, time);
    // Nobody skips what they have not yet been to, however tight the next is.
    const bool is_early = current && current->from > now;
    if (!is_early && next.leaves_at <= now + (next.leaves_at < next.from ? near_enough : 0)) {
        time = next.from;
        next = next_after(slot, here, time);
    }
    const std::optional<Appointment> appointment = appointment_at(person, time);
    return {appointment ? share(*appointment) : nullptr, next.leaves_at};
}

} // namespace thorp
