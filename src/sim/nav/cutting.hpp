// Taking obstacles and buildings out of a chunk's floor.
#pragma once

#include "sim/content/content.hpp"
#include "sim/nav/chunk_mesh.hpp"

namespace thorp {

/// An outline as it is cut: grown by the zone's margin.
struct Cutter {
    Cutter(std::span<const Point> outline, float margin_m, float base_z, float height_m,
           bool is_opaque);

    [[nodiscard]] bool touches(const Polygon& polygon) const;

    Outline loop;
    Box bounds;
    float low_z;
    float high_z;
    bool blocks_sight;        ///< From a floor where it is in front of the eyes.
    bool is_building = false; ///< Which has walls from whatever floor it cuts.
};

/// For the building on a plot.
[[nodiscard]] Cutter cutter_of(const PlaceSource& plot, float margin_m);

/// Makes the walls of a stitched mesh block sight whatever is later cut out of its floor.
void screen_all_walls(ChunkMesh& mesh);

[[nodiscard]] ChunkMesh cut_chunk(const ChunkMesh& whole, const Box& bounds,
                                  std::span<const Cutter> cutters);

} // namespace thorp
