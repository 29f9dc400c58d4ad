// The level with every zone asleep: summaries and no meshes. It is all that must stay in memory.
#pragma once

#include "base/archive.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// Its summaries have a link for each baked door and a building on every plot, so they hold
/// whatever is locked or built. The first zone has none.
struct RestingTerrain : Terrain {
    /// Empty unless building on every plot would cut something off. Then `summaries` has the plots
    /// as they began, and this has them built.
    Vector<Shared<ChunkSummary>> once_built{};
};

[[nodiscard]] RestingTerrain put_all_to_sleep(const Content& content, const Terrain& as_begun,
                                              const Terrain& built_up);

/// For reading, pass the content's `empty_terrain`.
void describe_resting(Archive& archive, RestingTerrain& resting, const Content& content);

} // namespace thorp
