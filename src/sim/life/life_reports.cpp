// What life makes of arrivals, and of what bodies report.
#include "sim/life/life.hpp"
#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

void Life::arrive(uint32_t slot) {
    Person& person = people_[slot];
    journeys_.stop(slot, true);
    if (groups_.kind_for(person) == RoleKind::party) {
        person.membership.has_arrived = true;
        if (company_.is_over(slot)) {
            end_party(person.membership.group);
        }
    } else if (person.journey.errand == Errand::company) {
        reach_company(slot);
    } else if (person.journey.errand == Errand::thing) {
        const std::string_view failure = usage_.claim(slot);
        failure.empty() ? orders_.resume(slot) : orders_.finish(slot, failure);
    } else {
        reach_goal(slot);
    }
}

void Life::reach_company(uint32_t slot) {
    if (!company_.reach(slot)) {
        return;
    }
    const uint32_t group = people_[slot].membership.group;
    if (const Order& order = people_[slot].order();
        order.kind == OrderKind::talk || order.kind == OrderKind::join) {
        if (group != no_index && order.terms->span > 0) {
            people_[slot].membership.until = parts_.after(order.terms->span);
        }
        orders_.end(slot, group != no_index && groups_[group].size() > 1 ? "" : "alone");
    }
    orders_.resume(slot);
    if (group != no_index) {
        company_.split_if_too_large(group);
    }
}

void Life::reach_goal(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.activity != no_index) {
        routine_.arrive({&slot, 1});
        return;
    }
    if (person.order().kind == OrderKind::go && person.order().terms->then_leave) {
        orders_.end(slot);
        control_.remove(slot);
    } else {
        orders_.arrive(slot);
    }
}

void Life::end_party(uint32_t group) {
    const Members members = groups_[group].members;
    for (const uint32_t slot : members) {
        groups_.remove(slot);
        if (people_[slot].stage != Stage::staying) {
            journeys_.stop(slot);
            people_[slot].has_spot = true;
        }
    }
    if (std::all_of(members.begin(), members.end(),
                    [&](uint32_t slot) { return people_[slot].activity != no_index; })) {
        routine_.arrive(members);
        return;
    }
    for (const uint32_t slot : members) {
        reach_goal(slot);
    }
}

void Life::give_up_journey(uint32_t slot, std::string_view reason) {
    const Person& person = people_[slot];
    journeys_.stop(slot);
    company_.leave(slot);
    usage_.drop(slot);
    if (person.journey.errand == Errand::place && person.activity != no_index) {
        routine_.choose_otherwise(slot);
    } else if (person.is_interrupted) {
        orders_.resume(slot);
    } else if (reason != "no_route" || !orders_.wait_for_way(slot)) {
        orders_.finish(slot, reason);
    }
}

void Life::take_report(const Report& report) {
    const uint32_t slot = report.person;
    const Person& person = people_[slot];
    if (!person.alive || (report.other != no_index && !people_[report.other].alive)) {
        return;
    }
    switch (report.kind) {
    case ReportKind::bumped:
    case ReportKind::pressed:
        remark(slot, report.kind == ReportKind::bumped ? "bumped" : "pressed", report.other);
        break;
    case ReportKind::faces_circle:
        company_.admit(slot, report.other);
        break;
    case ReportKind::circle_moved:
        company_.move_circle(slot, report.at);
        break;
    case ReportKind::strayed:
        if (person.is_avatar) {
            company_.leave(slot);
        } else if (person.membership.has_arrived && groups_.kind_for(person) != RoleKind::party &&
                   person.membership.group != no_index) {
            company_.approach(slot);
        }
        break;
    case ReportKind::party_arrived:
        if (groups_.kind_for(person) == RoleKind::party) {
            end_party(person.membership.group);
        }
        break;
    default:
        take_walking_report(report);
    }
}

void Life::take_walking_report(const Report& report) {
    const Person& person = people_[report.person];
    if (person.stage != Stage::walking) {
        return; // The body was still on a route that life has given up.
    }
    if (report.kind == ReportKind::lost ||
        (person.journey.replan_after_link && report.kind != ReportKind::left_zone)) {
        journeys_.replan(report.person);
    } else if (report.kind == ReportKind::arrived) {
        arrive(report.person);
    } else if (report.kind == ReportKind::blocked) {
        give_up_journey(report.person, "blocked");
    }
}

void Life::remark(uint32_t slot, std::string_view reason, uint32_t to) const {
    parts_.emit(slot, {.kind = EventKind::remark, .text = reason, .other = people_.id_of(to)});
}

bool Life::is_free_to_chat(uint32_t slot) const {
    const Person& person = people_[slot];
    const bool has_plans = person.keeps_appointment || person.situation.hours_to_spare < far_away;
    if (person.membership.group != no_index || person.order().reaction != Reaction::none ||
        person.use().phase != UsePhase::none || person.is_down || has_plans ||
        !circumstances_.runs(System::company, person)) {
        return false;
    }
    if (person.activity == no_index || person.is_held()) {
        return person.activity == no_index && Orders::may_stop_for_friend(person);
    }
    const ActivityRule& activity = parts_.content.rules.activities[person.activity];
    return person.stage == Stage::walking
               ? person.journey.errand == Errand::place && activity.site != Site::work
               : activity.talk_chance > 0;
}

bool Life::meet(uint32_t first, uint32_t second) {
    constexpr float greeting_opinion = 5;
    const Person& one = people_[first];
    const Person& other = people_[second];
    const float opinion = opinions_.of(first, second);
    const bool know_each_other = opinion >= greeting_opinion ||
                                 (one.home != no_index && one.home == other.home) ||
                                 (one.workplace != no_index && one.workplace == other.workplace);
    if (!know_each_other || opinions_.is_rival(opinion) || !one.alive || !other.alive) {
        return false;
    }
    remark(first, "greeting", second);
    if (other.has_manners && !other.is_down && !other.is_avatar &&
        !opinions_.is_rival(opinions_.of(second, first))) {
        remark(second, "greeting", first);
        if (is_free_to_chat(first) && is_free_to_chat(second) &&
            parts_.random_for(first, Purpose::company).share() <
                parts_.content.rules.tuning.company.stop_chance) {
            orders_.interrupt(first);
            orders_.interrupt(second);
            company_.stop_for_chat(first, second);
        }
    }
    return true;
}

} // namespace thorp
