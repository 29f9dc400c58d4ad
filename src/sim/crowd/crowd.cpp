#include "sim/crowd/crowd.hpp"

#include "base/random.hpp"
#include "sim/crowd/route_follower.hpp"
#include "sim/nav/clearance.hpp"
#include "sim/nav/route.hpp"

namespace thorp {
namespace {

constexpr Time tidying_interval = 4000;
/// So few fit in the cache in any order.
constexpr uint32_t fewest_to_tidy = 512;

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
    index_body(body);
    set_radius(newcomer.person.slot, newcomer.radius_m);
    bodies_.mover[body] = newcomer.is_avatar ? Mover::game : Mover::itself;
    bodies_.facing[body] = bodies_.wanted_facing[body] = newcomer.facing;
    settle(body);
    follower.stand_at(bodies_.at[body]);
    bodies_.avoids[body] = 1;
    bodies_.walk[body].posed_from = bodies_.at[body];
    bodies_.walk[body].speed_mps = newcomer.speed_mps;
    bodies_.walk[body].corner_berth_m =
        tiling_.is_on() ? 0
                        : tuning_.corner_distance_m *
                              Random(newcomer.random_seed, Purpose::gait).between(0.5F, 1.5F);
    if (newcomer.is_avatar) {
        bodies_.metres_left[body] = never_yields;
    }
    return true;
}

void Crowd::settle(uint32_t body) {
    Walk& walk = bodies_.walk[body];
    walk.is_stepping = false;
    const Footing here = bodies_.footing(body);
    if (is_on_tiles(body)) {
        bodies_.put(body, tiling_.nearest_middle(mesh_, here).value_or(here));
        bodies_.facing[body] = bodies_.wanted_facing[body] =
            tiling_.squared_up(bodies_.facing[body]);
    } else if (walk.clearance_m > 0 && bodies_.mover[body] == Mover::itself) {
        bodies_.put(body, Clearance(mesh_, walk.clearance_m).fit(here).value_or(here));
    }
}

void Crowd::set_radius(uint32_t person, float radius_m) {
    const uint32_t body = body_of(person);
    bodies_.radius[body] = radius_m;
    bodies_.walk[body].clearance_m = std::max(0.0F, radius_m - tuning_.radius_m);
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
    bodies_.put(body, *under);
    settle(body);
    bodies_.walk[body].aim = bodies_.walk[body].posed_from = bodies_.at[body];
    bodies_.velocity[body] = bodies_.wanted[body] = {};
    ++bodies_.jumps[body];
    return true;
}

void Crowd::set_driven(uint32_t person, bool is_driven) {
    const uint32_t body = body_of(person);
    const uint8_t driven = is_driven ? 1 : 0;
    if (std::exchange(bodies_.is_driven[body], driven) != driven) {
        bodies_.walk[body].is_stepping = false;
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
        walk.is_stepping = false;
        const Position aboard = intent.path->position_at(intent.progress);
        bodies_.at[body] = aboard.at;
        bodies_.z[body] = aboard.z;
        walk.link_s =
            intent.progress.share * (points[next].link_seconds - points[next - 1].link_seconds);
    } else if (intent.in_stride) {
        const Vec2 way = direction_of(walk.aim - bodies_.at[body], bodies_.facing[body]);
        bodies_.facing[body] = is_on_tiles(body) ? tiling_.squared_up(way) : way;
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
    if (const Walk& walk = bodies_.walk[body]; walk.path != nullptr && !bodies_.is_on_link(body)) {
        follower.stand_at(walk.is_stepping ? walk.step_to : bodies_.at[body]);
    }
    bodies_.guide[body] = {};
}

void Crowd::find_footing_in(std::span<const uint32_t> sorted_chunks, Vector<uint32_t>& stranded) {
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        if (!std::binary_search(sorted_chunks.begin(), sorted_chunks.end(),
                                bodies_.polygon[body].chunk())) {
            continue;
        }
        bodies_.forget_room(body);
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

void Crowd::keep_rows_tidy(Time now, FunctionRef<void(uint32_t, uint32_t)> swapped) {
    const uint32_t count = bodies_.count();
    if (count < fewest_to_tidy) {
        return;
    }
    tidy_order_.resize(count);
    if (now % tidying_interval != 0) {
        return;
    }
    for (uint32_t body = 0; body < count; ++body) {
        tidy_order_[body] = uint64_t{bodies_.polygon[body].bits} << 32U | body;
    }
    std::sort(tidy_order_.begin(), tidy_order_.end());
    // The low half of each entry is now the row to fetch. Each cycle of those is followed round.
    for (uint32_t first = 0; first < count; ++first) {
        uint32_t row = first;
        const auto source = [&] {
            return static_cast<uint32_t>(std::exchange(tidy_order_[row], row));
        };
        for (uint32_t from = source(); from != first; from = source()) {
            bodies_.swap_rows(row, from);
            swapped(row, from);
            row = from;
        }
        body_of_person_[bodies_.person[first].slot] = first;
    }
}

void Crowd::reset_caches() {

    body_of_person_.clear();
    grid_ = {};
    for (uint32_t body = 0; body < bodies_.count(); ++body) {
        const PolygonRef polygon = bodies_.polygon[body];
        require(body_of(bodies_.person[body].slot) == no_index && mesh_.has(polygon) &&
                    mesh_.grid.zone_of(polygon.chunk()) == bodies_.zone[body] &&
                    ((bodies_.stands(body) && !bodies_.is_on_link(body)) ||
                     bodies_.walk[body].path != nullptr),
                "a body is out of place");
        bodies_.forget_room(body);
        index_body(body);
    }
}

} // namespace thorp
