
#include "sim/life/control/arrivals.hpp"

#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

void Arrivals::arrive(uint32_t slot) {
    Person& person = people_[slot];
    journeys_.arrive(slot);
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

void Arrivals::reach_company(uint32_t slot) {
    if (!company_.reach(slot)) {
        return;
    }
    const uint32_t group = people_[slot].membership.group;
    if (const Order& order = people_[slot].order();
        order.kind == OrderKind::talk || order.kind == OrderKind::join) {
        if (group != no_index && order.terms->span > 0) {
            people_[slot].membership.until = clock_.after(order.terms->span);
        }
        orders_.end(slot, group != no_index && groups_[group].size() > 1 ? "" : "alone");
    }
    orders_.resume(slot);
    if (group != no_index) {
        company_.split_if_too_large(group);
    }
}

bool Arrivals::is_going_on(uint32_t slot) const {
    return people_[slot].journey.is_by_the_way && people_[slot].activity != no_index;
}

void Arrivals::reach_goal(uint32_t slot) {
    const Person& person = people_[slot];
    if (is_going_on(slot)) {
        routine_.carry_on(slot);
        return;
    }
    if (person.activity != no_index) {
        routine_.arrive(slot);
        return;
    }
    if (person.order().kind == OrderKind::go && person.order().terms->then_leave) {
        orders_.end(slot);
        control_.remove(slot);
    } else {
        orders_.arrive(slot);
    }
}

void Arrivals::end_party(uint32_t group) {
    const Members members = groups_[group].members;
    const Person* host = groups_.host_of(people_[members[0]]);
    for (const uint32_t slot : members) {
        groups_.remove(slot);
        if (people_[slot].is_on_the_way()) {
            journeys_.stop(slot);
            people_[slot].has_spot = true;
        }
    }
    Members together;
    Members going_on;
    for (const uint32_t slot : members) {
        if (is_going_on(slot)) {
            going_on.push_back(slot);
        } else if (host != nullptr && host->activity != no_index &&
                   people_[slot].activity == host->activity) {
            together.push_back(slot);
        }
    }
    const uint32_t place = host != nullptr ? host->place : no_index;
    if (!together.empty()) {
        routine_.arrive_together(together);
    }
    for (const uint32_t slot : members) {
        if (std::find(together.begin(), together.end(), slot) == together.end()) {
            reach_goal(slot);
        }
    }
    departures_.go_on_together(going_on, place);
}

void Arrivals::give_up_journey(uint32_t slot, std::string_view reason) {
    const Person& person = people_[slot];
    journeys_.stop(slot);
    transitions_.leave_company(slot);
    transitions_.let_go(slot);
    if (is_going_on(slot)) {
        routine_.carry_on(slot);
    } else if (person.journey.errand == Errand::place && person.activity != no_index) {
        routine_.choose_otherwise(slot);
    } else if (person.is_interrupted) {
        orders_.resume(slot);
    } else if (reason != "no_route" || !orders_.wait_for_way(slot)) {
        orders_.finish(slot, reason);
    }
}

} // namespace thorp
