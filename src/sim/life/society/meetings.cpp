#include "sim/life/society/meetings.hpp"

#include "sim/life/foresight.hpp"

namespace thorp {

namespace {

// What affinity is made of. The largest part is chemistry, which is fixed for each pair.
constexpr float chemistry_share = 0.6F;
constexpr float per_shared_interest = 0.25F;
constexpr float per_shared_trait = 0.1F;
constexpr float per_opposite_trait = -0.3F;
constexpr float same_faction = 0.1F;
constexpr float other_stage_of_life = -0.25F;

} // namespace

void Meetings::step() {
    const Foresight foresight(life_);
    const auto group_of = [&](size_t index) {
        const uint32_t slot = life_.people.find(life_.encounters[index].who);
        return slot != no_index ? life_.people[slot].membership.group : no_index;
    };
    size_t done = 0;
    while (done < life_.encounters.size()) { // Acting on one may add more.
        const size_t first = std::exchange(done, life_.encounters.size());
        visit_with_hints(
            done - first, [&](size_t index) { act_on(life_.encounters[first + index]); },
            [&](size_t index) { life_.people.expect(life_.encounters[first + index].who); },
            [&](size_t index) { foresight.group(group_of(first + index)); },
            [&](size_t index) { foresight.whole_members(group_of(first + index)); });
    }
    life_.encounters.clear();
}

void Meetings::act_on(Encounter encounter) {
    const uint32_t slot = life_.people.find(encounter.who);
    if (slot != no_index && encounter.kind == Encounter::Kind::reports) {
        report(slot, encounter);
    } else if (slot != no_index) {
        converse(slot, encounter.kind == Encounter::Kind::joined);
    }
}

void Meetings::report(uint32_t slot, const Encounter& encounter) {
    const uint32_t guard = life_.people.find(encounter.to);
    const Known* known = find_known(life_.people[slot], encounter.incident);
    if (const Incident* incident = news_.incidents().find(encounter.incident);
        guard != no_index && known != nullptr && incident != nullptr &&
        !life_.people[guard].is_down) {
        news_.learn(guard, *incident, {Source::reported, known->knows_culprit, slot});
    }
}

Meetings::Talker Meetings::talker(uint32_t slot) const {
    const Person& person = life_.people[slot];
    Talker result{.slot = slot, .is_ordered = person.membership.is_bound};
    for_influences(rules_, person.character, [&](const Influence& influence, float degree) {
        result.gossip *= influence.factor(Leaning::gossip, degree);
        result.temper *= influence.factor(Leaning::temper, degree);
        result.charm *= influence.factor(Leaning::charm, degree);
    });
    return result;
}

void Meetings::converse(uint32_t slot, bool has_just_joined) {
    Person& person = life_.people[slot];
    if (life_.groups.kind_for(person) != RoleKind::circle ||
        (has_just_joined ? std::exchange(person.membership.has_met, true)
                         : !person.membership.has_met)) {
        return;
    }
    circle_.clear();
    for (const uint32_t member : life_.groups[person.membership.group].members) {
        if (member != slot && life_.people[member].membership.has_met) {
            circle_.push_back(member);
        }
    }
    if (circle_.empty()) {
        return;
    }

    const Talker newcomer = talker(slot);
    Random random = life_.random_for(slot, Purpose::meeting);
    for (const uint32_t member : circle_) {
        const Talker other = talker(member);
        if (has_just_joined) {
            get_to_know(newcomer, other, random);
            tell(other, slot, random);
        }
        tell(newcomer, member, random);
    }
}

float Meetings::affinity(const Person& first, const Person& second) const {
    const Character& one = first.character;
    const Character& other = second.character;
    const auto count = [](uint32_t set) { return static_cast<float>(std::popcount(set)); };
    uint32_t opposites = 0;
    for_members(one.traits, [&](uint32_t row) { opposites |= rules_.traits[row].opposites; });
    return Random(first.luck ^ second.luck, Purpose::friendship)
               .between(-chemistry_share, chemistry_share) +
           per_shared_interest * count(one.interests & other.interests) +
           per_shared_trait * count(one.traits & other.traits) +
           per_opposite_trait * count(opposites & other.traits) +
           (one.faction == other.faction && one.faction != no_row ? same_faction : 0) +
           (one.age_stage != other.age_stage ? other_stage_of_life : 0);
}

void Meetings::get_to_know(const Talker& first, const Talker& second, Random& random) {
    const Person& one = life_.people[first.slot];
    const Person& other = life_.people[second.slot];
    // Small talk changes nothing between those who share a roof.
    if ((one.home != no_index && one.home == other.home) || !life_.understands(first.slot) ||
        !life_.understands(second.slot) || !life_.circumstances.runs(System::ties, one) ||
        !life_.circumstances.runs(System::ties, other)) {
        return;
    }
    const bool is_staged =
        one.is_held() || other.is_held() || first.is_ordered || second.is_ordered;
    const float liking = affinity(one, other);
    const float friction = std::max(0.0F, -liking) * first.temper * second.temper;
    if (!is_staged && one.character.age_stage == other.character.age_stage &&
        random.share() < life_.content.rules.tuning.society.quarrel_chance * friction) {
        quarrel(first, second);
        return;
    }

    // Most meetings leave little trace. Those who suit each other very well remember it.
    constexpr float least_trace = 0.15F;
    const float warmth = least_trace + square(std::max(0.0F, liking));
    const uint32_t reason = rules_.row((one.character.interests & other.character.interests) != 0
                                           ? Bond::shared_interest
                                           : Bond::good_company);
    for (const auto& [from, to] : {std::pair{&first, &second}, std::pair{&second, &first}}) {
        if ((liking > 0 || is_staged) && !life_.people[from->slot].is_avatar) {
            life_.opinions.add(from->slot, to->slot,
                               {reason, rules_.reasons[reason].amount * warmth * to->charm, true});
        }
    }
}

void Meetings::quarrel(const Talker& first, const Talker& second) {
    const uint32_t reason = rules_.row(Bond::quarrel);
    for (const auto& [from, to] :
         {std::pair{first.slot, second.slot}, std::pair{second.slot, first.slot}}) {
        life_.opinions.add(
            from, to,
            {reason, rules_.reasons[reason].amount * life_.leaning(from, Leaning::grudge), true});
    }
    const bool first_began = first.temper >= second.temper;
    const Incident& incident = news_.make(Tidings::quarrel, first_began ? first.slot : second.slot,
                                          first_began ? second.slot : first.slot);
    const Person& victim = life_.people[life_.people.find(incident.victim.tag)];
    const uint32_t culprit = life_.people.find(incident.culprit.tag);
    if (const FactionKindRule* kind = life_.faction_kind_of(victim);
        kind != nullptr && kind->closes_ranks != no_index &&
        life_.people[culprit].character.faction != victim.character.faction) {
        life_.opinions.add_shared(
            victim.character.faction, culprit,
            {kind->closes_ranks, rules_.reasons[kind->closes_ranks].amount, true});
    }
    news_.learn(first.slot, incident, {Source::saw, true});
    for (const uint32_t member : circle_) {
        news_.learn(member, incident, {Source::saw, true});
    }
}

/// Those who were ordered to talk tell all that is not stale. Others tell what they happen to think
/// of, and nothing to a rival.
void Meetings::tell(const Talker& teller, uint32_t listener, Random& random) {
    const Person& person = life_.people[teller.slot];
    if (person.is_avatar || !life_.circumstances.runs(System::gossip, person) ||
        !life_.circumstances.runs(System::gossip, life_.people[listener])) {
        return;
    }
    for (const Known& known : person.character.knowledge.items()) {
        const Incident* incident = news_.incidents().find(known.incident);
        if (incident == nullptr) {
            continue;
        }
        const float freshness = news_.incidents().freshness(*incident, life_.clock.life_now());
        if (freshness > 0 &&
            (teller.is_ordered ||
             (random.share() < freshness * teller.gossip &&
              !life_.opinions.is_rival(life_.opinions.of(teller.slot, listener))))) {
            news_.learn(listener, *incident, {Source::told, known.knows_culprit, teller.slot});
        }
    }
}

} // namespace thorp
