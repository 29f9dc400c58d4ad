// The coarse half of finding a route, without a search: it is read from the zone's index.
#pragma once

#include "sim/nav/gate_search.hpp"

namespace thorp {

/// The cheapest hops between two anchors of one island, or nearly so where they
/// step round obstacles. Empty if the index cannot tell: the zone has none, or the way that it
/// knows is shut or has grown dearer. Valid until this thread's next look-up. Adds the steps that
/// it took to `cost`.
[[nodiscard]] std::span<const Hop> look_up_gates(const Terrain& terrain, const Anchor& from,
                                                 const Anchor& to, Traveller traveller,
                                                 SearchCost& cost);

} // namespace thorp
