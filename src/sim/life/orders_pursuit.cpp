// What each kind of order does next.
#include "sim/life/orders.hpp"
#include "sim/nav/bake.hpp"
#include "sim/nav/refuge.hpp"
#include "sim/things/pitches.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// How often someone who follows or flees looks at their target.
constexpr Time looks_watched = 400;
constexpr Time looks_unwatched = 1000;
constexpr float usual_following_m = 2;
constexpr float following_slack_m = 0.5F;
/// A follower's pace is what would close the gap, to this share of the distance, in a second.
constexpr float closes_to_share = 0.4F;
constexpr float usual_fleeing_m = 20;
constexpr Time looks_for_way = 2000;
constexpr Time turning = 600;

} // namespace

void Orders::pursue(uint32_t slot) {
    const Order& order = life_.people[slot].order();
    const uint32_t target = life_.people.find(order.target);
    if (order.target.generation != 0 && target == no_index) {
        finish(slot, order.kind == OrderKind::flee ? "" : "target_gone");
        return;
    }
    if (life_.clock.life_now() >= order.ends_at) {
        finish(slot, order.kind == OrderKind::go ? "too_late" : "");
        return;
    }
    life_.people.remind_at(slot, order.ends_at);
    const Position focus = target != no_index ? life_.position_of(target) : order.terms->goal;
    switch (order.kind) {
    case OrderKind::go:
        go(slot, order.terms->goal);
        break;
    case OrderKind::patrol:
        go(slot, order.terms->points[order.points_passed % order.terms->points.size()]);
        break;
    case OrderKind::follow:
        follow(slot, focus);
        break;
    case OrderKind::flee:
        flee(slot, focus);
        break;
    case OrderKind::face:
        face(slot, focus);
        break;
    case OrderKind::wait:
        stand_by(slot);
        break;
    default: // Their circle or their thing is gone.
        finish(slot, order.kind == OrderKind::use ? "displaced" : "alone");
    }
}

bool Orders::wait_for_way(uint32_t slot) {
    const Person& person = life_.people[slot];
    const Order& order = person.order();
    const bool waits = order.is_the_games() &&
                       (order.kind == OrderKind::follow || order.kind == OrderKind::patrol) &&
                       life_.ground.may_be_barred(life_.position_of(slot), person.journey.goal);
    if (waits) {
        life_.people.remind_at(slot, std::min(order.ends_at, life_.after(looks_for_way)));
    }
    return waits;
}

void Orders::arrive(uint32_t slot) {
    Order& order = life_.people[slot].duties.edit().order;
    if (order.kind == OrderKind::go && !order.is_the_games() && !order.terms->points.empty()) {
        // They came to look at something.
        order.kind = OrderKind::face;
        order.ends_at = life_.after(order.terms->span);
        order.terms = share(OrderTerms{.goal = order.terms->points[0]});
        pursue(slot);
    } else if (order.kind == OrderKind::go) {
        finish(slot);
    } else if (order.kind != OrderKind::patrol) {
        resume(slot);
    } else if (++order.points_passed == order.terms->laps * order.terms->points.size()) {
        finish(slot, {});
    } else if (!leave_for_need(slot)) {
        life_.people.remind_at(slot, life_.after(order.terms->span));
    }
}

float Orders::running_mps(uint32_t slot) const {
    return life_.people[slot].speed_mps * life_.content.rules.tuning.walking.running;
}

void Orders::set_off(uint32_t slot, const Position& goal, float pace_mps) {
    const std::optional<Anchor> on_floor = life_.ground.terrain().anchor(goal, rescue_reach_m);
    life_.journeys.set_off(slot, Errand::order, on_floor ? on_floor->footing.position : goal);
    life_.people[slot].journey.pace_mps =
        std::clamp(pace_mps, speed_range_mps.low, speed_range_mps.high);
}

void Orders::go(uint32_t slot, const Position& goal) {
    const Person& person = life_.people[slot];
    const bool runs = person.order().terms->runs;
    life_.journeys.set_off(slot, Errand::order, step_from(life_.ground.mesh(), goal, {}));

    const uint32_t leader = person.order().leader;
    if (leader >= slot || person.membership.group != no_index) {
        return;
    }
    const Person& first = life_.people[leader];
    const bool sets_off_too = first.stage == Stage::planning || first.journey.replan_after_link;
    if (first.alive && sets_off_too && first.order().leader == leader &&
        first.order().kind == person.order().kind && first.journey.errand == Errand::order &&
        first.journey.goal == person.journey.goal &&
        (first.membership.group == no_index ||
         life_.groups[first.membership.group].size() < max_group_size)) {
        company_.walk_together(leader, slot, runs ? life_.content.rules.tuning.walking.running : 1);
    }
}

void Orders::follow(uint32_t slot, const Position& target) {
    const Person& person = life_.people[slot];
    const float wanted_m =
        person.order().terms->distance_m > 0 ? person.order().terms->distance_m : usual_following_m;
    const Position here = life_.position_of(slot);
    float gap_m = life_.ground.terrain().rough_distance(here, target) + std::abs(here.z - target.z);
    if (gap_m < wanted_m + 2 * following_slack_m && !life_.things.can_see(here, target)) {
        gap_m = wanted_m + 2 * following_slack_m; // Near, but beyond a wall.
    }
    if (const Order& order = person.order();
        order.reaction == Reaction::report && gap_m <= wanted_m + following_slack_m) {
        life_.encounters.push_back({Encounter::Kind::reports, life_.people.tag_of(slot),
                                    life_.people.tag_of(life_.people.find(order.target)),
                                    order.incident});
        finish(slot);
        return;
    }

    const bool stays = person.stage == Stage::staying;
    if (gap_m > wanted_m + (stays ? following_slack_m : 0)) {
        const float most_mps = person.order().terms->runs || gap_m > 2 * wanted_m
                                   ? running_mps(slot)
                                   : 2 * person.speed_mps;
        const float pace_mps = std::min(most_mps, gap_m - closes_to_share * wanted_m);
        // Far behind, the same route will do until the target has gone a fair way.
        if (stays || distance(person.journey.goal.at, target.at) > gap_m / 8 ||
            std::abs(pace_mps - person.journey.pace_mps) > following_slack_m) {
            set_off(slot, target, pace_mps);
        }
    } else if (!stays && !life_.journeys.is_on_link(slot)) {
        life_.journeys.stop(slot);
    }
    life_.people.remind_at(
        slot,
        std::min(person.order().ends_at,
                 life_.after(person.detail == Detail::embodied ? looks_watched : looks_unwatched)));
}

void Orders::flee(uint32_t slot, const Position& threat) {
    const Person& person = life_.people[slot];
    const float safe_m =
        person.order().terms->distance_m > 0 ? person.order().terms->distance_m : usual_fleeing_m;
    const Position here = life_.position_of(slot);
    if (here.zone != threat.zone || distance(here.at, threat.at) >= safe_m) {
        finish(slot);
        return;
    }
    const Position& goal = person.journey.goal;
    const bool stays = person.stage == Stage::staying;
    if (stays || (goal.zone == threat.zone && distance(goal.at, threat.at) < safe_m &&
                  !life_.journeys.is_on_link(slot))) {
        const std::optional<Position> refuge =
            find_refuge(life_.ground.terrain(), {here, threat.at, safe_m, {&life_.journeys, slot}});
        if (!refuge && stays) {
            finish(slot, "cornered");
            return;
        }
        if (refuge && (stays || *refuge != goal)) {
            set_off(slot, *refuge, running_mps(slot));
        }
    }
    life_.people.remind_at(
        slot,
        std::min(person.order().ends_at,
                 life_.after(person.detail == Detail::embodied ? looks_watched : looks_unwatched)));
}

/// With a time, they keep turning to a target who moves.
void Orders::face(uint32_t slot, const Position& towards) {
    Person& person = life_.people[slot];
    person.facing = angle_of(
        direction_of(towards.at - life_.position_of(slot).at, direction_at(person.facing)));
    person.keeps_facing = true;
    person.duties.edit().order.ends_at =
        person.order().ends_at == never ? life_.after(turning) : person.order().ends_at;
    life_.people.note_recast(slot);
    life_.people.remind_at(slot, std::min(person.order().ends_at, life_.after(looks_watched)));
}

} // namespace thorp
