#pragma once

#include "sim/life/control/arrivals.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/control/plans.hpp"
#include "sim/life/growth/growth.hpp"
#include "sim/life/growth/harbour.hpp"
#include "sim/life/growth/reviews.hpp"
#include "sim/life/routine/decisions.hpp"
#include "sim/life/routine/prefetcher.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/society/guards.hpp"
#include "sim/life/society/meetings.hpp"
#include "sim/life/society/news.hpp"
#include "sim/life/society/stirrings.hpp"
#include "sim/life/speech/annals.hpp"
#include "sim/life/speech/talks.hpp"
#include "sim/life/store/encounters.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/cut_off.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/route_queue.hpp"
#include "sim/life/travel/router.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/life/venues/usage.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// One grid line of life.
class Step {
public:
    Step(const Clock& clock, Things& things, People& people, const Groups& groups,
         const Encounters& encounters, Transitions& transitions, const RouteQueue& route_queue,
         Journeys& journeys, Router& router, CutOff& cut_off, Company& company, Usage& usage,
         const Prefetcher& prefetcher, Routine& routine, Decisions& decisions, Plans& plans,
         Orders& orders, Control& control, Arrivals& arrivals, Guards& guards, News& news,
         Meetings& meetings, Harbour& harbour, Growth& growth, Reviews& reviews,
         Stirrings& stirrings, Talks& talks, Annals& annals)
        : clock_(clock), things_(things), people_(people), groups_(groups), encounters_(encounters),
          transitions_(transitions), route_queue_(route_queue), journeys_(journeys),
          router_(router), cut_off_(cut_off), company_(company), usage_(usage),
          prefetcher_(prefetcher), routine_(routine), decisions_(decisions), plans_(plans),
          orders_(orders), control_(control), arrivals_(arrivals), guards_(guards), news_(news),
          meetings_(meetings), harbour_(harbour), growth_(growth), reviews_(reviews),
          stirrings_(stirrings), talks_(talks), annals_(annals) {}

    /// Runs the grid line that the clock stands on. It calls `follow_ground` when walls have
    /// changed.
    void run(FunctionRef<void()> follow_ground);
    /// Sends off those who wait for a route, as far as this grid line's budget allows.
    void serve_routes();
    /// A grid line before which `run` would do nothing. It may have passed.
    [[nodiscard]] Time quiet_until(Time from) const;

private:
    void follow_plans();
    void wake_the_due();
    void wake(uint32_t slot);
    void remind(uint32_t slot);
    void end_order_to_use(uint32_t slot, std::string_view failure);
    [[nodiscard]] bool is_due_to_choose(uint32_t slot) const;
    void list_those_who_choose();

    const Clock& clock_;
    Things& things_;
    People& people_;
    const Groups& groups_;
    const Encounters& encounters_;
    Transitions& transitions_;
    const RouteQueue& route_queue_;
    Journeys& journeys_;
    Router& router_;
    CutOff& cut_off_;
    Company& company_;
    Usage& usage_;
    const Prefetcher& prefetcher_;
    Routine& routine_;
    Decisions& decisions_;
    Plans& plans_;
    Orders& orders_;
    Control& control_;
    Arrivals& arrivals_;
    Guards& guards_;
    News& news_;
    Meetings& meetings_;
    Harbour& harbour_;
    Growth& growth_;
    Reviews& reviews_;
    Stirrings& stirrings_;
    Talks& talks_;
    Annals& annals_;
    Vector<uint32_t> due_;
    Vector<uint32_t> reminded_;
    Vector<uint32_t> choosing_;
};

} // namespace thorp
