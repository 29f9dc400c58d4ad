#pragma once

#include "sim/nav/chunk_grid.hpp"
#include "sim/nav/cutting.hpp"

namespace thorp {

/// A chunk that has plots in it, as it would be with all of them empty.
struct BuildingLand {
    uint32_t chunk = 0;
    ChunkMesh bare;
    Vector<uint32_t> plots; ///< Rows of the content's places.

    /// With the buildings of those plots for which `stands(place)` holds.
    template <class Stands>
    [[nodiscard]] ChunkMesh built_up(const Content& content, const ChunkGrid& grid, float margin_m,
                                     const Stands& stands) const {
        Vector<Cutter> cutters;
        for (const uint32_t place : plots) {
            if (stands(place)) {
                cutters.push_back(cutter_of(content.places[place], margin_m));
            }
        }
        return cut_chunk(bare, grid.bounds(chunk), cutters);
    }
};

} // namespace thorp
