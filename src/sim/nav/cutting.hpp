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
    bool blocks_sight;
};

/// For the building on a plot.
[[nodiscard]] Cutter cutter_of(const PlaceSource& plot, float margin_m);

[[nodiscard]] ChunkMesh cut_chunk(const ChunkMesh& whole, const Box& bounds,
                                  std::span<const Cutter> cutters);

} // namespace thorp
