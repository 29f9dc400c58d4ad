// One tick of the crowd: bodies move, are pushed apart, and decide.
#include "base/instruments.hpp"
#include "base/prefetch.hpp"
#include "sim/crowd/crowd.hpp"
#include "sim/crowd/route_follower.hpp"
#include "sim/crowd/steering.hpp"
#include "sim/crowd/tile_walker.hpp"
#include "sim/nav/clearance.hpp"

#include <bit>

namespace thorp {
namespace {

constexpr uint32_t bodies_per_job = max_rows_per_call;
/// Bodies move every tick, but have a turn to decide only this often, each at its own phase.
constexpr Time turn_interval = 100;
/// One that nobody attends to decides so many times less often.
constexpr uint32_t unattended_turns = 3;
/// Nearer its goal than this, a body takes every turn.
constexpr float last_steps_m = 3;
/// So does one that is slower than this, since it is likely to be among others or at a door.
constexpr float slowest_cruise_mps = 0.6F;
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
           bodies.guide[body].pull == Vec2{} &&
           length_squared(bodies.velocity[body]) > square(slowest_cruise_mps);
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
        if (tiling_.is_on()) {
            walk_on_tiles(seconds);
        }
        grid_.build(bodies_, jobs_);
    }
    undo_overlaps(seconds);
    decide_in_turn(start, end, attention);

    reports_.clear();
    reports_.reserve(outcomes_.capacity());
    for (uint32_t body = 0; body < count; ++body) {
        if (const std::optional<ReportKind> outcome = outcomes_[body]) {
            reports_.push_back({*outcome, bodies_.person[body].slot});
        }
    }
    return reports_;
}

void Crowd::advance_rows(uint32_t begin, uint32_t end, const Easing& easing) {
    static_assert(static_cast<uint8_t>(Mover::itself) == 0);
    std::array<uint32_t, bodies_per_job> rest;
    // On tiles, no body is narrow enough to glide.
    const Gliding gliding{&bodies_.at[begin].x,
                          &bodies_.velocity[begin].x,
                          &bodies_.wanted[begin].x,
                          &bodies_.head[begin].turn,
                          &bodies_.leeway_centre[begin].x,
                          &bodies_.leeway_m[begin],
                          &bodies_.leeway_polygon[begin].bits,
                          &bodies_.polygon[begin].bits,
                          &bodies_.radius[begin],
                          reinterpret_cast<const uint8_t*>(&bodies_.mover[begin]),
                          &bodies_.is_driven[begin],
                          end - begin,
                          easing.seconds,
                          easing.velocity_share,
                          slowest_mps,
                          easing.head_share,
                          settled_radians,
                          tiling_.is_on() ? -1 : tuning_.radius_m};
    const std::span left_over = std::span(rest).first(kernels_.glide(gliding, rest.data()));
    for (const uint32_t row : left_over) {
        prefetch_whole(bodies_.room[begin + row]);
    }
    for (const uint32_t row : left_over) {
        advance(begin + row, easing);
    }
    if (!tiling_.is_on()) {
        kernels_.turn({&bodies_.facing[begin].x, &bodies_.wanted_facing[begin].x,
                       &bodies_.is_driven[begin], end - begin, easing.facing_share});
    }
}

inline void Crowd::advance(uint32_t body, const Easing& easing) {
    if (bodies_.mover[body] != Mover::itself || bodies_.is_driven[body] != 0) {
        follow_outside_mover(body, easing.seconds);
        return;
    }
    if (tiling_.is_on()) {
        return;
    }
    Vec2 velocity = mix(bodies_.velocity[body], bodies_.wanted[body], easing.velocity_share);
    if (length_squared(velocity) < square(slowest_mps)) {
        bodies_.velocity[body] = {};
        return;
    }
    if (const Vec2 missed = move_on_floor(body, bodies_.at[body] + velocity * easing.seconds);
        missed != Vec2{}) {
        velocity += missed / easing.seconds;
    }
    bodies_.velocity[body] = velocity;
    if (bodies_.radius[body] <= tuning_.radius_m) {
        bodies_.take_leeway(body);
    }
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

Vec2 Crowd::move_wide(uint32_t body, Vec2 to) {
    bodies_.put(body,
                Clearance(mesh_, bodies_.walk[body].clearance_m).slide(bodies_.footing(body), to));
    return bodies_.at[body] - to;
}

/// On one thread, since whoever comes first in the rows has the first choice of cells.
void Crowd::walk_on_tiles(float seconds) {
    claims_.list();
    const TileScene scene{mesh_, tiling_, claims_, bodies_};
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        if (is_on_tiles(body) && !outcomes_[body]) {
            const float stalled_s = bodies_.walk[body].stalled_s;
            outcomes_[body] = TileWalker(scene, claims_, body).run(seconds);
            note_if_held_up(body, stalled_s);
        }
    }
}

void Crowd::note_if_held_up(uint32_t body, float was_stalled_s) {
    const float stalled_s = bodies_.walk[body].stalled_s;
    if (!outcomes_[body] && stalled_s >= tuning_.held_up_s &&
        doublings_in(stalled_s / tuning_.held_up_s) >
            doublings_in(was_stalled_s / tuning_.held_up_s)) {
        outcomes_[body] = ReportKind::held_up;
    }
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
    if (!bodies_.yields(body) || tiling_.is_on()) {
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
    jobs_.for_ranges(count, bodies_per_job, [&](uint32_t begin, uint32_t past) {
        std::array<Turn, bodies_per_job> due;
        size_t due_count = 0;
        uint32_t cruising_turn = (begin + turn) % cruising_turns;
        for (uint32_t index = begin; index < past; ++index) {
            const uint32_t body = index * phases + phase;
            const bool cruises = is_cruising(bodies_, body);
            uint32_t turns = cruises ? cruising_turns : 1;
            bool is_due = !cruises || cruising_turn == 0;
            if (!attention.covers(bodies_.position(body))) {
                turns *= unattended_turns;
                is_due = (index + turn) % turns == 0;
            }
            due[due_count] = {body, to_seconds(turn_length * turns)};
            due_count += is_due ? 1 : 0;
            cruising_turn = cruising_turn + 1 < cruising_turns ? cruising_turn + 1 : 0;
        }
        for (size_t first = 0; first < due_count; first += Steering::batch_size) {
            decide(
                std::span(due).subspan(first, std::min(Steering::batch_size, due_count - first)));
        }
    });
}

void Crowd::decide(std::span<const Turn> turns) {
    for (const Turn& turn : turns) {
        prefetch_whole(bodies_.walk[turn.body]);
    }
    const Steering steering{tuning_, mesh_, bodies_, grid_, kernels_};
    std::array<uint32_t, Steering::batch_size> walking;
    size_t count = 0;
    for (const auto [body, seconds] : turns) {
        if (bodies_.mover[body] != Mover::itself || is_on_tiles(body)) {
            continue;
        }
        follow_route(body, seconds);
        if (bodies_.walk[body].path != nullptr) {
            walking[count++] = body;
        } else {
            bodies_.wanted[body] = steering.when_standing(body);
        }
    }
    std::array<Vec2, Steering::batch_size> wanted;
    steering.when_walking(std::span(walking).first(count), wanted);
    for (size_t index = 0; index < count; ++index) {
        const uint32_t body = walking[index];
        const Walk& walk = bodies_.walk[body];
        const Vec2 pull = bodies_.guide[body].pull;
        const Vec2 way = direction_of(walk.aim - bodies_.at[body]);
        const Vec2 heading = pull == Vec2{} ? way : direction_of(way * walk.speed_mps + pull);
        bodies_.wanted[body] = wanted[index];
        bodies_.wanted_facing[body] =
            direction_of(bodies_.velocity[body] + heading * crawl_mps, bodies_.facing[body]);
    }
}

void Crowd::follow_route(uint32_t body, float seconds) {
    const Walk& walk = bodies_.walk[body];
    if (walk.path != nullptr && !outcomes_[body]) {
        const float stalled_s = walk.stalled_s;
        outcomes_[body] = RouteFollower(mesh_, bodies_, body).follow(seconds);
        note_if_held_up(body, stalled_s);
    }
    if (walk.path == nullptr &&
        length_squared(walk.aim - bodies_.at[body]) > square(give_up_spot_m)) {
        RouteFollower(mesh_, bodies_, body).stand_at(bodies_.at[body]);
    }
}

} // namespace thorp
