// The rule by which rival claims on one thing are settled. Every peer applies it to the same
// claims.
#pragma once

#include "base/ids.hpp"
#include "base/random.hpp"
#include "sim/content/thing_rules.hpp"

#include <span>

namespace thorp {

struct Claim {
    uint32_t person = 0;
    uint32_t verb = 0;
    bool is_behind = false;  ///< Which side of the thing they are on.
    bool is_passing = false; ///< They only want to get through a door.
    Vec2 from;
    uint64_t random_seed = 0;
};

enum class Outcome : uint8_t { done, refused, stumbled };

/// One outcome for each claim. It does not depend on the order in which they came, nor on who made
/// them first: inside the guard time, all claims are at the same moment.
void settle_claims(const ThingKindRule& kind, uint32_t state, std::span<const Claim> claims,
                   Time now, Vector<Outcome>& outcomes);

} // namespace thorp
