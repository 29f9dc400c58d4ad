#pragma once

#include "sim/nav/terrain.hpp"

namespace thorp {

/// Cuts a zone's shapes and polygons into chunks, and gives a draft for each chunk of it. `steps`
/// counts the work, over as many zones as it is passed to, and there is a limit to that.
[[nodiscard]] Vector<ChunkDraft> draft_zone(const Content& content, const ChunkGrid& grid,
                                            uint32_t zone, const ZoneSource& source,
                                            uint64_t& steps);

} // namespace thorp
