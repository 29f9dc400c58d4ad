#pragma once

#include "benchmarks.hpp"

namespace bench {

/// A market day beside DetourCrowd, for each body and tick. thorp's people live their lives, with
/// circles, parties and queues. Detour's only walk to where thorp's are going, or stand.
[[nodiscard]] Json race_at_market(const Options& options);

} // namespace bench
