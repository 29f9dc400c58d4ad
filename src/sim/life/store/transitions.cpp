#include "sim/life/store/transitions.hpp"

namespace thorp {
namespace {

uint32_t& head_count_of(Place& place, Attendance attendance) {
    return attendance == Attendance::guest ? place.guests : place.at_work;
}

} // namespace

bool Transitions::is_allowed(Doing from, Doing to) {
    switch (to) {
    case Doing::staying:
        return true;
    case Doing::planning:
        return from != Doing::down;
    case Doing::travelling:
        return from == Doing::planning;
    default:
        return from == Doing::staying;
    }
}

void Transitions::leave(uint32_t slot, Doing before) {
    Person& person = people_[slot];
    switch (before) {
    case Doing::staying:
    case Doing::planning: // Their turn for a route lapses by itself.
        break;
    case Doing::travelling:
        person.journey.path = nullptr;
        person.journey.replan_after_link = false;
        people_.alarms().wake_at(slot, never);
        break;
    case Doing::queueing:
        if (person.doing != Doing::planning || person.journey.errand != Errand::company) {
            leave_company(slot);
        }
        break;
    case Doing::using_thing:
        let_go(slot);
        break;
    case Doing::down:
        people_.alarms().remind_at(slot, never);
        people_.note_recast(slot);
        break;
    }
}

bool Transitions::take_room(uint32_t slot, uint32_t place, Attendance attendance) {
    if (attendance != Attendance::none) {
        uint32_t& heads = head_count_of(places_[place], attendance);
        if (heads >= places_[place].capacity) {
            return false;
        }
        ++heads;
    }
    people_[slot].attendance = attendance;
    people_.set_place(slot, place);
    return true;
}

void Transitions::give_up_room(uint32_t slot) {
    Person& person = people_[slot];
    if (const Attendance attendance = std::exchange(person.attendance, Attendance::none);
        attendance != Attendance::none) {
        --head_count_of(places_[person.place], attendance);
    }
    people_.set_place(slot, no_index);
}

void Transitions::leave_group(uint32_t slot) {
    Person& person = people_[slot];
    const Group& group = groups_[person.membership.group];
    groups_.remove(slot);
    person.doing = person.doing == Doing::queueing ? Doing::staying : person.doing;
    // One may be left alone, or the rest of a party may have been waiting for this one.
    if (group.size() > 0 && is_abandoned(group.members[0])) {
        set_alarm(group.members[0]);
    }
}

bool Transitions::is_abandoned(uint32_t slot) const {
    const Person& person = people_[slot];
    if (person.membership.group == no_index) {
        return false;
    }
    const Group& group = groups_[person.membership.group];
    if (group.kind == RoleKind::party) {
        return std::all_of(group.members.begin(), group.members.end(),
                           [&](uint32_t member) { return people_[member].membership.has_arrived; });
    }
    const bool waits_for_more = group.wanted_size > 0 && person.activity != no_index;
    return !waits_for_more && group.kind == RoleKind::circle && group.size() == 1;
}

void Transitions::let_go_of_thing(uint32_t slot) {
    Person& person = people_[slot];
    Duties& duties = person.duties.edit();
    if (!duties.left_seat.thing.empty()) {
        duties.left_seat = {};
    }
    if (duties.use.phase != UsePhase::none) {
        things_.let_go(std::exchange(duties.use, {}).thing, slot);
        person.doing = person.doing == Doing::using_thing ? Doing::staying : person.doing;
        people_.alarms().remind_at(slot, never);
        people_.note_recast(slot);
    }
}

void Transitions::set_alarm(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.is_on_the_way()) {
        return;
    }
    const Time choice = person.membership.is_bound ? never : person.chooses_at;
    if (choice <= clock_.calendar_now() || is_abandoned(slot)) {
        people_.alarms().wake_at(slot, clock_.next_step());
    } else if (person.membership.until == never) {
        people_.alarms().wake_by_calendar_at(slot, choice);
    } else {
        // Should the calendar slow down meanwhile, they wake for nothing and set it again.
        const Time time = std::min(person.membership.until, clock_.when_calendar_reaches(choice));
        people_.alarms().wake_at(slot, round_up(std::max(time, clock_.next_step()), life_step));
    }
}

} // namespace thorp
