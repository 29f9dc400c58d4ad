#pragma once

#include "sim/nav/distance_table.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// Measures the first zone from its summaries alone, in a time that grows as its area.
[[nodiscard]] DistanceTable survey_distances(const Terrain& terrain);

} // namespace thorp
