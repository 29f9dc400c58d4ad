
#include "sim/life/control/orders.hpp"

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
/// Behind someone who runs, they go up to so many times as fast.
constexpr float most_catching_up = 1.25F;
constexpr float usual_fleeing_m = 20;
constexpr Time looks_for_way = 2000;
constexpr Time turning = 600;

constexpr float hours_between_looks_at_needs = 0.2F;

bool is_on_the_move(OrderKind kind) {
    return kind == OrderKind::go || kind == OrderKind::patrol || kind == OrderKind::follow ||
           kind == OrderKind::flee;
}

} // namespace

void Orders::assign(uint32_t slot, const Order& order) {
    end(slot, "displaced");
    routine_.break_off(slot);
    Person& person = people_[slot];
    person.is_interrupted = false;
    person.duties.edit().order = order;
    person.timeline.add({clock_.calendar_now()});
    diary_.note(slot);
}

void Orders::give_own(uint32_t slot, const Order& order) {
    assign(slot, order);
    journeys_.stop(slot);
    pursue(slot);
}

void Orders::end(uint32_t slot, std::string_view failure) {
    Person& person = people_[slot];
    if (person.order().is_active()) {
        const Order order = std::exchange(person.duties.edit().order, {});
        if (person.use().phase == UsePhase::none) {
            people_.alarms().remind_at(slot, never);
        }
        diary_.note(slot);
        if (order.is_the_games()) {
            announcer_.emit(
                slot, {.kind = failure.empty() ? EventKind::order_done : EventKind::order_failed,
                       .text = failure,
                       .ticket = order.ticket});
        } else {
            people_.note_recast(slot);
        }
    }
}

void Orders::finish(uint32_t slot, std::string_view failure) {
    if (people_[slot].is_on_the_way()) {
        journeys_.stop(slot);
        transitions_.leave_company(slot);
    }
    end(slot, failure);
    resume(slot);
}

void Orders::cut_short(uint32_t slot, std::string_view failure) {
    end(slot, failure);
    routine_.break_off(slot);
    journeys_.stop(slot);
    people_[slot].is_interrupted = false;
}

void Orders::resume(uint32_t slot) {
    diary_.note(slot);
    Person& person = people_[slot];
    if (person.is_down() || person.is_on_the_way()) {
        return;
    }
    if (person.activity != no_index) {
        routine_.carry_on(slot);
    } else if (person.use().phase != UsePhase::none) {
        return;
    } else if (person.membership.group != no_index) {
        transitions_.set_alarm(slot);
    } else if (std::exchange(person.is_interrupted, false) &&
               !is_on_the_move(person.order().kind)) {
        journeys_.set_off(slot, Errand::order, person.duties->post);
    } else if (person.order().is_active()) {
        pursue(slot);
    } else if (person.is_held()) {
        stand_by(slot);
    } else {
        person.next_occasion =
            person.next_occasion == Occasion::finished && person.situation.number > 0
                ? Occasion::given_back
                : person.next_occasion;
        routine_.carry_on(slot);
    }
}

void Orders::stand_by(uint32_t slot) {
    Person& person = people_[slot];
    const bool minds_needs =
        !person.holds().empty() && person.holds().back().allows_needs && !person.is_avatar;
    person.chooses_at =
        minds_needs ? clock_.calendar_after(std::max(
                          life_step, content_.calendar.span_of(hours_between_looks_at_needs)))
                    : never;
    transitions_.set_alarm(slot);
}

bool Orders::may_stop_for_friend(const Person& person) {
    const OrderKind kind = person.order().kind;
    return !person.holds().empty() && person.holds().back().allows_friends && !person.is_avatar &&
           (kind == OrderKind::none || kind == OrderKind::wait || kind == OrderKind::go ||
            kind == OrderKind::patrol);
}

void Orders::interrupt(uint32_t slot) {
    Person& person = people_[slot];
    if (!person.holds().empty() && !std::exchange(person.is_interrupted, true)) {
        person.duties.edit().post =
            person.is_at_rest() ? positions_.position_of(slot) : person.journey.goal;
        person.chooses_at = never;
        people_.alarms().remind_at(slot, never);
    }
}

bool Orders::leave_for_need(uint32_t slot) {
    Person& person = people_[slot];
    const Position post = positions_.position_of(slot);
    if (person.holds().empty() || !person.holds().back().allows_needs ||
        !routine_.meet_urgent_need(slot)) {
        return false;
    }
    person.is_interrupted = true;
    person.duties.edit().post = post;
    people_.alarms().remind_at(slot, never);
    return true;
}

void Orders::mind_needs(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.activity != no_index) {
        routine_.break_off(slot);
        resume(slot);
    } else if (person.membership.group != no_index || !leave_for_need(slot)) {
        stand_by(slot);
    }
}

void Orders::pursue(uint32_t slot) {
    const Order& order = people_[slot].order();
    const uint32_t target = people_.find(order.target);
    if (order.target.generation != 0 && target == no_index) {
        finish(slot, order.kind == OrderKind::flee ? "" : "target_gone");
        return;
    }
    if (clock_.life_now() >= order.ends_at) {
        finish(slot, order.kind == OrderKind::go ? "too_late" : "");
        return;
    }
    people_.alarms().remind_at(slot, order.ends_at);
    const Position focus = target != no_index ? positions_.position_of(target) : order.terms->goal;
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
        order.reaction == Reaction::talk&& ground_.terrain().rough_distance(
                              positions_.position_of(slot), focus) > order.terms->distance_m
            ? finish(slot)
            : face(slot, focus);
        break;
    case OrderKind::wait:
        stand_by(slot);
        break;
    default: // Their circle or their thing is gone.
        finish(slot, order.kind == OrderKind::use ? "displaced" : "alone");
    }
}

bool Orders::wait_for_way(uint32_t slot) {
    const Person& person = people_[slot];
    const Order& order = person.order();
    const bool waits = order.is_the_games() &&
                       (order.kind == OrderKind::follow || order.kind == OrderKind::patrol) &&
                       ground_.may_be_barred(positions_.position_of(slot), person.journey.goal);
    if (waits) {
        people_.alarms().remind_at(slot, std::min(order.ends_at, clock_.after(looks_for_way)));
    }
    return waits;
}

void Orders::arrive(uint32_t slot) {
    Order& order = people_[slot].duties.edit().order;
    if (order.kind == OrderKind::go && !order.is_the_games() && !order.terms->points.empty()) {
        // They came to look at something.
        order.kind = OrderKind::face;
        order.ends_at = clock_.after(order.terms->span);
        order.terms = share(OrderTerms{.goal = order.terms->points[0]});
        pursue(slot);
    } else if (order.kind == OrderKind::go) {
        finish(slot);
    } else if (order.kind != OrderKind::patrol) {
        resume(slot);
    } else if (++order.points_passed == order.terms->laps * order.terms->points.size()) {
        finish(slot, {});
    } else if (!leave_for_need(slot)) {
        people_.alarms().remind_at(slot, clock_.after(order.terms->span));
    }
}

float Orders::running_mps(uint32_t slot) const {
    return people_[slot].speed_mps * content_.rules.tuning.walking.running;
}

void Orders::set_off(uint32_t slot, const Position& goal, float pace_mps) {
    const std::optional<Anchor> on_floor = ground_.terrain().anchor(goal, rescue_reach_m);
    journeys_.set_off(slot, Errand::order, on_floor ? on_floor->footing.position : goal);
    people_[slot].journey.pace_mps =
        std::clamp(pace_mps, speed_range_mps.low, speed_range_mps.high);
}

void Orders::go(uint32_t slot, const Position& goal) {
    const Person& person = people_[slot];
    const bool runs = person.order().terms->runs;
    journeys_.set_off(slot, Errand::order, step_from(ground_.mesh(), goal, {}));

    const uint32_t leader = person.order().leader;
    if (leader >= slot || person.membership.group != no_index) {
        return;
    }
    const Person& first = people_[leader];
    const bool sets_off_too = first.doing == Doing::planning || first.journey.replan_after_link;
    if (first.alive && sets_off_too && first.order().leader == leader &&
        first.order().kind == person.order().kind && first.journey.errand == Errand::order &&
        first.journey.goal == person.journey.goal &&
        (first.membership.group == no_index ||
         groups_[first.membership.group].size() < max_group_size)) {
        company_.walk_together(leader, slot, runs ? content_.rules.tuning.walking.running : 1);
    }
}

float Orders::following_pace_mps(uint32_t slot, float gap_m, float wanted_m) const {
    const Person& person = people_[slot];
    const Order& order = person.order();
    const float most_mps =
        order.terms->runs || gap_m > 2 * wanted_m ? running_mps(slot) : 2 * person.speed_mps;
    const float pace_mps = std::min(most_mps, gap_m - closes_to_share * wanted_m);
    // Only the game's followers sprint: a player can outrun a guard.
    const uint32_t target = order.is_the_games() ? people_.find(order.target) : no_index;
    const float theirs_mps = target != no_index ? positions_.speed_of(target) : 0;
    const float keeping_up_mps =
        theirs_mps * std::min(most_catching_up, gap_m / (2 * wanted_m) + closes_to_share);
    return theirs_mps > 2 * person.speed_mps
               ? std::max(pace_mps,
                          std::min(keeping_up_mps,
                                   person.speed_mps * content_.rules.tuning.walking.sprinting))
               : pace_mps;
}

void Orders::follow(uint32_t slot, const Position& target) {
    const Person& person = people_[slot];
    const float wanted_m =
        person.order().terms->distance_m > 0 ? person.order().terms->distance_m : usual_following_m;
    const Position here = positions_.position_of(slot);
    float gap_m = ground_.terrain().rough_distance(here, target) + std::abs(here.z - target.z);
    if (gap_m < wanted_m + 2 * following_slack_m && !things_.can_see(here, target)) {
        gap_m = wanted_m + 2 * following_slack_m; // Near, but beyond a wall.
    }
    if (const Order& order = person.order();
        order.reaction == Reaction::report && gap_m <= wanted_m + following_slack_m) {
        encounters_.push_back({Encounter::Kind::reports, people_.tag_of(slot),
                               people_.tag_of(people_.find(order.target)), order.incident});
        finish(slot);
        return;
    }

    const bool stays = person.is_at_rest();
    if (gap_m > wanted_m + (stays ? following_slack_m : 0)) {
        const float pace_mps = following_pace_mps(slot, gap_m, wanted_m);
        // Far behind, the same route will do until the target has gone a fair way.
        if (stays || distance(person.journey.goal.at, target.at) > gap_m / 8 ||
            std::abs(pace_mps - person.journey.pace_mps) > following_slack_m) {
            set_off(slot, target, pace_mps);
        }
    } else if (!stays && !positions_.is_on_link(slot)) {
        journeys_.stop(slot);
    }
    // One who sprints would otherwise run into a target who has stopped.
    const bool looks_often = person.detail == Detail::embodied ||
                             (person.is_on_the_way() && person.journey.pace_mps > gap_m);
    people_.alarms().remind_at(
        slot, std::min(person.order().ends_at,
                       clock_.after(looks_often ? looks_watched : looks_unwatched)));
}

void Orders::flee(uint32_t slot, const Position& threat) {
    const Person& person = people_[slot];
    const float safe_m =
        person.order().terms->distance_m > 0 ? person.order().terms->distance_m : usual_fleeing_m;
    const Position here = positions_.position_of(slot);
    if (here.zone != threat.zone || distance(here.at, threat.at) >= safe_m) {
        finish(slot);
        return;
    }
    const Position& goal = person.journey.goal;
    const bool stays = person.is_at_rest();
    const bool needs_refuge =
        stays || (goal.zone == threat.zone && distance(goal.at, threat.at) < safe_m &&
                  !positions_.is_on_link(slot));
    if (needs_refuge && budget_.steps_left() <= 0) {
        people_.alarms().remind_at(slot, clock_.next_step());
        return;
    }
    if (needs_refuge) {
        uint32_t work = 0;
        const std::optional<Position> refuge =
            find_refuge(ground_.terrain(), {here, threat.at, safe_m, keys_.traveller(slot)}, &work);
        budget_.charge(work);
        if (!refuge && stays) {
            finish(slot, "cornered");
            return;
        }
        if (refuge && (stays || *refuge != goal)) {
            set_off(slot, *refuge, running_mps(slot));
        }
    }
    people_.alarms().remind_at(
        slot, std::min(person.order().ends_at,
                       clock_.after(person.detail == Detail::embodied ? looks_watched
                                                                      : looks_unwatched)));
}

/// With a time, they keep turning to a target who moves.
void Orders::face(uint32_t slot, const Position& towards) {
    Person& person = people_[slot];
    person.facing = angle_of(
        direction_of(towards.at - positions_.position_of(slot).at, direction_at(person.facing)));
    person.keeps_facing = true;
    person.duties.edit().order.ends_at =
        person.order().ends_at == never ? clock_.after(turning) : person.order().ends_at;
    people_.note_recast(slot);
    const bool may_move =
        person.order().target.generation != 0 || person.detail != Detail::abstract;
    people_.alarms().remind_at(
        slot, std::min(person.order().ends_at, may_move ? clock_.after(looks_watched) : never));
}

} // namespace thorp
