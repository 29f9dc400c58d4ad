#include "sim/crowd/route_follower.hpp"

#include "sim/content/level_source.hpp"
#include "sim/nav/clearance.hpp"

namespace thorp {
namespace {

/// A body checks that its way is clear this often, and `held_up_looks` times as often if it is not
/// getting on.
constexpr float look_interval_s = 1.5F;
constexpr float held_up_looks = 2.5F;
constexpr float look_reach_m = 5;
/// Within this of a corner, a body turns as soon as it sees past it.
constexpr float corner_reach_m = 1.5F;
constexpr float on_waypoint_m = 0.15F;
constexpr float at_link_m = 0.5F;
/// Only this near its goal does a body that gets no nearer settle for where it is.
constexpr float crowded_goal_m = 2.5F;
constexpr float progress_m = 0.1F;
constexpr float give_up_s = 180;

} // namespace

bool RouteFollower::is_open_towards(Vec2 point) const {
    const Vec2 at = bodies_.at[body_];
    const Vec2 to = at + limit_length(point - at, look_reach_m);
    return walk_.clearance_m > 0 ? Clearance(mesh_, bodies_.clearance_now(mesh_, body_))
                                       .walk(bodies_.footing(body_), to)
                                       .has_value()
                                 : mesh_.trace(bodies_.polygon[body_], at, to).wall == nullptr;
}

void RouteFollower::stand_at(Vec2 spot) {
    walk_.path = nullptr;
    walk_.aim = spot;
    bodies_.metres_left[body_] = far_away;
}

bool RouteFollower::find_footing(float reach_m) {
    const std::optional<Footing> footing = mesh_.locate(bodies_.position(body_), reach_m);
    if (footing) {
        bodies_.put(body_, *footing);
    }
    return footing.has_value();
}

std::optional<ReportKind> RouteFollower::make_for(uint32_t next) {
    const Vector<Waypoint>& points = walk_.path->points;
    walk_.next = next;
    if (points[next].position.zone != bodies_.zone[body_]) {
        stand_at(bodies_.at[body_]);
        return ReportKind::left_zone;
    }
    walk_.is_last_leg = next + 1 == points.size();
    walk_.is_detouring = false;
    walk_.metres_beyond_aim = points.back().metres - points[next].metres;
    walk_.link_s = 0;
    bodies_.mover[body_] = points[next].leg == Leg::link ? Mover::link : Mover::itself;
    const bool turns =
        !walk_.is_last_leg && points[next].leg != Leg::link && points[next + 1].leg != Leg::link;
    // A wide body's route keeps off the corners already.
    walk_.aim = turns && walk_.clearance_m == 0 && walk_.corner_berth_m > 0
                    ? wide_of_corner()
                    : points[next].position.at;
    return std::nullopt;
}

/// A route touches its corners. People keep off them, by up to half the room that there is.
Vec2 RouteFollower::wide_of_corner() const {
    const Position& corner = waypoint(walk_.next).position;
    const Vec2 in = direction_of(corner.at - waypoint(walk_.next - 1).position.at);
    const Vec2 out = direction_of(waypoint(walk_.next + 1).position.at - corner.at);
    const std::optional<Footing> footing = mesh_.locate(corner, weld_m);
    if (!footing) {
        return corner.at;
    }
    // The way beyond it may be narrower than the ground outside it, as at a door.
    const Vec2 outwards = cross(in, out) > 0 ? right_of(out) : left_of(out);
    const Trace onwards = mesh_.trace(footing->polygon, corner.at, corner.at + out * on_waypoint_m);
    const float room_m = mesh_.room_along({{onwards.reached}, onwards.polygon},
                                          outwards * (2 * walk_.corner_berth_m));
    const Vec2 outside = corner.at + direction_of(in - out) * room_m;
    return mix(corner.at, mesh_.trace(footing->polygon, corner.at, outside).reached, 0.5F);
}

bool RouteFollower::can_pass_corner(float to_corner_m) const {
    const Waypoint& corner = waypoint(walk_.next);
    const Waypoint& beyond = waypoint(walk_.next + 1);
    const Vec2 at = bodies_.at[body_];
    if (std::abs(bodies_.z[body_] - corner.position.z) > step_height_m + to_corner_m) {
        return false;
    }
    if (beyond.leg == Leg::link || to_corner_m < on_waypoint_m) {
        return to_corner_m < at_link_m + Clearance::longest_shift_m(walk_.clearance_m);
    }
    // Seeing past the corner is not enough if the way would still scrape it.
    const Vec2 onwards = direction_of(beyond.position.at - at);
    const Vec2 outwards = walk_.aim - corner.position.at;
    const bool is_clear_of_it =
        dot(corner.position.at - at, onwards) < 0 ||
        std::abs(cross(onwards, corner.position.at - at)) >= length(outwards) / 2;
    return is_clear_of_it && is_open_towards(beyond.position.at);
}

std::optional<ReportKind> RouteFollower::note_progress(float seconds) {
    bodies_.metres_left[body_] = distance(bodies_.at[body_], walk_.aim) + walk_.metres_beyond_aim;
    walk_.stalled_s += seconds;
    if (bodies_.metres_left[body_] < walk_.nearest_yet_m - progress_m) {
        walk_.nearest_yet_m = bodies_.metres_left[body_];
        walk_.stalled_s = 0;
    } else if (walk_.stalled_s > std::max(give_up_s, 2 * walk_.patience_s)) {
        stand_at(bodies_.at[body_]);
        return ReportKind::blocked;
    }
    return std::nullopt;
}

std::optional<ReportKind> RouteFollower::follow(float seconds) {
    if (const std::optional<ReportKind> report = note_progress(seconds)) {
        return report;
    }
    const float to_aim = distance(bodies_.at[body_], walk_.aim);
    if (walk_.is_detouring) {
        if (is_open_towards(waypoint(walk_.next).position.at)) {
            return make_for(walk_.next);
        }
    } else if (walk_.is_last_leg) {
        if (const std::optional<ReportKind> report = approach_goal(to_aim)) {
            return report;
        }
    } else if (to_aim < corner_reach_m && can_pass_corner(to_aim)) {
        return make_for(walk_.next + 1);
    }
    walk_.until_look_s -=
        walk_.stalled_s > seconds || walk_.is_detouring ? held_up_looks * seconds : seconds;
    return walk_.until_look_s <= 0 ? look_at_aim() : std::nullopt;
}

std::optional<ReportKind> RouteFollower::approach_goal(float to_goal_m) {
    if (to_goal_m > crowded_goal_m + walk_.clearance_m) {
        return std::nullopt;
    }

    const bool is_there = to_goal_m <= walk_.arrive_within_m;
    if ((!is_there && walk_.stalled_s < walk_.patience_s) || !is_open_towards(walk_.aim)) {
        return std::nullopt;
    }
    stand_at(is_there ? walk_.aim : bodies_.at[body_]);
    return ReportKind::arrived;
}

std::optional<ReportKind> RouteFollower::look_at_aim() {
    walk_.until_look_s = look_interval_s;
    const Vec2 at = bodies_.at[body_];
    const bool is_stuck_on_detour = walk_.is_detouring && distance(at, walk_.aim) < on_waypoint_m;
    if (!is_stuck_on_detour && is_open_towards(walk_.aim)) {
        return std::nullopt;
    }
    // Pushed behind something. Try the corner itself, then the leg, then where the leg began.
    const Vec2 start = waypoint(walk_.next - 1).position.at;
    const Vec2 end = waypoint(walk_.next).position.at;
    const Vec2 abreast = nearest_on_segment(start, end, at);
    for (const Vec2 way :
         {end, abreast + limit_length(end - abreast, corner_reach_m), abreast, start}) {
        if (distance(at, way) >= on_waypoint_m &&
            (way == end || distance(at, way) < look_reach_m) && is_open_towards(way)) {
            walk_.is_detouring = way != end;
            walk_.aim = way;
            walk_.metres_beyond_aim =
                distance(way, end) + walk_.path->points.back().metres - waypoint(walk_.next).metres;
            walk_.metres_beyond_aim = std::max(0.0F, walk_.metres_beyond_aim);
            return std::nullopt;
        }
    }
    return ReportKind::lost;
}

std::optional<ReportKind> RouteFollower::ride_link(float seconds) {
    const Waypoint& end = waypoint(walk_.next);
    const float left_s = end.link_seconds - waypoint(walk_.next - 1).link_seconds - walk_.link_s;
    const float share = left_s > seconds ? seconds / left_s : 1;
    walk_.link_s += seconds;
    bodies_.velocity[body_] =
        left_s > seconds ? (end.position.at - bodies_.at[body_]) / left_s : Vec2{};
    bodies_.at[body_] = mix(bodies_.at[body_], end.position.at, share);
    bodies_.z[body_] = mix(bodies_.z[body_], end.position.z, share);
    if (left_s > seconds) {
        return std::nullopt;
    }
    bodies_.mover[body_] = Mover::itself;
    if (!find_footing(max_zone_size_m) || walk_.is_last_leg) {
        stand_at(bodies_.at[body_]);
        return ReportKind::lost;
    }
    return make_for(walk_.next + 1).value_or(ReportKind::crossed_link);
}

} // namespace thorp
