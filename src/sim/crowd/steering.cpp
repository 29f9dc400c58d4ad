#include "sim/crowd/steering.hpp"

#include "base/prefetch.hpp"

namespace thorp {
namespace {

constexpr float most_sidestep_share = 0.8F; // Of the speed at which they are free to walk.
constexpr float most_hurry = 1.25F;         // To catch up with company.
/// Above this density, the drift away from oncoming people grows with its square.
constexpr float lanes_form_per_m2 = 0.6F;
/// Someone is in a press as their share of their own speed falls through the first of these, and
/// the density ahead rises through the second.
constexpr Range<float> pressed_pace{0.4F, 0.7F};
constexpr Range<float> pressed_per_m2{0.4F, 0.8F};
constexpr float pressing_on_s = 1;
constexpr float held_up_s = 1;
constexpr float standing_still_mps = 0.2F;
constexpr float making_way_reach_m = 1.6F;
constexpr float making_way_share = 0.8F; // Of their speed.
constexpr float lane_half_width_m = 0.55F;
constexpr float oncoming_cosine = -0.3F;
constexpr float wall_push_mps = 0.25F;
constexpr float off_spot_m = 0.08F;
constexpr float return_s = 1;
constexpr float return_share = 0.5F; // Of their speed.

/// From 0 at its low end to 1 at its high one.
constexpr float share_through(Range<float> range, float value) {
    return saturate((value - range.low) * (1 / (range.high - range.low)));
}

} // namespace

void Steering::when_walking(std::span<const uint32_t> walkers, std::span<Vec2> velocities) const {
    std::array<Wish, batch_size> wishes;
    for (size_t index = 0; index < walkers.size(); ++index) {
        wishes[index] = wish_of(walkers[index]);
    }
    std::array<LookAhead, batch_size> looks;
    std::array<Neighbours, batch_size> near;
    std::array<NeighbourGrid::Runs, batch_size> runs;
    uint32_t count = 0;
    for (size_t index = 0; index < walkers.size(); ++index) {
        if (const Wish& wish = wishes[index]; wish.looks_ahead) {
            const uint32_t body = walkers[index];
            const LookAhead& look = looks[count] = look_of(body, wish);
            near[count] = grid.around(body, bodies.at[body] + wish.heading * look.focus_m,
                                      look.field_m, runs[count]);
            ++count;
        }
    }
    std::array<SeenAhead, batch_size> seen;
    if (count > 0) {
        kernels.look_ahead(grid.sorted(), near.data(), looks.data(), count, seen.data());
    }
    const SeenAhead* next = seen.data();
    for (size_t index = 0; index < walkers.size(); ++index) {
        if (!bodies.has_leeway(walkers[index], tuning.wall_distance_m)) {
            prefetch_whole(bodies.room[walkers[index]]);
        }
        const Wish& wish = wishes[index];
        velocities[index] = wish.looks_ahead ? among_others(walkers[index], wish, *next++)
                                             : wish.heading * wish.speed_mps;
    }
    for (size_t index = 0; index < walkers.size(); ++index) {
        const uint32_t body = walkers[index];
        const float reach_m = std::min(tuning.wall_distance_m, bodies.metres_left[body] / 4);
        if (!wishes[index].makes_way && !bodies.has_leeway(body, reach_m)) {
            velocities[index] = clear_of_walls(body, velocities[index], reach_m);
        }
    }
}

inline Steering::Wish Steering::wish_of(uint32_t body) const {
    const Walk& walk = bodies.walk[body];
    const Vec2 heading = direction_of(walk.aim - bodies.at[body], bodies.facing[body]);
    const bool avoids = bodies.avoids[body] != 0;
    if (const std::optional<Vec2> away =
            avoids && walk.stalled_s > held_up_s ? making_way(body, heading) : std::nullopt) {
        return {
            .heading = *away, .speed_mps = walk.speed_mps * making_way_share, .makes_way = true};
    }
    const float free_speed = std::min(walk.speed_mps, bodies.metres_left[body] / braking_s);
    if (const Vec2 pull = bodies.guide[body].pull; pull != Vec2{}) {
        const Vec2 pulled = heading * free_speed + pull;
        return {direction_of(pulled, heading),
                std::min(length(pulled), walk.speed_mps * most_hurry), avoids};
    }
    return {heading, free_speed, avoids};
}

inline LookAhead Steering::look_of(uint32_t body, const Wish& wish) const {
    const Walk& walk = bodies.walk[body];
    // Whoever would be met only at or beyond the goal is no reason to turn.
    const float horizon_s =
        std::min(tuning.anticipation_s,
                 (bodies.metres_left[body] - 2 * bodies.radius[body]) / walk.speed_mps);
    const float focus_m = tuning.density_ahead_m;
    const float field_m =
        std::min(NeighbourGrid::max_reach_m,
                 std::max(focus_m, tuning.sight_m - focus_m) + 2 * walk.clearance_m);
    return {wish.heading.x,
            wish.heading.y,
            wish.speed_mps,
            horizon_s,
            focus_m,
            field_m,
            tuning.clearance_m,
            tuning.keep_right_m,
            std::copysign(tuning.lane_bias_m, tuning.keep_right_m)};
}

inline Vec2 Steering::among_others(uint32_t body, const Wish& wish, const SeenAhead& seen) const {
    const Walk& walk = bodies.walk[body];
    const Vec2 heading = wish.heading;
    const float share = tuning.speed_by_density.at(seen.people_per_m2);
    const float speed = std::min(wish.speed_mps, std::max(wish.speed_mps, walk.speed_mps) * share);
    const Vec2 drift = right_of(heading) *
                       (std::clamp(seen.oncoming_left, -1.0F, 1.0F) * tuning.oncoming_drift_mps *
                        std::max(1.0F, square(seen.people_per_m2 * (1 / lanes_form_per_m2))));
    // In a press, as before a door, there is no room to dodge, and to try holds everyone up.
    const float freedom =
        std::max(share_through(pressed_pace, dot(bodies.velocity[body], heading) / walk.speed_mps),
                 1 - share_through(pressed_per_m2, seen.people_per_m2));
    const Vec2 sidestep =
        limit_length(Vec2{seen.sidestep_x, seen.sidestep_y} * (tuning.sidestep * freedom) + drift,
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
    const Vec2 eased = velocity + away * ((towards + std::min(speed, wall_push_mps)) * nearness);
    // One who is held up edges along the wall with a will.
    return bodies.walk[body].stalled_s > 0 ? direction_of(eased) * speed
                                           : limit_length(eased, speed);
}

} // namespace thorp
