#include "sim/life/control/plans.hpp"

#include "base/sorted.hpp"

#include <algorithm>

namespace thorp {

void Plans::add_handlers(CommandTable& table) {
    table.add<SetVariable>(*this);
    table.add<SetSystem>(*this);
    table.add<Gather>(*this);
    table.add<Dismiss>(*this);
}

/// Nobody plans for a calendar that stands still, since it will go on.
bool Plans::has_pace_changed() const {
    return clock_.present_pace() > 0 && clock_.present_pace() != circumstances_.planned_pace;
}

Time Plans::quiet_until(Time from) const {
    if (has_pace_changed()) {
        return from;
    }
    const bool pace_will_change = clock_.is_skipping() && clock_.calendar_pace() != 1;
    return std::min(gatherings_.quiet_until(),
                    pace_will_change ? round_up(clock_.skip_until(), life_step) : never);
}

/// At another pace, a walk to an appointment takes another share of the day.
void Plans::follow_pace() {
    circumstances_.planned_pace = clock_.present_pace();
    for (const CastMember& written : content_.cast) {
        if (const uint32_t slot = written.schedule.empty() ? no_index : people_.find(written.key);
            slot != no_index) {
            concerned_.push_back(slot);
        }
    }
    gatherings_.list_guests(concerned_);
    sort_and_thin(concerned_);
    for (const uint32_t slot : concerned_) {
        routine_.retime(slot);
    }
    concerned_.clear();
}

void Plans::step() {
    if (has_pace_changed()) {
        follow_pace();
    }
    gatherings_.step(concerned_);
    tell_the_concerned();
}

bool Plans::call(Gathering gathering, const Invitation& invitation) {
    if (!gatherings_.has_room()) {
        return false;
    }
    gatherings_.call(std::move(gathering), invitation, concerned_);
    gatherings_.look_again();
    tell_the_concerned();
    return true;
}

void Plans::tell_the_concerned() {
    sort_and_thin(concerned_);
    for (const uint32_t slot : concerned_) {
        routine_.reconsider(slot);
    }
    concerned_.clear();
}

/// Of activities, jobs and places.
Vector<const When*> Plans::conditions_on_variables(const Content& content) {
    Vector<const When*> all;
    const auto add = [&](const When& when) {
        if (!when.tests.empty()) {
            all.push_back(&when);
        }
    };
    for (const ActivityRule& activity : content.rules.activities) {
        add(activity.open.when);
    }
    for (const JobRule& job : content.rules.jobs) {
        add(job.when);
    }
    for (const PlaceKindRule& kind : content.rules.place_kinds) {
        add(kind.open.when);
    }
    for (const PlaceSource& place : content.places) {
        if (place.open != nullptr) {
            add(place.open->when);
        }
    }
    return all;
}

void Plans::handle(const SetVariable& command, Ticket /*ticket*/) {
    const Vector<VariableRule>& rules = content_.variables.entries;
    const uint32_t variable = index_of(command.key, keys_of(rules), "variable");
    rules[variable].check(command.value);
    set_variable(variable, command.value);
}

void Plans::set_variable(uint32_t variable, float value) {
    const float before = std::exchange(circumstances_.variables[variable], value);
    if (before == value) {
        return;
    }
    const auto is_judged = [&](const OfficeRule& office) {
        return std::ranges::count(office.judgements, variable, &Judgement::variable) > 0;
    };
    if (std::ranges::any_of(content_.rules.offices, is_judged)) {
        ++circumstances_.decrees;
    }
    for (const CastMember& written : content_.cast) {
        const auto is_turned = [&](const ScheduleEntry& entry) {
            return entry.when.tells_apart(variable, before, value);
        };
        if (const uint32_t slot =
                std::any_of(written.schedule.begin(), written.schedule.end(), is_turned)
                    ? people_.find(written.key)
                    : no_index;
            slot != no_index) {
            concerned_.push_back(slot);
        }
    }
    gatherings_.look_again();
    tell_the_concerned();
    const auto is_turned = [&](const When* when) {
        return when->tells_apart(variable, before, value);
    };
    if (std::any_of(openings_.begin(), openings_.end(), is_turned)) {
        for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
            routine_.leave_if_shut_out(slot);
        }
    }
}

void Plans::handle(const SetSystem& command, Ticket /*ticket*/) {
    if (command.who.empty()) {
        circumstances_.systems.set(command.system, command.is_on);
        for (uint32_t slot = 0; command.system == System::gatherings && slot < people_.slot_count();
             ++slot) {
            if (people_[slot].gathering != 0) {
                concerned_.push_back(slot);
            }
        }
    } else {
        const uint32_t slot = people_.need(command.who[0]);
        people_[slot].systems.set(command.system, command.is_on);
        people_.note_recast(slot);
        concerned_.push_back(slot);
    }
    tell_the_concerned();
}

void Plans::handle(const Gather& command, Ticket /*ticket*/) {
    gatherings_.gather(command, concerned_);
    tell_the_concerned();
}

void Plans::handle(const Dismiss& command, Ticket /*ticket*/) {
    gatherings_.dismiss(command.key, concerned_);
    tell_the_concerned();
}

} // namespace thorp
