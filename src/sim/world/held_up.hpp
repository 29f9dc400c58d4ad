#pragma once

#include "sim/crowd/crowd.hpp"
#include "sim/life/life.hpp"

namespace thorp {

/// For a walker who gets no further. If someone who will not budge is in their way, such as a
/// player or a fallen body in a doorway, they take another way. If there is none, they step over
/// the fallen.
void find_way_round(uint32_t person, const Ground& ground, const Crowd& crowd, Life& life);

} // namespace thorp
