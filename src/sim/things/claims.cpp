#include "sim/things/claims.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// Of the verbs that can be done now, the one with the highest priority; of equals, the first
/// listed.
uint32_t winning_verb(const ThingKindRule& kind, uint32_t state, std::span<const Claim> claims) {
    uint32_t best = no_index;
    for (const Claim& claim : claims) {
        const VerbRule& verb = kind.verbs[claim.verb];
        if ((verb.from_states >> state & 1U) != 0 &&
            (best == no_index ||
             std::pair(verb.priority, best) > std::pair(kind.verbs[best].priority, claim.verb))) {
            best = claim.verb;
        }
    }
    return best;
}

} // namespace

void settle_claims(const ThingKindRule& kind, uint32_t state, std::span<const Claim> claims,
                   Time now, Vector<Outcome>& outcomes) {
    outcomes.assign(claims.size(), Outcome::refused);
    const uint32_t verb = winning_verb(kind, state, claims);
    const auto dice_of = [&](const Claim& claim) {
        return Random(claim.random_seed, Purpose::claim, static_cast<uint64_t>(now));
    };
    uint32_t rivals = 0;
    uint32_t behind = 0;
    uint64_t best_draw = 0;
    for (const Claim& claim : claims) {
        if (claim.verb == verb) {
            ++rivals;
            behind += claim.is_behind ? 1 : 0;
            best_draw = std::max(best_draw, dice_of(claim).bits());
        }
    }
    for (size_t index = 0; index < claims.size(); ++index) {
        if (claims[index].verb != verb) {
            continue;
        }
        const VerbRule& rule = kind.verbs[verb];
        const Winners winners =
            behind == 0 || behind == rivals ? rule.same_side : rule.opposite_sides;
        Random dice = dice_of(claims[index]);
        const bool is_luckiest = dice.bits() == best_draw;
        if (rivals == 1 || winners == Winners::all || (winners == Winners::one && is_luckiest)) {
            outcomes[index] = Outcome::done;
        } else if (dice.share() < rule.stumble_chance) {
            outcomes[index] = Outcome::stumbled;
        }
    }
}

} // namespace thorp
