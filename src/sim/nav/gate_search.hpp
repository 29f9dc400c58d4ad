// The coarse half of finding a route: A* over the gates of the chunks' summaries.
#pragma once

#include "sim/nav/terrain.hpp"

namespace thorp {

/// A walk inside one chunk, and the gate by which it leaves.
struct Hop {
    Footing from;
    Footing to;
    Stride stride;
    const Gate* exit = nullptr; ///< Null for the last.
};

/// The cheapest hops between two anchors; none if there is no way. Valid until this thread's next
/// search. Adds the steps that it took to `work`.
[[nodiscard]] std::span<const Hop> search_gates(const Terrain& terrain, const Anchor& from,
                                                const Anchor& to, uint32_t& work);

} // namespace thorp
