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
    const Belief* known = people_.find_belief(slot, encounter.incident);
    if (const Incident* incident = incidents_.find(encounter.incident);
        guard != no_index && known != nullptr && incident != nullptr && !people_[guard].is_down()) {
        const Belief account = testimony_.account_of(slot, *incident, guard).value_or(*known);
        voices_.cue(Prompting::report, slot, guard, 0, account);
        news_.learn(guard, *incident, testimony_.as_told(account, slot, Source::reported));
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
        if (has_just_joined &&
            (person.activity == no_index || people_[member].activity == no_index ||
             person.present_at == no_index)) {
            glimpses_.note(person.tag, people_.tag_of(member), positions_.rough_position_of(slot),
                           clock_.calendar_now());
        }
        if (has_just_joined) {
            tell(member, slot, random);
        }
        tell(slot, member, random);
    }
}

/// Or that the listener has otherwise.
void Meetings::list_what_is_new(uint32_t teller, uint32_t listener) {
    const std::span<const Belief> theirs = people_.knowledge(listener);
    const auto row_for = [&](const Belief& belief) -> uint16_t& {
        return listeners_rows_[static_cast<size_t>(belief.incident)];
    };
    new_to_listener_.clear();
    for (size_t index = 0; index < theirs.size(); ++index) {
        row_for(theirs[index]) = static_cast<uint16_t>(index + 1);
    }
    for (const Belief& belief : people_.knowledge(teller)) {
        if (const uint16_t row = row_for(belief);
            row == 0 || (belief.names_culprit() && belief.culprit != theirs[row - 1].culprit)) {
            new_to_listener_.push_back(belief);
        }
    }
    for (const Belief& belief : theirs) {
        row_for(belief) = 0;
    }
}

void Meetings::pass_on(uint32_t teller, uint32_t listener, const Incident& incident,
                       bool is_exact) {
    const Belief* held = people_.find_belief(teller, incident.id);
    const std::optional<Belief> account =
        is_exact && held != nullptr ? *held : testimony_.account_of(teller, incident, listener);
    if (!account) {
        return;
    }
    Belief belief = testimony_.as_told(*account, teller, Source::told);
    if (!is_exact && !people_[listener].is_avatar) {
        testimony_.wear_down(belief, listener, incident);
        testimony_.bend(belief, listener, incident);
    }
    if (news_.learn(listener, incident, belief)) {
        voices_.cue(Prompting::gossip, teller, listener, 0, *account);
        // NOLINTNEXTLINE(readability-suspicious-call-argument): the listener replies.
        voices_.cue(Prompting::reply, listener, teller, 0, *account);
    } else if (people_.tag_of(listener) == incident.culprit.tag && !is_exact &&
               !people_[listener].is_avatar && account->culprit != incident.culprit.tag &&
               testimony_.is_wrongdoing(incident)) {
        pass_on(listener, teller, incident, false); // The culprit may help them to another name.
    }
}

/// Those who were ordered to talk tell all that is not stale, just as they have it. Others tell
/// what they happen to think of, if it is of interest, and nothing to a rival.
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
    for (const Belief& known : new_to_listener_) {
        const Incident* incident = incidents_.find(known.incident);
        if (incident == nullptr) {
            continue;
        }
        const float freshness = incidents_.freshness(*incident, clock_.calendar_now());
        const float chance = freshness * person.leanings[Leaning::gossip];
        if (const float drawn = is_ordered ? 0 : random.share();
            freshness <= 0 ||
            (!is_ordered &&
             (drawn >= chance ||
              drawn >= chance * testimony_.interest_in(*incident, known, teller, listener)))) {
            continue;
        }
        if (!std::exchange(is_willing, true) &&
            opinions_.is_rival(opinions_.of(teller, listener))) {
            return;
        }
        pass_on(teller, listener, *incident, is_ordered);
    }
}

} // namespace thorp
