// One tick of the crowd: bodies move, are pushed apart, and decide.
#include "base/instruments.hpp"
#include "sim/crowd/crowd.hpp"
#include "sim/crowd/route_follower.hpp"
#include "sim/crowd/steering.hpp"

#include <bit>

namespace thorp {
namespace {

constexpr uint32_t bodies_per_job = 512;
/// Bodies move every tick, but have a turn to decide only this often, each at its own phase.
constexpr Time turn_interval = 100;
/// One that nobody attends to decides so many times less often.
constexpr uint32_t unattended_turns = 3;
/// Nearer its goal than this, a body takes every turn.
constexpr float last_steps_m = 3;
constexpr float longest_push_m = 0.1F;
/// How much of a push carries over into velocity, so that others can see who is held up.
constexpr float push_into_velocity = 0.3F;
constexpr float slowest_mps = 0.002F; // Below this a body stops, and so costs less.
/// At a crawl people face where they want to go, and at speed where they are going.
constexpr float crawl_mps = 0.8F;
/// Someone pushed this far from where they stood stays where they are.
constexpr float give_up_spot_m = 2;
/// Poses come by frames and not by ticks, so an avatar's velocity is smoothed over this long.
constexpr float pose_smoothing_s = 0.08F;
constexpr float head_lag_s = 0.1F;
constexpr float settled_radians = 0.002F;

int doublings_in(float times) {
    return static_cast<int>(std::bit_width(static_cast<uint32_t>(times)));
}

/// Whether it walks on by itself, with far to go.
bool is_cruising(const Bodies& bodies, uint32_t body) {
    return bodies.metres_left[body] > last_steps_m && bodies.metres_left[body] < far_away &&
           bodies.guide[body].pull == Vec2{};
}

} // namespace

std::span<const Report> Crowd::step(Time start, Time end, const Attention& attention) {
    const uint32_t count = bodies_.count();
    const float seconds = to_seconds(end - start);
    outcomes_.assign(count, std::nullopt);
    {
        const ProfileScope profile("crowd: move");
        const Easing easing{seconds, seconds / (tuning_.relaxation_s + seconds),
                            std::min(1.0F, tuning_.turn_radians_per_s * seconds),
                            seconds / (head_lag_s + seconds)};
        jobs_.for_ranges(count, bodies_per_job,
                         [&](uint32_t begin, uint32_t past) { advance_rows(begin, past, easing); });
        grid_.build(bodies_, jobs_);
    }
    undo_overlaps(seconds);
    decide_in_turn(start, end, attention);

    reports_.clear();
    for (uint32_t body = 0; body < count; ++body) {
        if (const std::optional<ReportKind> outcome = outcomes_[body]) {
            reports_.push_back({*outcome, bodies_.person[body].slot});
        }
    }
    return reports_;
}

void Crowd::advance_rows(uint32_t begin, uint32_t end, const Easing& easing) {
    for (uint32_t body = begin; body < end; ++body) {
        advance(body, easing);
    }
    kernels_.turn({&bodies_.facing[begin].x, &bodies_.wanted_facing[begin].x,
                   &bodies_.is_driven[begin], end - begin, easing.facing_share});
}

inline void Crowd::advance(uint32_t body, const Easing& easing) {
    if (bodies_.mover[body] != Mover::itself || bodies_.is_driven[body] != 0) {
        follow_outside_mover(body, easing.seconds);
    } else {
        Vec2 velocity = mix(bodies_.velocity[body], bodies_.wanted[body], easing.velocity_share);
        if (length_squared(velocity) < square(slowest_mps)) {
            velocity = {};
        } else if (const Vec2 missed =
                       move_on_floor(body, bodies_.at[body] + velocity * easing.seconds);
                   missed != Vec2{}) {
            velocity += missed / easing.seconds;
        }
        bodies_.velocity[body] = velocity;
    }
    Head& head = bodies_.head[body];
    const float to_turn = head.wanted_turn - head.turn;
    head.turn = std::abs(to_turn) > settled_radians ? head.turn + to_turn * easing.head_share
                                                    : head.wanted_turn;
}

/// For a body that a link carries, or the game moves.
void Crowd::follow_outside_mover(uint32_t body, float seconds) {
    Vec2& posed_from = bodies_.walk[body].posed_from;
    if (bodies_.is_on_link(body)) {
        outcomes_[body] = RouteFollower(mesh_, bodies_, body).ride_link(seconds);
    } else {
        const Vec2 velocity = mix(bodies_.velocity[body], (bodies_.at[body] - posed_from) / seconds,
                                  seconds / (pose_smoothing_s + seconds));
        bodies_.velocity[body] = length_squared(velocity) < square(slowest_mps) ? Vec2{} : velocity;
    }
    posed_from = bodies_.at[body];
}

Vec2 Crowd::leave_room(uint32_t body, Vec2 to) {
    Vec2 reached = to;
    PolygonRef& polygon = bodies_.polygon[body];
    if (mesh_.depth_in(polygon, to) < 0) {
        const Trace slid = mesh_.slide(polygon, bodies_.at[body], to);
        reached = slid.reached;
        polygon = slid.polygon;
    }
    Room& room = bodies_.room[body];
    if (!room.is_round(polygon, reached)) {
        room = Room(mesh_, polygon, reached);
    }
    bodies_.at[body] = reached;
    bodies_.z[body] = room.z_at(reached);
    return reached - to;
}

void Crowd::undo_overlaps(float seconds) {
    const ProfileScope profile("crowd: overlaps");
    contacts_.find_close_pairs(bodies_.count());
    touched_.assign(bodies_.count(), 0);
    for (uint32_t pass = 0; pass < Contacts::pass_count; ++pass) {
        const std::span<const Contacts::Push> pushes = contacts_.find_pushes(pass);
        if (pushes.empty()) {
            break;
        }
        jobs_.for_each(count_of(pushes), bodies_per_job,
                       [&](uint32_t index) { give_way(pushes[index], seconds); });
    }
}

void Crowd::give_way(const Contacts::Push& push, float seconds) {
    const uint32_t body = push.body;
    touched_[body] = 1;
    if (!bodies_.yields(body)) {
        return;
    }
    const Vec2 from = bodies_.at[body];
    move_on_floor(body, from + limit_length(push.by, longest_push_m));
    bodies_.velocity[body] = limit_length(
        bodies_.velocity[body] + (bodies_.at[body] - from) * (push_into_velocity / seconds),
        std::max(bodies_.walk[body].speed_mps, length(bodies_.wanted[body])));
    grid_.nudge(body, bodies_.at[body]);
}

void Crowd::decide_in_turn(Time start, Time end, const Attention& attention) {
    const ProfileScope profile("crowd: decide");
    const Time tick_length = end - start;
    const auto phases = static_cast<uint32_t>(std::max<Time>(1, turn_interval / tick_length));
    const Time turn_length = tick_length * phases;
    const auto cruising_turns =
        static_cast<uint32_t>(std::max<Time>(1, from_seconds(tuning_.cruising_s) / turn_length));
    const auto phase = static_cast<uint32_t>(start / tick_length % phases);
    const auto turn = static_cast<uint32_t>(start / turn_length);
    const uint32_t count = (bodies_.count() + phases - 1 - phase) / phases;
    jobs_.for_each(count, bodies_per_job, [&](uint32_t index) {
        const uint32_t body = index * phases + phase;
        const uint32_t turns = (is_cruising(bodies_, body) ? cruising_turns : 1) *
                               (attention.covers(bodies_.position(body)) ? 1 : unattended_turns);
        if ((index + turn) % turns == 0) {
            decide(body, to_seconds(turn_length * turns));
        }
    });
}

void Crowd::decide(uint32_t body, float seconds) {
    if (bodies_.mover[body] != Mover::itself) {
        return;
    }
    const Walk& walk = bodies_.walk[body];
    if (walk.path != nullptr && !outcomes_[body]) {
        const float stalled_s = walk.stalled_s;
        outcomes_[body] = RouteFollower(mesh_, bodies_, body).follow(seconds);
        if (!outcomes_[body] && walk.stalled_s >= tuning_.held_up_s &&
            doublings_in(walk.stalled_s / tuning_.held_up_s) >
                doublings_in(stalled_s / tuning_.held_up_s)) {
            outcomes_[body] = ReportKind::held_up;
        }
    }
    if (walk.path == nullptr &&
        length_squared(walk.aim - bodies_.at[body]) > square(give_up_spot_m)) {
        RouteFollower(mesh_, bodies_, body).stand_at(bodies_.at[body]);
    }
    const Steering steering{tuning_, mesh_, bodies_, grid_, kernels_};
    if (walk.path == nullptr) {
        bodies_.wanted[body] = steering.when_standing(body);
        return;
    }
    bodies_.wanted[body] = steering.when_walking(body);
    const Vec2 heading = direction_of(direction_of(walk.aim - bodies_.at[body]) * walk.speed_mps +
                                      bodies_.guide[body].pull);
    bodies_.wanted_facing[body] =
        direction_of(bodies_.velocity[body] + heading * crawl_mps, bodies_.facing[body]);
}

} // namespace thorp
