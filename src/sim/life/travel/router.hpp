#pragma once

#include "base/jobs.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/route_queue.hpp"
#include "sim/life/travel/search_budget.hpp"
#include "sim/life/travel/spots.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Gives a way to those who wait for one: a trip where that will do, and otherwise a path.
class Router {
public:
    Router(const Clock& clock, Ground& ground, const Places& places, Jobs& jobs, People& people,
           const Groups& groups, Transitions& transitions, const Keys& keys, SearchBudget& budget,
           RouteQueue& route_queue, const Positions& positions, const Spots& spots,
           Journeys& journeys)
        : clock_(clock), ground_(ground), places_(places), jobs_(jobs), people_(people),
          groups_(groups), transitions_(transitions), keys_(keys), budget_(budget),
          route_queue_(route_queue), positions_(positions), spots_(spots), journeys_(journeys) {}

    /// Serves all who need no search, and then the rest, oldest first, as far as the budget allows.
    void serve(FunctionRef<void(uint32_t slot)> no_way);

    /// For a body that is held up: takes a way to the same goal on a terrain that knows of what is
    /// in the way. False if there is none. One that is no longer than `metres_left` is what they
    /// are already trying, and is not taken.
    bool take_detour(uint32_t slot, const Terrain& terrain, float metres_left);
    /// Whether a body could get to its goal on some other terrain.
    [[nodiscard]] bool has_way(uint32_t slot, const Terrain& terrain);

    /// Of walking from one place to another. It needs no search, and knows no lock. Negative if
    /// there is no way.
    [[nodiscard]] float metres_between(uint32_t from_place, uint32_t to_place);

private:
    /// A cache. It holds while its place is still there.
    struct PlaceMark {
        Position position{{}, 0, no_index};
        Waymark waymark;
    };

    void send_on_trips();
    /// `place` may be `no_index`, or lie elsewhere.
    [[nodiscard]] Waymark waymark_at(const Position& position, uint32_t place);
    void search_for(RouteQueue::Search search, FunctionRef<void(uint32_t slot)> no_way);
    /// Into `routes_`.
    void find_routes(std::span<const uint32_t> slots);
    [[nodiscard]] RouteRequest request_for(uint32_t slot) const;
    [[nodiscard]] Route find_now(const Terrain& terrain, const RouteRequest& request);
    [[nodiscard]] bool leads_into_trap(uint32_t slot, const Path& path);

    const Clock& clock_;
    Ground& ground_;
    const Places& places_;
    Jobs& jobs_;
    People& people_;
    const Groups& groups_;
    Transitions& transitions_;
    const Keys& keys_;
    SearchBudget& budget_;
    RouteQueue& route_queue_;
    const Positions& positions_;
    const Spots& spots_;
    Journeys& journeys_;
    Vector<PlaceMark> marks_; // By place.
    Vector<std::pair<Waymark, Waymark>> ends_;
    Vector<RouteRequest> requests_;
    Vector<Route> routes_;
};

} // namespace thorp
