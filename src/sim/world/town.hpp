#pragma once

#include "sim/nav/ground.hpp"
#include "sim/world/islands.hpp"

namespace thorp {

/// Where the zones of a packed town are to be had. It means nothing to the simulation.
struct Pack;

/// What is known of the whole level, even while little of it is in memory.
struct Survey {
    static constexpr size_t most_islands = 32;

    float walkable_m2 = 0;
    uint32_t polygon_count = 0;
    uint32_t island_count = 0;
    Vector<Island> largest_islands;
};

/// A town's files, compiled and baked. It never changes, so any number of worlds can share one.
struct Town {
    Content content;
    RestingTerrain resting;
    Survey survey;
    Vector<Shared<ZoneDetail>> zones; ///< Null for each that must be loaded.
    Shared<Pack> pack;                ///< Null unless it came from one.

    Town() = default;
    /// Bakes every zone, and keeps them all.
    explicit Town(Content compiled);

    /// How many people to generate unless the game says.
    [[nodiscard]] uint32_t usual_population() const;
};

/// Gives a world the detail of a packed town's zones.
class ZoneShelf {
public:
    ZoneShelf() = default;
    virtual ~ZoneShelf() = default;
    ZoneShelf(const ZoneShelf&) = delete;
    ZoneShelf& operator=(const ZoneShelf&) = delete;

    /// It waits, if the zone is not in memory. Throws InputError if it cannot be had.
    [[nodiscard]] virtual Shared<ZoneDetail> take(const Town& town, uint32_t zone) = 0;
};

/// From `shelf`, which may be null, or else from the town itself.
[[nodiscard]] Ground::Lender lender_for(const Town& town, ZoneShelf* shelf);

} // namespace thorp
