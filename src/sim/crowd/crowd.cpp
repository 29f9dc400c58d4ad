#include "sim/crowd/crowd.hpp"

#include "base/instruments.hpp"
#include "base/random.hpp"
#include "sim/crowd/route_follower.hpp"
#include "sim/crowd/steering.hpp"
#include "sim/nav/route.hpp"

namespace thorp {
namespace {

constexpr uint32_t bodies_per_job = 256;
/// Bodies move every tick, but decide only this often, each at its own phase.
constexpr Time decision_interval = 100;
/// One that nobody attends to takes only one in so many of its turns.
constexpr uint32_t unattended_turns = 3;
constexpr int overlap_passes = 3;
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

Vec2 turned_towards(Vec2 facing, Vec2 target, float most_radians) {
    const float sine = cross(facing, target);
    const float turn = dot(facing, target) >= 0 ? sine : std::copysign(1.0F, sine);
    return direction_of(facing + left_of(facing) * (turn * std::min(1.0F, most_radians)), facing);
}

} // namespace

bool Crowd::add(const Newcomer& newcomer) {
    const uint32_t body = bodies_.add();
    bodies_.person[body] = newcomer.person;
    bodies_.at[body] = newcomer.position.at;
    bodies_.z[body] = newcomer.position.z;
    bodies_.zone[body] = newcomer.position.zone;
    RouteFollower follower(mesh_, bodies_, body);
    if (!follower.find_footing(rescue_reach_m)) {
        bodies_.remove(body);
        return false;
    }
    follower.stand_at(bodies_.at[body]);
    bodies_.facing[body] = bodies_.wanted_facing[body] = newcomer.facing;
    bodies_.radius[body] = newcomer.radius_m > 0 ? newcomer.radius_m : tuning_.radius_m;
    bodies_.avoids[body] = 1;
    bodies_.walk[body].posed_from = bodies_.at[body];
    bodies_.walk[body].speed_mps = newcomer.speed_mps;
    bodies_.walk[body].corner_berth_m =
        tuning_.corner_distance_m * Random(newcomer.luck, Purpose::gait).between(0.5F, 1.5F);
    index_body(body);
    if (newcomer.is_avatar) {
        bodies_.mover[body] = Mover::game;
        bodies_.metres_left[body] = never_yields;
    }
    return true;
}

bool Crowd::pose(uint32_t person, const Position& position, Vec2 facing, bool keep_on_floor) {
    const uint32_t body = body_of(person);
    const bool is_jump = distance(bodies_.at[body], position.at) > longest_stride_m;
    const std::optional<Footing> under = mesh_.locate(position, rescue_reach_m);
    if (!under) {
        return false;
    }
    if (bodies_.is_on_link(body)) {
        return true; // The link carries it.
    }
    if (keep_on_floor && !is_jump) {
        bodies_.at[body] = mesh_.nearest_in(bodies_.polygon[body], bodies_.at[body]);
        move_on_floor(body, position.at);
    } else {
        // One that steers has to be on the mesh.
        const Position& reached =
            keep_on_floor || bodies_.mover[body] != Mover::game ? under->position : position;
        bodies_.polygon[body] = under->polygon;
        bodies_.at[body] = reached.at;
        bodies_.z[body] = reached.z;
    }
    bodies_.facing[body] = facing;
    if (bodies_.mover[body] == Mover::game) {
        bodies_.wanted_facing[body] = facing;
    }
    if (is_jump) {
        ++bodies_.jumps[body];
        bodies_.walk[body].posed_from = bodies_.at[body];
        bodies_.velocity[body] = {};
    }
    return true;
}

bool Crowd::warp(uint32_t person, const Position& position) {
    const uint32_t body = body_of(person);
    const std::optional<Footing> under = mesh_.locate(position, rescue_reach_m);
    if (!under || position.zone != bodies_.zone[body]) {
        return false;
    }
    stand(person);
    bodies_.polygon[body] = under->polygon;
    bodies_.at[body] = bodies_.walk[body].aim = bodies_.walk[body].posed_from = under->position.at;
    bodies_.z[body] = under->position.z;
    bodies_.velocity[body] = bodies_.wanted[body] = {};
    ++bodies_.jumps[body];
    return true;
}

void Crowd::set_driven(uint32_t person, bool is_driven) {
    const uint32_t body = body_of(person);
    const uint8_t driven = is_driven ? 1 : 0;
    if (std::exchange(bodies_.is_driven[body], driven) != driven) {
        bodies_.walk[body].posed_from = bodies_.at[body];
    }
}

void Crowd::index_body(uint32_t body) {
    const uint32_t person = bodies_.person[body].slot;
    body_of_person_.resize(std::max<size_t>(body_of_person_.size(), person + 1), no_index);
    body_of_person_[person] = body;
}

void Crowd::remove(uint32_t person) {
    const uint32_t body = std::exchange(body_of_person_[person], no_index);
    bodies_.remove(body);
    if (body < bodies_.count()) {
        index_body(body);
    }
}

void Crowd::walk(uint32_t person, const Intent& intent) {
    const uint32_t body = body_of(person);
    stand(person);
    Walk& walk = bodies_.walk[body];
    walk.path = intent.path;
    walk.speed_mps = intent.speed_mps;
    walk.arrive_within_m = intent.arrive_within_m;
    walk.patience_s = intent.patience_s;
    walk.nearest_yet_m = far_away;
    walk.stalled_s = 0;

    const Vector<Waypoint>& points = intent.path->points;
    const uint32_t next = intent.progress.next;
    THORP_ASSERT(points[next].position.zone == bodies_.zone[body]);
    static_cast<void>(RouteFollower(mesh_, bodies_, body).make_for(next));
    bodies_.metres_left[body] = distance(bodies_.at[body], walk.aim) + walk.metres_beyond_aim;
    if (bodies_.is_on_link(body)) {
        const Position aboard = intent.path->position_at(intent.progress);
        bodies_.at[body] = aboard.at;
        bodies_.z[body] = aboard.z;
        walk.link_s =
            intent.progress.share * (points[next].link_seconds - points[next - 1].link_seconds);
    } else if (intent.in_stride) {
        bodies_.facing[body] = direction_of(walk.aim - bodies_.at[body], bodies_.facing[body]);
        bodies_.wanted_facing[body] = bodies_.facing[body];
        bodies_.velocity[body] = bodies_.wanted[body] = bodies_.facing[body] * walk.speed_mps;
    }
}

Position Crowd::landing_of(uint32_t person) const {
    const uint32_t body = body_of(person);
    const Walk& walk = bodies_.walk[body];
    const Waypoint& start = walk.path->points[walk.next - 1];
    const Waypoint& end = walk.path->points[walk.next];
    const bool is_past_half = 2 * walk.link_s > end.link_seconds - start.link_seconds;
    return is_past_half && end.position.zone == bodies_.zone[body] ? end.position : start.position;
}

void Crowd::stand(uint32_t person) {
    const uint32_t body = body_of(person);
    if (bodies_.is_on_link(body)) {
        const Position landing = landing_of(person);
        bodies_.at[body] = bodies_.walk[body].posed_from = landing.at;
        bodies_.z[body] = landing.z;
    }
    RouteFollower follower(mesh_, bodies_, body);
    if (bodies_.is_on_link(body) && follower.find_footing(max_zone_size_m)) {
        bodies_.mover[body] = Mover::itself;
        ++bodies_.jumps[body];
    }
    if (bodies_.walk[body].path != nullptr && !bodies_.is_on_link(body)) {
        follower.stand_at(bodies_.at[body]);
    }
    bodies_.guide[body] = {};
}

void Crowd::find_footing_in(std::span<const uint32_t> sorted_chunks, Vector<uint32_t>& stranded) {
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        if (!std::binary_search(sorted_chunks.begin(), sorted_chunks.end(),
                                bodies_.polygon[body].chunk())) {
            continue;
        }
        const Position before = bodies_.position(body);
        RouteFollower follower(mesh_, bodies_, body);
        if (!follower.find_footing(rescue_reach_m)) {
            stranded.push_back(bodies_.person[body].slot);
        } else if (bodies_.mover[body] != Mover::itself) {
            bodies_.at[body] = before.at;
            bodies_.z[body] = before.z;
        } else if (distance(before.at, bodies_.at[body]) > weld_m) {
            ++bodies_.jumps[body];
            if (bodies_.walk[body].path == nullptr) {
                follower.stand_at(bodies_.at[body]);
            }
        }
    }
}

std::span<const Report> Crowd::step(Time start, Time end, const Attention& attention) {
    const uint32_t count = bodies_.count();
    const float seconds = to_seconds(end - start);
    outcomes_.assign(count, std::nullopt);
    {
        const ProfileScope profile("crowd: move");
        jobs_.for_each(count, bodies_per_job, [&](uint32_t body) { advance(body, seconds); });
        grid_.build(bodies_);
    }
    undo_overlaps(seconds);
    const ProfileScope profile("crowd: decide");

    const auto phases = static_cast<uint32_t>(std::max<Time>(1, decision_interval / (end - start)));
    const auto tick = static_cast<uint32_t>(start / (end - start));
    jobs_.for_each((count + phases - 1) / phases, bodies_per_job, [&](uint32_t index) {
        const uint32_t body = index * phases + tick % phases;
        const uint32_t turns =
            body >= count || attention.covers(bodies_.position(body)) ? 1 : unattended_turns;
        if (body < count && (turns == 1 || (index + tick / phases) % turns == 0)) {
            decide(body, seconds * static_cast<float>(phases * turns));
        }
    });

    reports_.clear();
    for (uint32_t body = 0; body < count; ++body) {
        if (const std::optional<ReportKind> outcome = outcomes_[body]) {
            reports_.push_back({*outcome, bodies_.person[body].slot});
        }
    }
    return reports_;
}

void Crowd::advance(uint32_t body, float seconds) {
    Vec2& velocity = bodies_.velocity[body];
    if (bodies_.is_on_link(body)) {
        outcomes_[body] = RouteFollower(mesh_, bodies_, body).ride_link(seconds);
        bodies_.walk[body].posed_from = bodies_.at[body];
    } else if (bodies_.mover[body] == Mover::game || bodies_.is_driven[body] != 0) {
        const Vec2 moved =
            bodies_.at[body] - std::exchange(bodies_.walk[body].posed_from, bodies_.at[body]);
        velocity = mix(velocity, moved / seconds, seconds / (pose_smoothing_s + seconds));
        velocity = length_squared(velocity) < square(slowest_mps) ? Vec2{} : velocity;
    } else {
        velocity = mix(velocity, bodies_.wanted[body], seconds / (tuning_.relaxation_s + seconds));
        if (length_squared(velocity) < square(slowest_mps)) {
            velocity = {};
        } else {
            velocity += move_on_floor(body, bodies_.at[body] + velocity * seconds) / seconds;
        }
    }
    if (bodies_.is_driven[body] == 0) {
        bodies_.facing[body] = turned_towards(bodies_.facing[body], bodies_.wanted_facing[body],
                                              tuning_.turn_radians_per_s * seconds);
    }
    Head& head = bodies_.head[body];
    const float to_turn = head.wanted_turn - head.turn;
    head.turn = std::abs(to_turn) > settled_radians
                    ? head.turn + to_turn * (seconds / (head_lag_s + seconds))
                    : head.wanted_turn;
}

/// Returns how far the walls made it miss `to`.
Vec2 Crowd::move_on_floor(uint32_t body, Vec2 to) {
    Vec2 reached = to;
    PolygonRef& polygon = bodies_.polygon[body];
    if (mesh_.depth_in(polygon, to) < 0) {
        const Trace slid = mesh_.slide(polygon, bodies_.at[body], to);
        reached = slid.reached;
        polygon = slid.polygon;
    }
    bodies_.at[body] = reached;
    bodies_.z[body] = mesh_.polygon(polygon).plane.z_at(reached);
    return reached - to;
}

void Crowd::undo_overlaps(float seconds) {
    const ProfileScope profile("crowd: overlaps");
    const auto find_contact = [&](uint32_t body) {
        NeighbourGrid::Runs runs;
        const float reach_m = bodies_.radius[body] + grid_.widest_radius() + 2 * close_margin_m;
        contacts_[body] =
            kernels_.find_contact(grid_.around(body, bodies_.at[body], reach_m, runs));
    };
    const auto give_way = [&](uint32_t body) {
        if (const Vec2 push{contacts_[body].push_x, contacts_[body].push_y}; push != Vec2{}) {
            const Vec2 from = bodies_.at[body];
            move_on_floor(body, from + limit_length(push, longest_push_m));
            bodies_.velocity[body] = limit_length(
                bodies_.velocity[body] + (bodies_.at[body] - from) * (push_into_velocity / seconds),
                std::max(bodies_.walk[body].speed_mps, length(bodies_.wanted[body])));
            grid_.nudge(body, bodies_.at[body]);
        }
    };
    contacts_.resize(bodies_.count());
    jobs_.for_each(bodies_.count(), bodies_per_job, find_contact);
    close_bodies_.clear();
    touched_.resize(bodies_.count());
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        touched_[body] = Vec2{contacts_[body].push_x, contacts_[body].push_y} != Vec2{} ? 1 : 0;
        if (contacts_[body].is_close && bodies_.yields(body)) {
            close_bodies_.push_back(body);
        }
    }
    const uint32_t count = count_of(close_bodies_);
    for (int pass = 0; pass < overlap_passes; ++pass) {
        if (pass > 0) {
            jobs_.for_each(count, bodies_per_job,
                           [&](uint32_t index) { find_contact(close_bodies_[index]); });
        }
        jobs_.for_each(count, bodies_per_job,
                       [&](uint32_t index) { give_way(close_bodies_[index]); });
    }
}

void Crowd::decide(uint32_t body, float seconds) {
    if (bodies_.mover[body] != Mover::itself) {
        return;
    }
    const Walk& walk = bodies_.walk[body];
    if (walk.path != nullptr && !outcomes_[body]) {
        outcomes_[body] = RouteFollower(mesh_, bodies_, body).follow(seconds);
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

void Crowd::reset_caches() {
    body_of_person_.clear();
    grid_ = {};
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        const PolygonRef polygon = bodies_.polygon[body];
        require(body_of(bodies_.person[body].slot) == no_index && mesh_.has(polygon) &&
                    mesh_.grid.zone_of(polygon.chunk()) == bodies_.zone[body] &&
                    (!bodies_.is_on_link(body) || bodies_.walk[body].path != nullptr),
                "a body is out of place");
        index_body(body);
    }
}

} // namespace thorp
