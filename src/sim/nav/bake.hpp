#pragma once

#include "sim/content/content.hpp"
#include "sim/nav/resting.hpp"

namespace thorp {

/// How far from the floor a place, a link's end or a person may be given, and be moved onto it.
constexpr float snap_reach_m = 0.75F;

/// How far the mesh keeps from walls and obstacles in a zone.
[[nodiscard]] float margin_of(const Content& content, uint32_t zone);

struct BakedLevel {
    Terrain whole; ///< With every zone awake. Its landmarks are the content's places, on the floor.
    RestingTerrain resting;
    Vector<Shared<ZoneDetail>> zones;
};

/// Builds the walk mesh and its summaries, and moves the content's geometry into the zones'
/// details. Throws InputError if a place or a link is nowhere near the floor.
[[nodiscard]] BakedLevel bake(Content& content);

/// The chunks of a level that still has its geometry, or the extents of that, with nothing in them.
[[nodiscard]] Terrain empty_terrain(const Content& content);

/// One zone again, from its geometry. It is to the bit what `bake` gave.
[[nodiscard]] ZoneDetail bake_zone(const Content& content, const Terrain& resting, uint32_t zone,
                                   ZoneSource source);

} // namespace thorp
