#include "sim/life/society/opportunities.hpp"

namespace thorp {
namespace {

/// In a greater crowd, someone looks at only so many.
constexpr size_t most_looked_at = 256;

} // namespace

uint32_t Opportunities::place_of(uint32_t slot) const {
    const Person& person = people_[slot];
    const Gathering* gathering = gatherings_.find_for(person);
    const bool stands_round = gathering != nullptr && gathering->is_outside &&
                              person.keeps_appointment && person.began_at != never;
    return stands_round ? gathering->place : presence_.place_of(slot);
}

uint32_t Opportunities::other_party_in(const Deed& deed) const {
    const bool is_to_place = content_.rules.deeds[deed.kind].on == DeedRule::Object::place;
    return people_.find(is_to_place ? premises_.owner_of(deed.place) : deed.target);
}

bool Opportunities::is_spared(const Deed& deed) const {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const Person& target = people_[people_.find(deed.target)];
    // The game is asked before a grave deed is done to a player, so they need not opt in to those.
    // Nor need anyone to the lesser deeds that the game itself commands.
    const bool needs_no_leave = rule.is_grave ? target.is_avatar : deed.prompt == Prompt::commanded;
    const bool is_left_alone =
        rule.is_built_in && !target.systems.has(System::deeds) && !needs_no_leave;
    const bool is_in_a_scene =
        target.decider() == Decider::game && deed.prompt != Prompt::commanded;
    // Between players, nobody would be asked.
    const bool lacks_leave = deed.prompt == Prompt::commanded && target.is_avatar &&
                             (rule.is_grave || rule.consent != no_index);
    return target.duties->is_protected || lacks_leave || is_left_alone || is_in_a_scene;
}

Opportunities::Obstacle Opportunities::obstacle_in_target(const Deed& deed) const {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const uint32_t actor = people_.find(deed.actor);
    const uint32_t target = people_.find(deed.target);
    if (target == no_index || target == actor) {
        return {Bar::no_target};
    }
    if (const Clause* clause = matcher_.misfit(rule.target, target, actor)) {
        return {Bar::target, clause};
    }
    const bool wants_sleepers =
        rule.seeks ||
        (rule.target != no_index && std::ranges::count(content_.rules.patterns[rule.target].clauses,
                                                       Test::doing, &Clause::test) > 0);
    if (!people_.is_awake(target) && !wants_sleepers) {
        return {Bar::asleep};
    }
    return {is_spared(deed) ? Bar::spared : Bar::none};
}

Opportunities::Obstacle Opportunities::obstacle_in_parties(const Deed& deed) const {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const uint32_t actor = people_.find(deed.actor);
    const uint32_t other = other_party_in(deed);
    if (const Clause* clause = matcher_.misfit(rule.actor, actor, other)) {
        return {Bar::actor, clause};
    }
    if (const Clause* clause = deed.prompt == Prompt::own_accord
                                   ? matcher_.misfit(rule.motive, actor, other)
                                   : nullptr) {
        return {Bar::motive, clause};
    }
    return rule.on == DeedRule::Object::person ? obstacle_in_target(deed) : Obstacle();
}

bool Opportunities::is_seen(const Deed& deed) const {
    presence_.list_round(people_.find(deed.actor), onlookers_);
    return std::ranges::any_of(onlookers_, [&](uint32_t slot) {
        return people_.tag_of(slot) != deed.target && people_.is_awake(slot) &&
               people_.understands(slot);
    });
}

Opportunities::Obstacle Opportunities::obstacle_to(const Deed& deed) const {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const uint32_t actor = people_.find(deed.actor);
    const Person& person = people_[actor];
    const bool is_commanded = deed.prompt == Prompt::commanded;
    const bool is_free = circumstances_.systems.has(System::deeds) &&
                         person.decider() < Decider::game && people_.understands(actor) &&
                         (!rule.is_built_in || person.systems.has(System::deeds)) &&
                         !(rule.seeks && is_confined(content_.rules, person));
    if (!people_.is_awake(actor) || !(is_free || is_commanded)) {
        return {Bar::unable};
    }
    if (!circumstances_.holds(rule.when)) {
        return {Bar::wrong_time};
    }
    if (const Clause* clause = matcher_.place_misfit(rule.place, deed.place);
        clause != nullptr || (rule.on == DeedRule::Object::place && deed.place == no_index)) {
        return {Bar::place, clause};
    }
    if (const Obstacle obstacle = obstacle_in_parties(deed)) {
        return obstacle;
    }
    // Whoever is not commanded walks over.
    const SocietyTuning& tuning = content_.rules.tuning.society;
    if (rule.on == DeedRule::Object::person && (is_commanded || !rule.seeks) &&
        !presence_.are_together(actor, people_.find(deed.target),
                                is_commanded ? tuning.reach_m : 2 * tuning.near_m)) {
        return {Bar::too_far};
    }
    if (rule.on == DeedRule::Object::place && is_commanded && !presence_.is_at(actor, deed.place)) {
        return {Bar::too_far};
    }
    return {rule.is_secret && is_seen(deed) ? Bar::seen : Bar::none};
}

void Opportunities::list_sought(uint32_t slot) {
    candidates_.clear();
    const auto add = [&](PersonTag tag) {
        if (const uint32_t other = people_.find(tag); other != no_index && other != slot) {
            candidates_.push_back(other);
        }
    };
    matcher_.for_blames(slot, [&](const Incident& /*incident*/, PersonTag blamed) { add(blamed); });
    for (const std::span<const Feeling> feelings :
         {people_.feelings(slot), opinions_.shared_with(people_[slot].character)}) {
        for (const Feeling& feeling : feelings) {
            add(feeling.about);
        }
    }
    sort_and_thin(candidates_);
}

bool Opportunities::complete(Deed& deed, Random& random) {
    const DeedRule& rule = content_.rules.deeds[deed.kind];
    const uint32_t actor = people_.find(deed.actor);
    deed.place = place_of(actor);
    if (rule.on != DeedRule::Object::person) {
        return !obstacle_to(deed);
    }
    if (!matcher_.fits(rule.motive, actor, no_index, Matcher::Scope::alone) ||
        !matcher_.fits(rule.actor, actor, no_index, Matcher::Scope::alone) ||
        !circumstances_.holds(rule.when)) {
        return false;
    }
    rule.seeks ? list_sought(actor) : presence_.list_round(actor, candidates_);
    for (size_t tried = 0; tried < std::min(candidates_.size(), most_looked_at); ++tried) {
        std::swap(candidates_[tried],
                  candidates_[tried +
                              random.below(count_of(candidates_) - static_cast<uint32_t>(tried))]);
        deed.target = people_.tag_of(candidates_[tried]);
        if (!obstacle_in_parties(deed)) {
            return !obstacle_to(deed);
        }
    }
    return false;
}

} // namespace thorp
