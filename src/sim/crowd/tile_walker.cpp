#include "sim/crowd/tile_walker.hpp"

#include "sim/crowd/kernels.hpp"

namespace thorp {
namespace {

/// Nobody keeps behind someone whose speed is less than this share of their own.
constexpr float slowest_followed_share = 0.6F;
/// Those who cannot pass each other stand so long before they change places.
constexpr float pause_before_swap_s = 0.3F;
/// Whoever has waited so long behind someone who waits too looks for a way round.
constexpr float pause_before_detour_s = 0.8F;
constexpr float shuffling_share = 0.75F; // Of their speed, for a step to where they are to stand.
constexpr int most_steps_per_tick = 8;
constexpr int longest_ring = 16;

/// The step that a body's way takes from its cell, or `no_index` if it is not on that.
uint32_t step_along(const TileScene& scene, uint32_t body, const WayAhead& way) {
    const Point own = scene.cell_of(body);
    return way.cells.size() > 1 && way.cells[0].cell == own
               ? scene.tiling.step_towards(Tiling::as_vector(way.cells[1].cell - own))
               : no_index;
}

/// Who is in the way of a body that waits on its route, or `no_index`.
uint32_t awaited_by(const TileScene& scene, uint32_t body) {
    const Bodies& bodies = scene.bodies;
    if (bodies.stands(body) || !bodies.yields(body) || bodies.walk[body].is_stepping) {
        return no_index;
    }
    const uint32_t step = step_along(scene, body, way_ahead_of(scene, body));
    return step != no_index ? blocker_of_step(scene, body, scene.cell_of(body), step) : no_index;
}

} // namespace

std::optional<ReportKind> TileWalker::run(float seconds) {
    bodies_.velocity[body_] = {};
    std::optional<ReportKind> report;
    if (walk_.path == nullptr && bodies_.guide[body_].leads) { // Onto a seat.
        walk_.is_stepping = false;
        const Vec2 pull = bodies_.guide[body_].pull;
        move_towards(bodies_.at[body_] + pull * seconds, far_away, seconds);
        bodies_.facing[body_] = bodies_.wanted_facing[body_];
        bodies_.wanted[body_] = bodies_.velocity[body_] = pull;
        return report;
    }
    float left_s = seconds;
    for (int step = 0; step < most_steps_per_tick && left_s > 0 && !report &&
                       bodies_.mover[body_] == Mover::itself;
         ++step) {
        if (walk_.is_stepping) {
            left_s = move_towards(walk_.step_to, walk_.step_mps, left_s);
            walk_.is_stepping = bodies_.at[body_] != walk_.step_to && !is_walled_in_;
        } else if (is_off_tiles()) {
            left_s = move_towards(walk_.aim, walk_.speed_mps, left_s);
            report = bodies_.at[body_] == walk_.aim ? reach_waypoint() : std::nullopt;
        } else {
            report = choose_step();
            left_s = walk_.is_stepping || is_off_tiles() ? left_s : 0;
        }
    }
    if (bodies_.velocity[body_] == Vec2{} &&
        bodies_.facing[body_] != bodies_.wanted_facing[body_]) {
        bodies_.wanted_facing[body_] = bodies_.facing[body_] =
            scene_.tiling.squared_up(bodies_.wanted_facing[body_]);
    }
    bodies_.wanted[body_] = bodies_.velocity[body_];
    if (report || walk_.path == nullptr || bodies_.is_on_link(body_)) {
        return report;
    }
    return is_walled_in_ ? ReportKind::lost : follower_.note_progress(seconds);
}

bool TileWalker::is_off_tiles() const {
    return walk_.path != nullptr && walk_.path->points[walk_.next].leg != Leg::tiles;
}

float TileWalker::move_towards(Vec2 to, float speed_mps, float seconds) {
    const Vec2 from = bodies_.at[body_];
    const float needed_s = distance(from, to) / speed_mps;
    const Vec2 end = needed_s <= seconds ? to : mix(from, to, seconds / needed_s);
    const Trace way = scene_.mesh.slide(bodies_.polygon[body_], from, end);
    is_walled_in_ = distance(way.reached, end) > weld_m;
    bodies_.put(body_, scene_.mesh.footing(way.polygon, is_walled_in_ ? way.reached : end));
    if (distance(from, to) > weld_m) {
        bodies_.velocity[body_] = direction_of(to - from) * speed_mps;
        bodies_.facing[body_] = scene_.tiling.squared_up(to - from);
        // One who only moves up keeps in mind how they are to face.
        bodies_.wanted_facing[body_] =
            walk_.path != nullptr ? bodies_.facing[body_] : bodies_.wanted_facing[body_];
    }
    return is_walled_in_ ? 0 : std::max(0.0F, seconds - needed_s);
}

/// True if it is on the middle of a cell. Otherwise it steps there, if it can.
bool TileWalker::find_middle() {
    if (bodies_.at[body_] == scene_.tiling.middle_of(bodies_.zone[body_], scene_.cell_of(body_))) {
        return true;
    }
    if (const std::optional<Footing> middle =
            scene_.tiling.nearest_middle(scene_.mesh, bodies_.footing(body_))) {
        begin_step(body_, scene_.tiling.cell_at(bodies_.zone[body_], middle->position.at) -
                              scene_.cell_of(body_));
    }
    is_walled_in_ = !walk_.is_stepping;
    return false;
}

std::optional<ReportKind> TileWalker::reach_waypoint() {
    if (!walk_.is_last_leg) {
        return follower_.make_for(walk_.next + 1);
    }
    follower_.stand_at(bodies_.at[body_]);
    return ReportKind::arrived;
}

std::optional<ReportKind> TileWalker::choose_step() {
    if (!find_middle()) {
        return std::nullopt;
    }
    const Point own = scene_.cell_of(body_);
    WayAhead way = way_ahead_of(scene_, body_);
    if (walk_.path == nullptr) {
        const bool is_settled = way.cells[0].cell == own && claims_.holder_of(own, body_) > body_;
        if (const uint32_t step = is_settled || !bodies_.yields(body_)
                                      ? no_index
                                      : first_step_of_detour(scene_, body_, way);
            step != no_index) {
            begin_step(body_, Tiling::steps[step]);
        } else if (claims_.holder_of(way.cells[0].cell, body_) == no_index) {
            walk_.aim = bodies_.at[body_]; // There is no short way back.
        }
        return std::nullopt;
    }
    // A way round may have brought it onto a later leg.
    for (const WayCell& ahead : way.cells) {
        if (ahead.cell == own && ahead.next != walk_.next) {
            static_cast<void>(follower_.make_for(ahead.next));
            return choose_step();
        }
    }
    if (own == scene_.tiling.cell_at(bodies_.zone[body_], walk_.aim)) {
        const std::optional<ReportKind> report = reach_waypoint();
        return report || is_off_tiles() ? report : choose_step();
    }
    const uint32_t step = step_along(scene_, body_, way);
    const uint32_t blocker =
        step != no_index ? blocker_of_step(scene_, body_, own, step) : no_index;
    if (step != no_index && blocker == no_index) {
        // The way round someone who stands may begin with steps back, which the next must not undo.
        const uint32_t round = last_cell_stood_on(scene_, body_, way) > 0
                                   ? first_step_of_detour(scene_, body_, way)
                                   : no_index;
        begin_step(body_, Tiling::steps[round != no_index ? round : step]);
        return std::nullopt;
    }
    const uint32_t at_end =
        way.has_end ? claims_.holder_of(way.cells.back().cell, body_) : no_index;
    if (at_end == no_index || !bodies_.stands(at_end)) {
        get_past(blocker, step, way);
    } else if (const uint32_t nearer = first_step_of_detour(scene_, body_, way);
               nearer != no_index) {
        begin_step(body_, Tiling::steps[nearer]);
    } else if (walk_.stalled_s >= walk_.patience_s) {
        follower_.stand_at(bodies_.at[body_]);
        return ReportKind::arrived;
    }
    return std::nullopt;
}

void TileWalker::get_past(uint32_t blocker, uint32_t step, const WayAhead& way) {
    if (blocker != no_index && is_worth_following(blocker, step)) {
        return;
    }
    if (const uint32_t round = first_step_of_detour(scene_, body_, way); round != no_index) {
        begin_step(body_, Tiling::steps[round]);
    } else if (blocker == no_index) {
        is_walled_in_ = walk_.stalled_s > pause_before_detour_s; // It is off its way.
    } else if (walk_.stalled_s >= pause_before_swap_s && may_swap_with(blocker) &&
               scene_.cell_of(blocker) == scene_.cell_of(body_) + Tiling::steps[step]) {
        begin_step(body_, Tiling::steps[step]);
        begin_step(blocker, Point{} - Tiling::steps[step]);
    } else if (walk_.stalled_s >= pause_before_detour_s &&
               claims_.holder_of(scene_.cell_of(body_) + Tiling::steps[step], body_) == no_index) {
        begin_step(body_, Tiling::steps[step]); // It slips between two, corner to corner.
    }
}

/// Whether they will be out of the way sooner than it could go round them.
bool TileWalker::is_worth_following(uint32_t other, uint32_t step) const {
    const Walk& theirs = bodies_.walk[other];
    const bool comes_at_us = dot(bodies_.facing[other], Tiling::as_vector(Tiling::steps[step])) < 0;
    if (bodies_.stands(other) || comes_at_us) {
        return false;
    }
    return theirs.is_stepping
               ? theirs.speed_mps >= walk_.speed_mps * slowest_followed_share
               : walk_.stalled_s < pause_before_detour_s && awaited_by(scene_, other) != body_;
}

/// With someone who only stands there, or who waits for this body, if only through others.
bool TileWalker::may_swap_with(uint32_t other) const {
    if (!bodies_.yields(other) || bodies_.walk[other].is_stepping) {
        return false;
    }
    uint32_t awaited = other;
    for (int link = 0; link < longest_ring && awaited != no_index && awaited != body_; ++link) {
        awaited = awaited_by(scene_, awaited);
    }
    return bodies_.stands(other) || awaited == body_;
}

void TileWalker::begin_step(uint32_t body, Point way) {
    Walk& walk = bodies_.walk[body];
    const Point cell = scene_.cell_of(body) + way;
    walk.is_stepping = true;
    walk.step_to = scene_.tiling.middle_of(bodies_.zone[body], cell);
    walk.step_mps = walk.speed_mps * (walk.path != nullptr ? 1 : shuffling_share);
    // It falls in with someone a little slower ahead, so as not to stop at every cell.
    if (const uint32_t ahead = claims_.holder_of(cell + way, body); ahead != no_index) {
        const Walk& theirs = bodies_.walk[ahead];
        if (theirs.is_stepping && dot(bodies_.facing[ahead], Tiling::as_vector(way)) > 0 &&
            theirs.step_mps >= walk.step_mps * slowest_followed_share) {
            walk.step_mps = std::min(walk.step_mps, theirs.step_mps);
        }
    }
    claims_.note_step(body);
}

} // namespace thorp
