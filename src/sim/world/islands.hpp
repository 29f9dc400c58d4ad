#pragma once

#include "sim/nav/terrain.hpp"

namespace thorp {

/// A stretch of floor that has no way to any other.
struct Island {
    uint32_t number = 0; ///< As `Terrain::island_of` gives it.
    float area_m2 = 0;
    Position middle; ///< Of its largest polygon.
};

/// The largest first.
[[nodiscard]] Vector<Island> list_islands(const Terrain& terrain);

} // namespace thorp
