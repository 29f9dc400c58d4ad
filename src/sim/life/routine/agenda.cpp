#include "sim/life/routine/agenda.hpp"

#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// A visitor stands this far from their host, and follows once they are twice as far.
constexpr float visiting_m = 1.5F;
/// So often they look whether their host has moved.
constexpr float hours_between_looks_at_host = 0.1F;

} // namespace

void Agenda::aim_visit(const Person& person, uint32_t host, Appointment& appointment) const {
    if (people_[host].present_at != no_index) {
        appointment.place = people_[host].present_at;
        appointment.mingles = true;
        return;
    }
    const Position here = positions_.position_of(slot_of(person.tag));
    const Position there = positions_.position_of(host);
    const Vec2 away = direction_of(here.at - there.at, {1, 0});
    const bool is_near = here.zone == there.zone && distance(here.at, there.at) <= 2 * visiting_m;
    appointment.spot = is_near ? here : step_from(ground_.mesh(), there, away * visiting_m);
    appointment.facing = angle_of(-away);
    appointment.mingles = false;
}

bool Agenda::counts(const Person& person, const ScheduleEntry& entry, const Date& date) const {
    const uint32_t slot = slot_of(person.tag);
    const uint32_t host = entry.visit.is_given() ? matcher_.find(entry.visit) : no_index;
    return entry.when.holds(date, circumstances_.variables) &&
           (!entry.visit.is_given() || (host != no_index && host != slot)) &&
           matcher_.fits(entry.actor, slot, host);
}

Time Agenda::leaves_at(uint32_t slot, const Position& here) const {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    const std::span<const ScheduleEntry> schedule = schedule_of(person);
    const bool visits =
        kept != nullptr && kept->entry < schedule.size() && schedule[kept->entry].visit.is_given();
    return std::min(
        next_after(slot, here, as_of(person)).leaves_at,
        visits ? clock_.calendar_after(content_.calendar.span_of(hours_between_looks_at_host))
               : never);
}

/// Someone who has set off early goes by the time of what they set off for, and so never turns
/// back.
Time Agenda::as_of(const Person& person) const {
    const Appointment* last = person.situation.appointment().get();
    const bool still_stands =
        last != nullptr && (last->gathering == 0 || last->gathering == person.gathering);
    return std::max(clock_.calendar_now(), still_stands ? last->from : 0);
}

Appointment Agenda::appointment_of(const Person& person, uint32_t entry, Time from) const {
    const ScheduleEntry& written = schedule_of(person)[entry];
    const Rules& rules = content_.rules;
    Appointment appointment{.entry = entry,
                            .from = from,
                            .place = written.place,
                            .spot = written.spot,
                            .facing = written.facing,
                            .is_strict = written.is_strict};
    if (written.is_free() || (written.place != no_index && places_[written.place].is_removed)) {
        return {.entry = entry, .from = from};
    }
    appointment.activity =
        written.activity != no_index ? written.activity : rules.fallback_activity;
    appointment.mingles = written.activity != no_index && !written.spot && !written.facing;
    if (written.visit.is_given()) {
        aim_visit(person, matcher_.find(written.visit), appointment);
    }
    if (!written.is_placeless()) {
        return appointment;
    }
    const Site site = rules.activities[appointment.activity].site;
    if (site == Site::place) {
        const Position& base = content_.cast[person.cast].position;
        appointment.place =
            places_.nearest_offering(places_.neighbourhood_of(base), appointment.activity)[0];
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
                                .place = gathering->is_outside ? no_index : gathering->place};
        appointment.mingles = person.guest_number >= gathering->spots.size();
        if (!appointment.mingles) {
            appointment.spot = gathering->spots[person.guest_number].position;
            appointment.facing = gathering->spots[person.guest_number].facing;
        }
        return appointment;
    }
    const Calendar& calendar = content_.calendar;
    const std::span<const ScheduleEntry> schedule = schedule_of(person);
    for (int64_t day = calendar.day_at(time);
         day >= std::max<int64_t>(0, calendar.day_at(time) - 1); --day) {
        const Date date = calendar.date_of(day);
        for (uint32_t entry = count_of(schedule); entry-- > 0;) {
            const Time from = calendar.time_of(day, schedule[entry].from_hour);
            if (from <= time && counts(person, schedule[entry], date)) {
                return appointment_of(person, entry, from);
            }
        }
    }
    return std::nullopt;
}

/// With none today or tomorrow, it is the next midnight, to look again.
Time Agenda::next_entry_after(const Person& person, Time time) const {
    const Calendar& calendar = content_.calendar;
    for (int64_t day = calendar.day_at(time); day <= calendar.day_at(time) + 1; ++day) {
        const Date date = calendar.date_of(day);
        for (const ScheduleEntry& entry : schedule_of(person)) {
            if (const Time from = calendar.time_of(day, entry.from_hour);
                from > time && entry.when.holds(date, circumstances_.variables)) {
                return from;
            }
        }
    }
    return schedule_of(person).empty() ? never : calendar.time_of(calendar.day_at(time) + 1, 0);
}

Time Agenda::time_to_allow(uint32_t slot, const Position& here,
                           const Appointment& appointment) const {
    const Person& person = people_[slot];
    if (!appointment.spot &&
        (appointment.place == no_index || appointment.place == person.present_at)) {
        return 0;
    }
    const Position goal =
        appointment.spot ? *appointment.spot : places_[appointment.place].position;
    const ChoiceTuning& tuning = content_.rules.tuning.choice;
    const float seconds = seconds_to_walk(slot, here, goal, appointment.gathering != 0);
    return seconds >= 0 ? from_seconds((seconds * (1 + tuning.spare_share) + tuning.spare_s) *
                                       circumstances_.planned_pace)
                        : 0;
}

/// Negative if they cannot get there. A gathering's many guests go by the table of distances, and
/// so does anyone once half of the budget of search is spent.
float Agenda::seconds_to_walk(uint32_t slot, const Position& here, const Position& goal,
                              bool is_one_of_many) const {
    const float speed_mps = people_[slot].speed_mps / ground_.tiling().winding();
    if (2 * budget_.steps_left() < budget_.allowance()) {
        return ground_.likely_way_m(here, goal) / speed_mps;
    }
    if (const float metres = is_one_of_many ? ground_.open_way_m(here.at, ground_.waymark_at(here),
                                                                 goal.at, ground_.waymark_at(goal))
                                            : -1;
        metres >= 0) {
        return metres / speed_mps;
    }
    const Route route = find_route(ground_.terrain(), {here, goal, false, keys_.traveller(slot)});
    budget_.charge(route.cost.work);
    if (route.path != nullptr) {
        return route.path->seconds_at(speed_mps);
    }
    // A way that is barred now may have opened by then.
    return ground_.may_be_barred(here, goal) ? ground_.terrain().rough_distance(here, goal) *
                                                   content_.rules.tuning.choice.detour / speed_mps
                                             : -1;
}

Agenda::Next Agenda::next_after(uint32_t slot, const Position& here, Time time) const {
    const Person& person = people_[slot];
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
    const Person& person = people_[slot];
    const Time now = clock_.calendar_now();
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
