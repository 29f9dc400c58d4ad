#include "sim/life/society/meetings.hpp"

#include "sim/life/rules/affinity.hpp"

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
    for (const uint32_t member : circle_) {
        if (has_just_joined) {
            get_to_know(slot, member, random);
            tell(member, slot, random);
        }
        tell(slot, member, random);
    }
}

void Meetings::get_to_know(uint32_t first, uint32_t second, Random& random) {
    const Person& one = people_[first];
    const Person& other = people_[second];
    // Small talk changes nothing between those who share a roof.
    if ((one.home == other.home && one.home != no_index) || !people_.understands(first) ||
        !people_.understands(second) || !circumstances_.runs(System::ties, one) ||
        !circumstances_.runs(System::ties, other)) {
        return;
    }
    const bool is_staged =
        one.is_held() || other.is_held() || one.membership.is_bound || other.membership.is_bound;
    const float liking = affinity(rules_, one, other);
    const float friction =
        std::max(0.0F, -liking) * one.leanings[Leaning::temper] * other.leanings[Leaning::temper];
    if (random.share() < content_.rules.tuning.society.quarrel_chance * friction && !is_staged &&
        one.character.age_stage == other.character.age_stage) {
        quarrel(first, second);
        return;
    }
    if (liking <= 0 && !is_staged) {
        return;
    }
    // Most meetings leave little trace. Those who suit each other very well remember it.
    constexpr float least_trace = 0.15F;
    const float warmth = least_trace + square(std::max(0.0F, liking));
    const uint32_t reason = rules_.row((one.character.interests & other.character.interests) != 0
                                           ? Bond::shared_interest
                                           : Bond::good_company);
    for (const auto& [from, to] : {std::pair{first, second}, std::pair{second, first}}) {
        if (!people_[from].is_avatar) {
            opinions_.add(
                from, to,
                {reason,
                 rules_.reasons[reason].amount * warmth * people_.leaning(to, Leaning::charm),
                 true});
        }
    }
}

void Meetings::quarrel(uint32_t first, uint32_t second) {
    const uint32_t reason = rules_.row(Bond::quarrel);
    for (const auto& [from, to] : {std::pair{first, second}, std::pair{second, first}}) {
        opinions_.add(
            from, to,
            {reason, rules_.reasons[reason].amount * people_.leaning(from, Leaning::grudge), true});
    }
    const bool first_began =
        people_.leaning(first, Leaning::temper) >= people_.leaning(second, Leaning::temper);
    const auto [culprit, victim] =
        first_began ? std::pair(first, second) : std::pair(second, first);
    const Incident& incident = news_.make(Tidings::quarrel, culprit, victim);
    const uint8_t faction = people_[victim].character.faction;
    if (const FactionKindRule* kind = circumstances_.faction_kind_of(people_[victim]);
        kind != nullptr && kind->closes_ranks != no_index &&
        people_[culprit].character.faction != faction) {
        opinions_.add_shared(faction, culprit,
                             {kind->closes_ranks, rules_.reasons[kind->closes_ranks].amount, true});
    }
    news_.learn(first, incident, {Source::saw, true});
    for (const uint32_t member : circle_) {
        news_.learn(member, incident, {Source::saw, true});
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
