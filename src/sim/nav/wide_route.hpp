#pragma once

#include "sim/nav/gate_search.hpp"
#include "sim/nav/path.hpp"

namespace thorp {

/// The way for a traveller who needs clearance, given the `usual` one, which is exact. It keeps to
/// that if there is room, and otherwise searches. It begins and ends at the nearest spots that they
/// fit into. Empty if there is no way.
[[nodiscard]] std::optional<Path> find_wide_way(const Terrain& terrain, const Path& usual,
                                                const Anchor& from, const Anchor& to,
                                                Traveller traveller, uint32_t& work);

} // namespace thorp
