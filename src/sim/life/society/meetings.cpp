#include "sim/life/society/meetings.hpp"

namespace thorp {

void Meetings::step() {
    for (size_t done = 0; done < encounters_.size();) { // Acting on one may add more.
        const size_t first = std::exchange(done, encounters_.size());
        prefetcher_.for_meeting(
            done - first,
            [&](size_t index) { return people_.find(encounters_[first + index].who); },
            [&](size_t index) { act_on(encounters_[first + index]); });
    }
    encounters_.clear();
}

void Meetings::act_on(Encounter encounter) {
    const uint32_t slot = people_.find(encounter.who);
    if (slot != no_index && encounter.kind == Encounter::Kind::reports) {
        report(slot, encounter);
    } else if (slot != no_index) {
        converse(slot, encounter.kind == Encounter::Kind::joined);
    }
}

void Meetings::report(uint32_t slot, const Encounter& encounter) {
    const uint32_t guard = people_.find(encounter.to);
    const Known* known = people_.find_known(slot, encounter.incident);
    if (const Incident* incident = incidents_.find(encounter.incident);
        guard != no_index && known != nullptr && incident != nullptr && !people_[guard].is_down()) {
        news_.learn(guard, *incident, {Source::reported, known->knows_culprit, slot});
    }
}

void Meetings::converse(uint32_t slot, bool has_just_joined) {
    Person& person = people_[slot];
    if (groups_.kind_for(person) != RoleKind::circle ||
        (has_just_joined ? std::exchange(person.membership.has_met, true)
                         : !person.membership.has_met)) {
        return;
    }
    circle_.clear();
    for (const uint32_t member : groups_[person.membership.group].members) {
        if (member != slot && people_[member].membership.has_met) {
            circle_.push_back(member);
        }
    }
    Random random = people_.random_for(slot, Purpose::meeting);
    if (has_just_joined) {
        friendships_.meet(slot, circle_, random);
    }
    for (const uint32_t member : circle_) {
        if (has_just_joined) {
            tell(member, slot, random);
        }
        tell(slot, member, random);
    }
}

void Meetings::list_what_is_new(uint32_t teller, uint32_t listener) {
    const auto degree_of = [](const Known& known) {
        return static_cast<uint8_t>(known.knows_culprit ? 2 : 1);
    };
    const auto mark_of = [&](const Known& known) -> uint8_t& {
        return listener_knows_[static_cast<size_t>(known.incident)];
    };
    new_to_listener_.clear();
    for (const Known& known : people_.knowledge(listener)) {
        mark_of(known) = degree_of(known);
    }
    for (const Known& known : people_.knowledge(teller)) {
        if (mark_of(known) < degree_of(known)) {
            new_to_listener_.push_back(known);
        }
    }
    for (const Known& known : people_.knowledge(listener)) {
        mark_of(known) = 0;
    }
}

/// Those who were ordered to talk tell all that is not stale. Others tell what they happen to think
/// of, and nothing to a rival.
void Meetings::tell(uint32_t teller, uint32_t listener, Random& random) {
    const Person& person = people_[teller];
    if (people_.knowledge(teller).empty() || person.is_avatar ||
        !circumstances_.runs(System::gossip, person) ||
        !circumstances_.runs(System::gossip, people_[listener])) {
        return;
    }
    list_what_is_new(teller, listener);
    const bool is_ordered = person.membership.is_bound;
    bool is_willing = is_ordered;
    for (const Known& known : new_to_listener_) {
        const Incident* incident = incidents_.find(known.incident);
        if (incident == nullptr) {
            continue;
        }
        const float freshness = incidents_.freshness(*incident, clock_.calendar_now());
        if (freshness <= 0 ||
            (!is_ordered && random.share() >= freshness * person.leanings[Leaning::gossip])) {
            continue;
        }
        if (!std::exchange(is_willing, true) &&
            opinions_.is_rival(opinions_.of(teller, listener))) {
            return;
        }
        news_.learn(listener, *incident, {Source::told, known.knows_culprit, teller});
    }
}

} // namespace thorp
