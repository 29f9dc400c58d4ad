// What each kind of order does next.
#include "sim/life/orders.hpp"
#include "sim/nav/bake.hpp"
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
constexpr float beyond_safety_m = 1.5F;
constexpr int ways_to_flee = 16;
constexpr Time turning = 600;

/// The nearest spot that is far enough from the threat, and can be reached. Those that can be run
/// to in a straight line come first, and those that lead past the threat last.
std::optional<Position> find_refuge(const Terrain& terrain, Traveller traveller,
                                    const Position& from, Vec2 threat, float metres) {
    const std::optional<Anchor> start = terrain.anchor(from, rescue_reach_m);
    const Vec2 away = direction_of(from.at - threat, {1, 0});
    std::optional<Position> best;
    float least = far_away;
    for (int way = 0; start && way < ways_to_flee; ++way) {
        const Vec2 spot =
            threat +
            rotated(away, direction_at(full_turn * static_cast<float>(way) / ways_to_flee)) *
                (metres + beyond_safety_m);
        const std::optional<Anchor> end =
            terrain.anchor({spot, from.z, from.zone}, beyond_safety_m / 2);
        if (!end || terrain.island_of(end->chunk, end->region) !=
                        terrain.island_of(start->chunk, start->region)) {
            continue;
        }
        const Position& refuge = end->footing.position;
        const bool is_straight = distance(step_from(terrain.mesh, from, refuge.at - from.at).at,
                                          refuge.at) < snap_reach_m;
        const float cost = distance(from.at, spot) * (is_straight ? 1.0F : 2.0F) *
                           (dot(spot - from.at, away) < 0 ? 3.0F : 1.0F);
        if (cost < least &&
            (is_straight ||
             find_route(terrain, {from, refuge, false, traveller}).path != nullptr)) {
            least = cost;
            best = refuge;
        }
    }
    return best;
}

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
    life_.people[slot].journey.pace_mps =
        std::min(speed_range_mps.high, runs ? running_mps(slot) : person.speed_mps);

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
    if (person.stage == Stage::staying || distance(person.journey.goal.at, threat.at) < safe_m) {
        const std::optional<Position> refuge =
            find_refuge(life_.ground.terrain(), {&life_.journeys, slot}, here, threat.at, safe_m);
        if (!refuge) {
            finish(slot, "cornered");
            return;
        }
        set_off(slot, *refuge, running_mps(slot));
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
