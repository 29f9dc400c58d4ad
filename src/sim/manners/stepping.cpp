#include "sim/manners/stepping.hpp"

namespace thorp {
namespace {

/// People put up with being this far off their spot, but once they step, they go all the way.
constexpr float start_stepping_m = 0.13F;
constexpr float stop_stepping_m = 0.05F;
constexpr float stepping_s = 0.55F;
constexpr float stepping_mps = 0.9F;
constexpr float turns_to_walk_m = 0.9F;
constexpr float needs_route_m = 3;
constexpr float needs_route_cells = 5;
constexpr Time strays_after = 1500;

} // namespace

void settle_on(const MannersMoment& moment, uint32_t body, Vec2 spot, Vec2 facing) {
    Bodies& bodies = moment.bodies;
    if (bodies.stands(body)) {
        bodies.guide[body] = {limit_length((spot - bodies.at[body]) / stepping_s, stepping_mps),
                              true};
        bodies.walk[body].aim = bodies.at[body];
        bodies.wanted_facing[body] = facing;
    }
}

std::optional<Report> step_to(const MannersMoment& moment, uint32_t body, Vec2 spot, Vec2 facing) {
    Bodies& bodies = moment.bodies;
    Manner& manner = moment.manners[body];
    if (!bodies.stands(body) || moment.now < manner.gives_way_until) {
        return std::nullopt;
    }
    const Vec2 offset = spot - bodies.at[body];
    const float metres = length(offset);
    float near_m = needs_route_m + bodies.walk[body].clearance_m;
    if (moment.is_on_tiles()) {
        bodies.walk[body].aim = spot;
        bodies.wanted_facing[body] = facing;
        near_m = needs_route_cells * moment.crowd.tiling().cell_m(bodies.zone[body]);
    } else {
        manner.stance.is_stepping =
            metres > (manner.stance.is_stepping ? stop_stepping_m : start_stepping_m);
        bodies.guide[body] = {
            manner.stance.is_stepping ? limit_length(offset / stepping_s, stepping_mps) : Vec2{},
            true};
        bodies.walk[body].aim = bodies.at[body];
        bodies.wanted_facing[body] = metres > turns_to_walk_m ? offset / metres : facing;
    }

    const Position& pitch = manner.role.spot;
    const bool is_lost = metres > near_m || std::abs(bodies.z[body] - pitch.z) > same_storey_m ||
                         bodies.zone[body] != pitch.zone ||
                         (metres > turns_to_walk_m && !moment.can_walk_to(body, spot));
    if (has_lasted(is_lost, strays_after, moment.now, manner.away_since)) {
        return Report{ReportKind::strayed, moment.person(body)};
    }
    return std::nullopt;
}

} // namespace thorp
