#pragma once

#include "sim/life/growth/census.hpp"

namespace thorp {

/// How the town is faring, as JSON; docs/growth.md lists the fields. `with_private_money` adds what
/// people and households have, which visits everyone.
[[nodiscard]] String ledger_of(const LifeParts& life, const Censuses& censuses,
                               bool with_private_money);

} // namespace thorp
