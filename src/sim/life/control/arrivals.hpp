#pragma once

#include "sim/life/control/control.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/routine/departures.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/life/venues/usage.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// What comes of a journey's end, whether an alarm or a body tells of it.
class Arrivals {
public:
    Arrivals(const Clock& clock, People& people, Groups& groups, Transitions& transitions,
             Journeys& journeys, Company& company, Usage& usage, Routine& routine,
             Departures& departures, Orders& orders, Control& control)
        : clock_(clock), people_(people), groups_(groups), transitions_(transitions),
          journeys_(journeys), company_(company), usage_(usage), routine_(routine),
          departures_(departures), orders_(orders), control_(control) {}

    void arrive(uint32_t slot);
    /// The party has arrived, or as good as.
    void end_party(uint32_t group);
    void give_up_journey(uint32_t slot, std::string_view reason);

private:
    void reach_company(uint32_t slot);
    void reach_goal(uint32_t slot);
    [[nodiscard]] bool is_going_on(uint32_t slot) const;

    const Clock& clock_;
    People& people_;
    Groups& groups_;
    Transitions& transitions_;
    Journeys& journeys_;
    Company& company_;
    Usage& usage_;
    Routine& routine_;
    Departures& departures_;
    Orders& orders_;
    Control& control_;
};

} // namespace thorp
