#pragma once

#include "sim/content/content.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// How far from the floor a place, a link's end or a person may be given, and be moved onto it.
constexpr float snap_reach_m = 0.75F;

/// How far the mesh keeps from walls and obstacles in a zone.
[[nodiscard]] float margin_of(const Content& content, uint32_t zone);

/// Builds the walk mesh and its summaries. The landmarks are the content's places, in order, moved
/// onto the floor. Throws InputError if a place or a link is nowhere near it.
[[nodiscard]] Terrain bake(const Content& content);

/// The same ground with a building on every plot. A way across it is open whatever is built.
[[nodiscard]] Terrain with_every_plot_built(const Content& content, Terrain terrain);

/// The area of all polygons, seen from above.
[[nodiscard]] double walkable_area_m2(const Mesh& mesh);

} // namespace thorp
