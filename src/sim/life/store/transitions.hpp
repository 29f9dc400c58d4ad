#pragma once

#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// The state machine of what someone is doing. Whatever they hold is given back here and nowhere
/// else.
///
/// | Doing       | Holds                        | Can become                            |
/// |-------------|------------------------------|---------------------------------------|
/// | staying     | nothing                      | anything but travelling               |
/// | planning    | a turn for a route           | travelling, staying                   |
/// | travelling  | a path or a trip, an alarm   | planning, staying                     |
/// | queueing    | a place in the queue         | staying; planning, to walk back to it |
/// | using_thing | a claim or a slot, a reminder| staying, planning                     |
/// | down        | a reminder                   | staying                               |
///
/// Two things last through several states: room at the place of their activity, and their part in a
/// group, which they may have to walk to. So may a thing that they mean to use.
class Transitions {
public:
    Transitions(const Clock& clock, Places& places, Things& things, People& people, Groups& groups)
        : clock_(clock), places_(places), things_(things), people_(people), groups_(groups) {}

    /// Leaves their present state for another. Entering the same one again changes nothing.
    void enter(uint32_t slot, Doing next) {
        if (Person& person = people_[slot]; person.doing != next) {
            THORP_ASSERT(is_allowed(person.doing, next));
            leave(slot, std::exchange(person.doing, next));
        }
    }

    /// False if the place is full.
    [[nodiscard]] bool take_room(uint32_t slot, uint32_t place, Attendance attendance);
    void give_up_room(uint32_t slot);

    /// Takes them out of any group.
    void leave_company(uint32_t slot) {
        if (people_[slot].membership.group != no_index) {
            leave_group(slot);
        }
    }
    /// Whether they are left alone in their group, or are the last of a party to wait.
    [[nodiscard]] bool is_abandoned(uint32_t slot) const;

    /// Lets go at once of any thing that they use or mean to.
    void let_go(uint32_t slot) {
        if (people_[slot].duties.is_edited()) {
            let_go_of_thing(slot);
        }
    }

    /// For someone at rest: wakes them for whatever ends first.
    void set_alarm(uint32_t slot);

private:
    [[nodiscard]] static bool is_allowed(Doing from, Doing to);
    void leave(uint32_t slot, Doing before);
    void leave_group(uint32_t slot);
    void let_go_of_thing(uint32_t slot);

    const Clock& clock_;
    Places& places_;
    Things& things_;
    People& people_;
    Groups& groups_;
};

} // namespace thorp
