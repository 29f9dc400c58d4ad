#pragma once

#include "base/memory.hpp"

namespace thorp {

/// Matches those without a home or work to the nearest room. Like every planner, it knows only its
/// digest, remembers nothing, and answers with commands.
[[nodiscard]] Vector<Bytes> plan_housing(const Bytes& digest);

} // namespace thorp
