// A* for a body that is too wide for the usual way. Gates do not know how wide they are, so it goes
// from polygon to polygon, through those stretches of their sides that have room.
#pragma once

#include "sim/nav/gate_search.hpp"
#include "sim/nav/path.hpp"

namespace thorp {

/// Whether a link leads through a doorway that is too narrow. Others are as wide as their ends.
[[nodiscard]] bool is_too_narrow(const Terrain& terrain, const Position& from, const Position& to,
                                 float clearance_m);

/// A way that passes between no walls that are too close together, though it may graze corners.
/// Through a zone that sleeps it is coarse, and takes the room on trust. Empty if there is none.
[[nodiscard]] std::optional<Path> search_widely(const Terrain& terrain, const Anchor& from,
                                                const Anchor& to, Traveller traveller,
                                                uint32_t& work);

} // namespace thorp
