#include "sim/life/step.hpp"

#include "base/instruments.hpp"

namespace thorp {

void Step::run(FunctionRef<void()> follow_ground) {
    const ProfileScope profile("life");

    // The town: its hour, which alone adds people, and whatever has been planned for now.
    growth_.step(follow_ground);
    follow_plans();

    // Stir: statuses take their course, steps of work end, and deeds are done.
    stirrings_.step();

    // Wake: journeys, turns and chats end, and those whose activity is over take stock.
    wake_the_due();
    list_those_who_choose();

    // Decide, side by side, from state that stands still. Resolve their intents, in order.
    if (!choosing_.empty()) {
        decisions_.decide(choosing_);
        decisions_.resolve(choosing_);
        decisions_.ask_along();
        decisions_.set_off(choosing_);
    }

    // Meet: all who have come together in this step talk, and what lies about is found.
    news_.step();
    meetings_.step();
    guards_.catch_up();

    // Speak: those who are watched put that into words, and the game hears of stories.
    talks_.step();
    annals_.step();
}

void Step::serve_routes() {
    if (!route_queue_.empty()) {
        const ProfileScope profile("routes");
        router_.serve([&](uint32_t slot) { arrivals_.give_up_journey(slot, "no_route"); });
    }
}

Time Step::quiet_until(Time from) const {
    if (!route_queue_.empty() || !encounters_.empty()) {
        return from;
    }
    return std::min({people_.alarms().quiet_until(), things_.quiet_until(from),
                     plans_.quiet_until(from), news_.quiet_until(from), growth_.quiet_until(),
                     stirrings_.quiet_until(), talks_.quiet_until(), cut_off_.quiet_until(from)});
}

void Step::follow_plans() {
    plans_.step();
    cut_off_.step([&](uint32_t slot) { routine_.think_again(slot, Occasion::plan_changed); });
    for (const Things::Verdict& verdict : things_.step()) {
        const uint32_t slot = verdict.claim.person;
        const std::string_view failure = people_[slot].alive ? usage_.take_verdict(verdict) : "";
        if (!failure.empty() && !usage_.look_for_thing(slot, verdict.thing)) {
            end_order_to_use(slot, failure);
        }
    }
}

void Step::wake_the_due() {
    people_.alarms().take_due(due_);
    people_.alarms().take_reminded(reminded_);
    choosing_.clear();
    prefetcher_.for_waking(due_, [&](size_t index) { wake(due_[index]); });
    for (const uint32_t slot : reminded_) {
        remind(slot);
    }
}

void Step::wake(uint32_t slot) {
    const Person& person = people_[slot];
    if (!person.alive || person.doing == Doing::planning) {
        return;
    }
    if (person.doing == Doing::travelling) {
        // One who woke earlier may have sent them on another journey.
        if (person.wake_at == never && journeys_.wake(slot)) {
            arrivals_.arrive(slot);
        }
    } else if (!company_.is_over(slot)) {
        if (!is_due_to_choose(slot)) {
            transitions_.set_alarm(slot);
        }
    } else if (const RoleKind kind = groups_.kind_for(person); kind == RoleKind::party) {
        arrivals_.end_party(person.membership.group);
    } else {
        transitions_.leave_company(slot);
        if (kind == RoleKind::queue) {
            company_.leave_counter(slot);
        }
        orders_.resume(slot);
    }
    if (is_due_to_choose(slot)) {
        choosing_.push_back(slot);
    }
}

void Step::remind(uint32_t slot) {
    const Person& person = people_[slot];
    if (!person.alive || person.duties->remind_at != never) {
        return; // Something else has happened to them in this step.
    }
    if (person.is_down()) {
        control_.revive(slot);
    } else if (person.use().phase >= UsePhase::entering) {
        usage_.go_on(slot);
        end_order_to_use(slot, {});
    } else if (person.order().is_active() && !person.is_interrupted &&
               person.use().phase == UsePhase::none) {
        orders_.pursue(slot);
    }
}

/// One who has left their post for a need uses things by themselves, and their order waits.
void Step::end_order_to_use(uint32_t slot, std::string_view failure) {
    if (people_[slot].is_interrupted && people_[slot].activity != no_index) {
        orders_.resume(slot);
    } else {
        orders_.finish(slot, failure);
    }
}

bool Step::is_due_to_choose(uint32_t slot) const {
    const Person& person = people_[slot];
    return person.chooses_at <= clock_.calendar_now() && person.alive && person.is_at_rest() &&
           !person.membership.is_bound;
}

/// One who woke may have drawn another into something since, and a review may be the end of
/// someone.
void Step::list_those_who_choose() {
    reviews_.review_the_due(choosing_);
    std::erase_if(choosing_, [&](uint32_t slot) {
        const Person& person = people_[slot];
        if (!is_due_to_choose(slot)) {
            return true;
        }
        if (person.is_held()) {
            orders_.mind_needs(slot);
            return true;
        }
        return person.is_leaving() && harbour_.sees_off(slot);
    });
}

} // namespace thorp
