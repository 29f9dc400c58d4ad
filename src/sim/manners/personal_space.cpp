#include "sim/manners/personal_space.hpp"

#include "sim/manners/attention.hpp"

namespace thorp {
namespace {

constexpr float watch_reach_m = 2;
constexpr float moving_mps = 0.35F;
constexpr float foresight_s = 0.6F;
/// Townspeople steer round someone who stands, so they are given less room than a player.
constexpr float room_for_player_m = 0.2F;
constexpr float room_for_walker_m = 0.06F;
constexpr float still_passing_m = 0.35F;
constexpr float felt_within_m = 0.06F; // Of touching.
constexpr float bump_by_player_mps = 0.4F;
constexpr float bump_mps = 0.9F;
constexpr float side_room_m = 0.4F;
constexpr float ease_off_s = 0.4F;
constexpr float ease_margin_m = 0.05F;
constexpr Time wait_after_passing = 400;
constexpr Time pressed_for = 1000;
constexpr Time remark_length = 1000;

class SpaceKeeper {
public:
    SpaceKeeper(const MannersMoment& moment, uint32_t body)
        : moment_(moment), bodies_(moment.bodies), body_(body), at_(bodies_.at[body]),
          manner_(moment.manners[body]),
          stands_(bodies_.stands(body) && bodies_.yields(body) && !moment.is_on_tiles()) {}

    std::optional<Report> run() {
        const float reach_m =
            stands_ ? std::max(watch_reach_m,
                               bodies_.radius[body_] + moment_.crowd.grid().widest_radius() + 1)
                    : bodies_.radius[body_] + moment_.crowd.grid().widest_radius() + felt_within_m;
        moment_.crowd.grid().for_bodies_near(
            body_, at_, reach_m, [&](uint32_t other, float /*metres_left*/) { consider(other); });
        if (step_ != Vec2{} || waits_) {
            manner_.gives_way_until = moment_.now + wait_after_passing;
        }
        if (stands_ && moment_.now < manner_.gives_way_until) {
            bodies_.guide[body_] = {
                without_shoving(limit_length(step_, moment_.tuning.step_aside_mps)), true};
        }
        const bool is_pressed =
            has_lasted(presser_ != no_index, pressed_for, moment_.now, manner_.pressed_since);
        if ((bumper_ == no_index && !is_pressed) || !may_remark(moment_, body_)) {
            return std::nullopt;
        }
        const uint32_t other = bumper_ != no_index ? bumper_ : presser_;
        address(moment_, body_, other);
        return Report{bumper_ != no_index ? ReportKind::bumped : ReportKind::pressed,
                      moment_.person(body_), moment_.person(other)};
    }

private:
    /// Nobody makes way for one by stepping into another.
    [[nodiscard]] Vec2 without_shoving(Vec2 step) const {
        if (step == Vec2{}) {
            return step;
        }
        const float reach_m =
            bodies_.radius[body_] + moment_.crowd.grid().widest_radius() + side_room_m;
        moment_.crowd.grid().for_bodies_near(
            body_, at_, reach_m, [&](uint32_t other, float /*metres_left*/) {
                const Vec2 towards = direction_of(bodies_.at[other] - at_);
                const float gap_m = distance(at_, bodies_.at[other]) - bodies_.radius[body_] -
                                    bodies_.radius[other];
                step = step - towards * std::max(0.0F, dot(step, towards) -
                                                           std::max(0.0F, gap_m - felt_within_m) /
                                                               ease_off_s);
            });
        return step;
    }

    void consider(uint32_t other) {
        const Vec2 offset = at_ - bodies_.at[other];
        const float gap_m = length(offset) - bodies_.radius[body_] - bodies_.radius[other];
        const bool is_player = moment_.is_player(other);
        const bool is_felt = gap_m < felt_within_m;
        if (is_felt && !moment_.are_together(body_, other)) {
            const float closing_mps =
                dot(bodies_.velocity[other] - (stands_ ? Vec2{} : bodies_.velocity[body_]),
                    direction_of(offset));
            const bool came_at_us = dot(bodies_.velocity[other], offset) > 0;
            bumper_ = came_at_us && closing_mps > (is_player ? bump_by_player_mps : bump_mps)
                          ? other
                          : bumper_;
        }
        if (!stands_) {
            return;
        }
        if ((is_player || !bodies_.stands(other)) &&
            length_squared(bodies_.velocity[other]) > square(moving_mps)) {
            if (is_felt || moment_.now < manner_.gives_way_until ||
                moment_.is_in_view(body_, other)) {
                make_way_for(other, offset);
            }
        } else if (!moment_.are_together(body_, other)) {
            keep_clear_of(other, offset);
        }
    }

    void make_way_for(uint32_t other, Vec2 offset) {
        const Vec2 way = direction_of(bodies_.velocity[other]);
        const auto [ahead_m, left_m] = relative_to(way, offset);
        const float touching_m = bodies_.radius[body_] + bodies_.radius[other];
        const bool is_player = moment_.is_player(other);
        const float wanted_m = touching_m + (is_player ? room_for_player_m : room_for_walker_m);
        const bool stops_short = !is_player && bodies_.metres_left[other] < ahead_m - touching_m;
        if (ahead_m < -touching_m ||
            ahead_m > touching_m + length(bodies_.velocity[other]) * foresight_s ||
            std::abs(left_m) > wanted_m + still_passing_m || stops_short) {
            return;
        }
        waits_ = waits_ || moment_.now < manner_.gives_way_until;
        if (ahead_m < 0 || std::abs(left_m) >= wanted_m ||
            !moment_.can_walk_to(body_, bodies_.at[other])) {
            return;
        }
        const bool to_left = std::abs(left_m) > weld_m ? left_m > 0 : manner_.random_seed % 2 == 0;
        Vec2 side = to_left ? left_of(way) : right_of(way);
        if (!moment_.can_walk_to(body_, at_ + side * (wanted_m - std::abs(left_m)))) {
            const bool can_cross =
                std::abs(left_m) < touching_m / 2 &&
                moment_.can_walk_to(body_, at_ - side * (wanted_m + side_room_m));
            side = can_cross ? -side : direction_of(side + way); // As in a doorway: back out of it.
        }
        step_ += side * moment_.tuning.step_aside_mps;
    }

    void keep_clear_of(uint32_t other, Vec2 offset) {
        const float wanted_m = moment_.personal_circle_m(body_) + bodies_.radius[other];
        const float metres = length(offset);
        const Vec2 spot = bodies_.walk[body_].aim;
        const bool is_in_the_way_back = moment_.now < manner_.gives_way_until &&
                                        manner_.role.kind == RoleKind::alone &&
                                        distance(nearest_on_segment(at_, spot, bodies_.at[other]),
                                                 bodies_.at[other]) < wanted_m;
        // Those with a place in a circle or a queue hold it against all but a player.
        const bool intrudes =
            metres < wanted_m && (manner_.role.kind == RoleKind::alone || moment_.is_player(other));
        if ((!intrudes && !is_in_the_way_back) || !moment_.can_walk_to(body_, bodies_.at[other])) {
            return;
        }
        waits_ = true;
        if (intrudes) {
            step_ += direction_of(offset) * ((wanted_m + ease_margin_m - metres) / ease_off_s);
        }
        if (moment_.is_player(other) && metres < wanted_m + 2 * ease_margin_m) {
            presser_ = other;
        }
    }

    const MannersMoment& moment_;
    Bodies& bodies_;
    uint32_t body_;
    Vec2 at_;
    Manner& manner_;
    bool stands_;
    Vec2 step_;
    bool waits_ = false;
    uint32_t bumper_ = no_index;
    uint32_t presser_ = no_index;
};

} // namespace

std::optional<Report> keep_personal_space(const MannersMoment& moment, uint32_t body) {
    // All that a walker does about it is to remark on a bump.
    if (!moment.bodies.stands(body) &&
        !(moment.crowd.has_touched(body) && may_remark(moment, body))) {
        return std::nullopt;
    }
    return SpaceKeeper(moment, body).run();
}

void address(const MannersMoment& moment, uint32_t body, uint32_t other) {
    Manner& manner = moment.manners[body];
    glance_at(moment, body, other);
    manner.remarked_at = moment.now;
    manner.speaks_until = std::max(manner.speaks_until, moment.now + remark_length);
}

bool may_remark(const MannersMoment& moment, uint32_t body) {
    const Time last = moment.manners[body].remarked_at;
    return last == never || moment.now - last >= from_seconds(moment.tuning.remark_interval_s);
}

} // namespace thorp
