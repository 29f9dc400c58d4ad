// The coarse half of finding a route, without a search: it is read from the zone's index.
#pragma once

#include "sim/nav/gate_search.hpp"

namespace thorp {

/// The cheapest hops between two anchors of one island, as `search_gates` would find them. Empty if
/// the index cannot tell: the zone has none, or something has changed along the way that it knows.
/// Valid until this thread's next look-up. Adds the steps that it took to `cost`.
[[nodiscard]] std::span<const Hop> look_up_gates(const Terrain& terrain, const Anchor& from,
                                                 const Anchor& to, Traveller traveller,
                                                 SearchCost& cost);

} // namespace thorp
