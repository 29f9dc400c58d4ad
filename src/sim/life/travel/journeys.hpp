#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/route_queue.hpp"
#include "sim/life/travel/spots.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/reports.hpp"

namespace thorp {

/// Gets people from here to there, at any level of detail. An arrival has one authority: the body
/// if there is one, and otherwise the person's alarm.
class Journeys {
public:
    Journeys(const Content& content, const Clock& clock, const Ground& ground,
             const BodyPositions& bodies, People& people, Transitions& transitions,
             RouteQueue& route_queue, const Positions& positions, const Spots& spots)
        : content_(content), clock_(clock), ground_(ground), bodies_(bodies), people_(people),
          transitions_(transitions), route_queue_(route_queue), positions_(positions),
          spots_(spots) {}

    /// Asks for a route to `goal` from wherever they have got to.
    void set_off(uint32_t slot, Errand errand, const Position& goal);
    /// Asks for a new route to the same goal.
    void replan(uint32_t slot);
    /// These two send someone on their way.
    void depart(uint32_t slot, Shared<Path> path, bool exact);
    void depart_on_trip(uint32_t slot, float metres, float doubt_m);
    /// Puts someone on another's journey. Both must be travelling, abstract and near each other.
    void fall_in(uint32_t slot, uint32_t leader);

    /// Ends any journey where they are.
    void stop(uint32_t slot);
    /// Ends a journey at its goal.
    void arrive(uint32_t slot);
    /// Handles the alarm of someone who travels. True if they have arrived.
    [[nodiscard]] bool wake(uint32_t slot);

    /// For a body that is held up: it passes through others for a moment.
    void step_over(uint32_t slot);
    [[nodiscard]] static bool is_stepping_over(const Person& person) {
        return person.detail == Detail::embodied && person.doing == Doing::travelling &&
               person.wake_at != never;
    }

    /// Sends everyone whose remaining way passes through the box to find another, and moves those
    /// who stand in it out. Coarse ways go on past a slight obstacle.
    void avoid(uint32_t zone, const Box& blocked, bool is_slight = false);
    /// For a zone that has woken: while it slept, where people stood was taken on trust.
    void find_floor_in(uint32_t zone);

    /// Moves someone between levels, keeping their journey. To take a body away, use `disembody`.
    void set_detail(uint32_t slot, Detail detail);
    /// Hands the journey back to the alarm. `next` is the waypoint that the body was making for.
    void disembody(uint32_t slot, const Position& position, float facing, uint32_t next);

private:
    /// For a way that is not exact, and so cuts across the tiles that they would walk by.
    [[nodiscard]] float pace_as_the_crow_flies(const Journey& journey) const;
    void come_to_rest(uint32_t slot, const Position& position);
    void set_alarm(uint32_t slot);
    [[nodiscard]] bool will_cross(uint32_t slot, uint32_t zone, const Box& box,
                                  bool is_slight) const;
    void step_aside(uint32_t slot, const Box& blocked);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const BodyPositions& bodies_;
    People& people_;
    Transitions& transitions_;
    RouteQueue& route_queue_;
    const Positions& positions_;
    const Spots& spots_;
};

} // namespace thorp
