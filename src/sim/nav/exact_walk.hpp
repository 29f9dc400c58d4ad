// The exact half of finding a route: from hops to the corners of a taut line.
#pragma once

#include "sim/nav/gate_search.hpp"

namespace thorp {

/// The corners of a walk along hops that no link parts, in a zone that is awake. Empty if one of
/// them cannot be walked. Valid until this thread's next. Adds the steps that it took to `work`.
[[nodiscard]] std::span<const Corner> corners_along(const Terrain& terrain,
                                                    std::span<const Hop> hops, uint32_t& work);

} // namespace thorp
