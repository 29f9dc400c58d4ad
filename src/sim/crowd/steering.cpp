#include "sim/crowd/steering.hpp"

namespace thorp {
namespace {

constexpr float most_sidestep_share = 0.8F; // Of the speed at which they are free to walk.
constexpr float most_hurry = 1.25F;         // To catch up with company.
/// Above this density, the drift away from oncoming people grows with its square.
constexpr float lanes_form_per_m2 = 0.6F;
constexpr float pressing_on_s = 1;
constexpr float held_up_s = 0.5F;
constexpr float standing_still_mps = 0.2F;
constexpr float making_way_reach_m = 1.2F;
constexpr float making_way_share = 0.5F; // Of their speed.
constexpr float lane_half_width_m = 0.55F;
constexpr float oncoming_cosine = -0.3F;
constexpr float wall_push_mps = 0.25F;
constexpr float off_spot_m = 0.08F;
constexpr float return_s = 1;
constexpr float return_share = 0.5F; // Of their speed.

} // namespace

Vec2 Steering::when_walking(uint32_t body) const {
    const Walk& walk = bodies.walk[body];
    Vec2 heading = direction_of(walk.aim - bodies.at[body], bodies.facing[body]);
    const bool avoids = bodies.avoids[body] != 0;
    if (const std::optional<Vec2> away =
            avoids && walk.stalled_s > held_up_s ? making_way(body, heading) : std::nullopt) {
        return *away * (walk.speed_mps * making_way_share);
    }
    const float left_m = bodies.metres_left[body];
    float free_speed = std::min(walk.speed_mps, left_m / braking_s);
    if (const Vec2 pull = bodies.guide[body].pull; pull != Vec2{}) {
        const Vec2 wish = heading * free_speed + pull;
        heading = direction_of(wish, heading);
        free_speed = std::min(length(wish), walk.speed_mps * most_hurry);
    }
    return clear_of_walls(body,
                          avoids ? among_others(body, heading, free_speed) : heading * free_speed,
                          std::min(tuning.wall_distance_m, left_m / 4));
}

Vec2 Steering::among_others(uint32_t body, Vec2 heading, float free_speed) const {
    const Walk& walk = bodies.walk[body];
    const Vec2 at = bodies.at[body];
    const float left_m = bodies.metres_left[body];

    // Whoever would be met only at or beyond the goal is no reason to turn.
    const float horizon_s =
        std::min(tuning.anticipation_s, (left_m - 2 * bodies.radius[body]) / walk.speed_mps);
    const float focus_m = tuning.density_ahead_m;
    const float field_m = std::max(focus_m, tuning.sight_m - focus_m);
    const LookAhead look{heading.x,
                         heading.y,
                         free_speed,
                         horizon_s,
                         focus_m,
                         field_m,
                         tuning.clearance_m,
                         tuning.keep_right_m,
                         std::copysign(tuning.lane_bias_m, tuning.keep_right_m)};
    NeighbourGrid::Runs runs;
    const SeenAhead seen = kernels.look_ahead(
        grid.sorted(), grid.around(body, at + heading * focus_m, field_m, runs), look);

    const float share = tuning.speed_by_density.at(seen.people_per_m2);
    const float speed = std::min(free_speed, std::max(free_speed, walk.speed_mps) * share);
    const Vec2 drift = right_of(heading) *
                       (std::clamp(seen.oncoming_left, -1.0F, 1.0F) * tuning.oncoming_drift_mps *
                        std::max(1.0F, square(seen.people_per_m2 / lanes_form_per_m2)));
    const Vec2 sidestep =
        limit_length(Vec2{seen.sidestep_x, seen.sidestep_y} * tuning.sidestep + drift,
                     speed * most_sidestep_share);
    // Whoever has got no nearer for a while stops dodging, and presses on.
    const float courtesy = saturate(2 - walk.stalled_s / pressing_on_s);
    return limit_length(heading * speed + sidestep * courtesy, speed);
}

/// Taking turns: someone held up steps back and aside for an oncomer who is nearer their goal. At a
/// door, whoever is through it is the nearer, and those behind them follow in a burst.
std::optional<Vec2> Steering::making_way(uint32_t body, Vec2 heading) const {
    const Vec2 at = bodies.at[body];
    const float mine = grid.metres_left(body);
    std::optional<Vec2> away;
    float nearest_m = far_away;
    grid.for_bodies_near(body, at, making_way_reach_m, [&](uint32_t other, float theirs) {
        const Vec2 their_way = bodies.facing[other];
        const Vec2 offset = at - bodies.at[other];
        const float aside = cross(their_way, offset);
        // A player or a sitter who stays put is something to go round, and not to wait for.
        const bool stays_put = theirs == never_yields &&
                               length_squared(bodies.velocity[other]) < square(standing_still_mps);
        const bool goes_first = !stays_put && (theirs < mine || (theirs == mine && other < body));
        if (goes_first && dot(their_way, heading) < oncoming_cosine && dot(offset, their_way) > 0 &&
            std::abs(aside) < lane_half_width_m && length(offset) < nearest_m) {
            nearest_m = length(offset);
            away = direction_of(their_way + left_of(their_way) * std::copysign(1.0F, aside));
        }
    });
    return away;
}

Vec2 Steering::when_standing(uint32_t body) const {
    if (bodies.guide[body].leads) {
        return bodies.guide[body].pull;
    }
    const Walk& walk = bodies.walk[body];
    const Vec2 back = walk.aim - bodies.at[body];
    if (length_squared(back) < square(off_spot_m)) {
        return {};
    }
    return limit_length(back / return_s, walk.speed_mps * return_share);
}

Vec2 Steering::clear_of_walls(uint32_t body, Vec2 velocity, float reach_m) const {
    const Vec2 at = bodies.at[body];
    if (bodies.room[body].holds(bodies.polygon[body], at, reach_m) ||
        mesh.depth_in(bodies.polygon[body], at) >= reach_m) {
        return velocity;
    }
    // Only the nearest counts, so that a wall in many pieces pushes no harder than a whole one.
    Vec2 away;
    float nearest_m = reach_m;
    mesh.for_walls_near(bodies.polygon[body], at, reach_m, [&](const Side& wall) {
        const Vec2 offset = at - nearest_on_segment(wall.start, wall.end, at);
        if (const float metres = length(offset); metres < nearest_m) {
            nearest_m = metres;
            away = metres > weld_m ? offset / metres : -wall.outwards;
        }
    });
    const float nearness = reach_m > 0 ? 1 - nearest_m / reach_m : 0;
    const float speed = length(velocity);
    const float towards = std::max(0.0F, -dot(velocity, away));
    return limit_length(velocity + away * ((towards + std::min(speed, wall_push_mps)) * nearness),
                        speed);
}

} // namespace thorp
