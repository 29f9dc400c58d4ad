#pragma once

#include "sim/nav/building_land.hpp"
#include "sim/nav/distance_table.hpp"
#include "sim/nav/summary.hpp"

namespace thorp {

class GateIndex;

/// The meshes and summaries of one zone, from its first chunk on.
struct ZoneChunks {
    Vector<Shared<ChunkMesh>> meshes;
    Vector<Shared<ChunkSummary>> summaries;
    Shared<GateIndex> index{}; ///< It may have none.
};

/// All of a zone that is needed only while it is awake. It never changes.
struct ZoneDetail {
    uint32_t zone = 0;
    ZoneSource source;
    ZoneChunks as_begun;
    ZoneChunks built_up;       ///< With a building on every plot. It shares the chunks without one.
    Vector<BuildingLand> land; ///< In order of chunk.
    Shared<DistanceTable> distances{}; ///< Of `built_up`. Only the first zone has one.

    /// 0 unless it was too large for an index. Then the `route_index_mb` that would give it one.
    uint64_t index_mb_needed = 0;

    /// Null unless the chunk has plots.
    [[nodiscard]] const BuildingLand* land_at(uint32_t chunk) const;
    /// About how much memory it takes.
    [[nodiscard]] uint64_t bytes() const;
};

} // namespace thorp
