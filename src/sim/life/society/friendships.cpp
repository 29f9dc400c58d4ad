#include "sim/life/society/friendships.hpp"

#include "sim/life/rules/affinity.hpp"
#include "sim/life/rules/nature.hpp"

namespace thorp {
namespace {

/// Most meetings leave little trace. Those who suit each other very well remember it.
constexpr float least_trace = 0.15F;
/// A quarrel rankles while it has this share of its strength.
constexpr float rankling_share = 0.3F;
/// What two can put behind them. What an incident has caused, or a designer has tied, stays.
constexpr std::array grudges{Bond::quarrel, Bond::long_quarrel, Bond::old_grudge, Bond::lost_love};

} // namespace

/// Small talk changes nothing between those who share a roof.
bool Friendships::can_change_minds(uint32_t first, uint32_t second) const {
    const Person& one = people_[first];
    const Person& other = people_[second];
    return (one.home != other.home || one.home == no_index) && people_.understands(first) &&
           people_.understands(second) && circumstances_.runs(System::ties, one) &&
           circumstances_.runs(System::ties, other);
}

bool Friendships::is_staged(uint32_t first, uint32_t second) const {
    const auto is_led = [](const Person& person) {
        return person.is_held() || person.membership.is_bound;
    };
    return is_led(people_[first]) || is_led(people_[second]);
}

void Friendships::meet(uint32_t slot, std::span<const uint32_t> circle, Random& random) {
    std::optional<uint32_t> go_between; // Sought only if it is needed.
    for (const uint32_t member : circle) {
        if (!can_change_minds(slot, member)) {
            continue;
        }
        if (!go_between) {
            const auto found =
                circle.size() > 1 ? std::find_if(circle.begin(), circle.end(),
                                                 [&](uint32_t other) {
                                                     return opinions_.counts_as_friend(slot, other);
                                                 })
                                  : circle.end();
            go_between = found != circle.end() ? *found : no_index;
        }
        const float liking = affinity(rules_, people_[slot], people_[member]);
        if (fall_out(slot, member, liking, random)) {
            quarrel(slot, member, circle);
            continue;
        }
        const bool is_introduced =
            *go_between != no_index &&
            (*go_between == member || opinions_.counts_as_friend(*go_between, member));
        warm(slot, member, liking + (is_introduced ? tuning_.introduction : 0));
    }
}

bool Friendships::fall_out(uint32_t first, uint32_t second, float liking, Random& random) const {
    const Person& one = people_[first];
    const Person& other = people_[second];
    const float chance = tuning_.quarrel_chance * std::max(0.0F, -liking) *
                         one.leanings[Leaning::temper] * other.leanings[Leaning::temper];
    // Small children's squabbles leave nothing behind.
    const bool is_old_enough = std::min(people_.years_of(first), people_.years_of(second)) >=
                               content_.rules.tuning.upbringing.minding_years;
    const float draw = random.share();
    return draw < chance * tuning_.old_wounds && !is_staged(first, second) &&
           one.character.age_stage == other.character.age_stage && is_old_enough &&
           (draw < chance || rankles(first, second));
}

bool Friendships::rankles(uint32_t first, uint32_t second) const {
    return opinions_.strength_of(first, second, Bond::quarrel) <
           rankling_share * rules_.reasons[rules_.row(Bond::quarrel)].amount;
}

void Friendships::warm(uint32_t first, uint32_t second, float liking) {
    if (liking <= 0 && !is_staged(first, second)) {
        return;
    }
    const float warmth = least_trace + square(std::max(0.0F, liking));
    const bool share_an_interest =
        (people_[first].character.interests & people_[second].character.interests) != 0;
    const uint32_t reason =
        rules_.row(share_an_interest ? Bond::shared_interest : Bond::good_company);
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

void Friendships::quarrel(uint32_t first, uint32_t second, std::span<const uint32_t> circle) {
    const bool is_renewed =
        rankles(first, second) && people_.is_grown(first) && people_.is_grown(second);
    const uint32_t reason = rules_.row(is_renewed ? Bond::long_quarrel : Bond::quarrel);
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
    news_.witness(first, incident);
    for (const uint32_t member : circle) {
        news_.witness(member, incident);
    }
}

void Friendships::review(uint32_t slot, Random& random) {
    const Person& person = people_[slot];
    const uint32_t rival = people_.find(person.character.worst_rival);
    if (rival == no_index || !circumstances_.has_settled() || !can_change_minds(slot, rival) ||
        person.cast != no_index || people_[rival].cast != no_index || people_[rival].is_held()) {
        return;
    }
    const float stubbornness =
        std::max(0.1F, person.leanings[Leaning::grudge] * people_.leaning(rival, Leaning::grudge));
    if (!happens(content_.calendar, random, tuning_.making_peace / stubbornness)) {
        return;
    }
    const bool were_rivals = opinions_.is_rival(opinions_.of(slot, rival));
    for (const Bond grudge : grudges) {
        opinions_.drop(slot, rival, rules_.row(grudge));
        opinions_.drop(rival, slot, rules_.row(grudge));
    }
    if (were_rivals && !opinions_.is_rival(opinions_.of(slot, rival))) {
        announcer_.announce(slot, "made_peace", rival);
    }
}

} // namespace thorp
