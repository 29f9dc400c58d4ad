#pragma once

#include "sim/nav/gate_search.hpp"
#include "sim/nav/path.hpp"

namespace thorp {

/// How far someone is moved to get them out of an obstacle that was put on top of them.
constexpr float rescue_reach_m = 64;

struct RouteRequest {
    Position from;
    Position to;
    bool exact = false; ///< Straight legs wherever the mesh is awake, instead of coarse ones.

    Traveller traveller{};
};

struct Route {
    Shared<Path> path; ///< Null if there is no way.
    SearchCost cost;
    float missed_m = 0; ///< From the goal to the floor, as when an obstacle covers it.
};

/// A pure function of its arguments.
[[nodiscard]] Route find_route(const Terrain& terrain, const RouteRequest& request);

/// Likewise, for a caller who has anchored the request's ends.
[[nodiscard]] Route find_route(const Terrain& terrain, const RouteRequest& request,
                               const Anchor& from, const Anchor& to);

/// Where someone truly is. On a coarse leg that takes a short search, if the zone is awake.
[[nodiscard]] Position position_on_floor(const Terrain& terrain, const Path& path,
                                         Progress progress);

} // namespace thorp
