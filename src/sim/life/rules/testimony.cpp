#include "sim/life/rules/testimony.hpp"

namespace thorp {
namespace {

/// Of someone who has only their dislike to go by.
constexpr float sureness_of_suspicion = 0.35F;
/// A culprit is so much readier than others to lay it on an enemy.
constexpr float readiness_of_a_culprit = 3;
/// Kin always cover for a culprit, and this share of friends do.
constexpr float loyal_friends = 0.5F;

} // namespace

Random Testimony::random_for(uint32_t slot, const Incident& incident, Purpose purpose) const {
    return {hash_combine(people_[slot].random_seed, static_cast<uint64_t>(incident.id)), purpose,
            static_cast<uint64_t>(incident.time)};
}

bool Testimony::is_wrongdoing(const Incident& incident) const {
    const IncidentRule& rule = incidents_.rule_of(incident);
    return !rule.report_to.empty() ||
           (rule.reason != no_index && content_.rules.character.reasons[rule.reason].amount < 0);
}

bool Testimony::is_close_to(uint32_t slot, uint32_t other) const {
    return other != no_index && opinions_.is_friend(opinions_.of(slot, other));
}

uint32_t Testimony::enemy_of(uint32_t slot, const Incident& incident, bool goes_by_looks) const {
    std::pair worst{rules_.dislike_below, no_index};
    for (const Feeling& feeling : people_.feelings(slot)) {
        const uint32_t other = feeling.steps < 0 && feeling.incident != incident.id
                                   ? people_.find(feeling.about)
                                   : no_index;
        if (other == no_index || feeling.about == incident.victim.tag ||
            !people_.understands(other) ||
            (goes_by_looks ? looks_of(content_, people_[other].character) != incident.looks
                           : !people_.is_grown(other))) {
            continue;
        }
        // A ruler whom everyone resents is not therefore taken for a pickpocket.
        worst = std::min(worst, {opinions_.personal_opinion(slot, other), other});
    }
    return worst.second;
}

bool Testimony::frame(Belief& account, uint32_t teller, const Incident& incident, uint32_t listener,
                      float readiness) const {
    const float chance = rules_.lying * readiness * people_.leaning(teller, Leaning::grudge);
    const uint32_t enemy = random_for(teller, incident, Purpose::lie).share() < chance
                               ? enemy_of(teller, incident, false)
                               : no_index;
    if (enemy == no_index || enemy == listener || people_.tag_of(enemy) == account.culprit) {
        return false;
    }
    account.culprit = people_.tag_of(enemy);
    account.origin = people_.tag_of(teller);
    account.source = account.is_first_hand() ? Source::saw : account.source;
    account.from = PersonTag::nobody; // They name nobody who could gainsay it.
    account.set_certainty(1);
    account.is_lie = true;
    return true;
}

std::optional<Belief> Testimony::own_account(uint32_t culprit, const Incident& incident,
                                             uint32_t listener) const {
    Belief account{.origin = incident.culprit.tag, .incident = incident.id};
    if (!is_wrongdoing(incident) || rules_.lying == 0) {
        account.culprit = incident.culprit.tag;
        return account;
    }
    return frame(account, culprit, incident, listener, readiness_of_a_culprit)
               ? std::optional(account)
               : std::nullopt;
}

std::optional<Belief> Testimony::account_of(uint32_t teller, const Incident& incident,
                                            uint32_t listener) const {
    if (incidents_.rule_of(incident).is_secret && !is_close_to(teller, listener)) {
        return std::nullopt;
    }
    if (people_.tag_of(teller) == incident.culprit.tag) {
        return own_account(teller, incident, listener);
    }
    const Belief* held = people_.find_belief(teller, incident.id);
    if (held == nullptr || !is_wrongdoing(incident) || rules_.lying == 0) {
        return held != nullptr ? std::optional(*held) : std::nullopt;
    }
    Belief account = *held;
    const uint32_t blamed = people_.find(held->culprit);
    if (blamed != no_index && blamed != listener && people_.tag_of(teller) != incident.victim.tag &&
        !is_close_to(teller, listener) &&
        (opinions_.is_kin_to(teller, blamed) ||
         (is_close_to(teller, blamed) &&
          random_for(teller, incident, Purpose::loyalty).share() < loyal_friends))) {
        account.culprit = PersonTag::nobody;
        account.origin = people_.tag_of(teller);
        account.has_looks = false;
        account.is_lie = true;
    } else if (!held->names_culprit() || is_unsure(*held)) {
        frame(account, teller, incident, listener, 1);
    }
    return account;
}

Belief Testimony::as_told(const Belief& account, uint32_t teller, Source source) const {
    Belief belief = account;
    belief.from = people_.tag_of(teller);
    belief.source = source;
    belief.retellings = static_cast<uint8_t>(std::min(account.retellings + 1, UINT8_MAX));
    belief.set_certainty(account.certainty() * (source == Source::told ? rules_.retelling : 1));
    return belief;
}

void Testimony::wear_down(Belief& belief, uint32_t listener, const Incident& incident) const {
    Random random = random_for(listener, incident, Purpose::forgetting);
    const auto stays = [&](bool is_there, float share) {
        return random.share() >= rules_.forgetting * share && is_there;
    };
    belief.has_place = stays(belief.has_place, 1);
    belief.has_time = stays(belief.has_time, 1);
    belief.has_looks = stays(belief.has_looks, 1);
    // Nobody tells of a wedding without saying whose.
    if (!stays(true, 0.5F) && is_wrongdoing(incident)) {
        belief.culprit = PersonTag::nobody;
    }
}

void Testimony::bend(Belief& belief, uint32_t holder, const Incident& incident) const {
    const float doubt = belief.names_culprit() ? 1 - belief.certainty() : 1;
    const float chance = rules_.bending * doubt * people_.leaning(holder, Leaning::grudge);
    if (people_[holder].is_avatar || !is_wrongdoing(incident) ||
        random_for(holder, incident, Purpose::suspicion).share() >= chance) {
        return;
    }
    const uint32_t enemy = enemy_of(holder, incident, belief.has_looks);
    if (enemy != no_index && people_.tag_of(enemy) != belief.culprit) {
        belief.culprit = people_.tag_of(enemy);
        belief.origin = people_.tag_of(holder);
        belief.is_lie = false;
        // What someone thinks that they saw outweighs what they only suppose.
        belief.set_certainty(belief.source == Source::saw
                                 ? std::max(sureness_of_suspicion, rules_.acts_above)
                                 : sureness_of_suspicion);
    }
}

float Testimony::interest_in(const Incident& incident, const Belief& belief, uint32_t teller,
                             uint32_t listener) const {
    const auto knows_a_party = [&](uint32_t slot) {
        return people_.tag_of(slot) == incident.victim.tag ||
               std::ranges::any_of(people_.feelings(slot), [&](const Feeling& feeling) {
                   return (feeling.about == incident.victim.tag ||
                           feeling.about == belief.culprit) &&
                          feeling.incident != incident.id;
               });
    };
    const float reach = incidents_.rule_of(incident).reach;
    if (reach >= 1 || people_[listener].is_avatar || knows_a_party(listener)) {
        return 1;
    }
    return belief.is_first_hand() || knows_a_party(teller) ? std::max(reach, rules_.eyewitness)
                                                           : reach;
}

} // namespace thorp
