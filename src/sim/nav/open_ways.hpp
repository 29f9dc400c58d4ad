// Ways that need no search: their lengths come from the distance table, and their paths from the
// level as it was baked, with a building on every plot and all zones but the first asleep.
#pragma once

#include "sim/nav/chunk_marks.hpp"
#include "sim/nav/distance_table.hpp"
#include "sim/nav/route_cache.hpp"

namespace thorp {

class OpenWays {
public:
    OpenWays() = default;
    OpenWays(Terrain resting, const ZoneDetail& first_zone);

    /// Tells it where in the first zone the obstacles now are.
    void set_obstacles(std::span<const Box> reaches);

    [[nodiscard]] Waymark waymark_at(const Position& position) const;

    /// Negative if the table knows no way, or an obstacle or a short cut may lie on it.
    [[nodiscard]] float length_m(Vec2 from, Waymark from_mark, Vec2 to, Waymark to_mark) const {
        const float excess_m = table_->excess_m(from_mark, to_mark);
        const float metres = distance(from, to) + excess_m;
        if (excess_m < 0 || doubtful_.is_empty()) {
            return excess_m < 0 ? -1 : metres;
        }
        const float longest_m = longest_way_m(metres, doubt_m(from_mark, to_mark));
        return doubtful_.touches(terrain_.mesh.grid, bounds_of_way(from, to, longest_m)) ? -1
                                                                                         : metres;
    }
    [[nodiscard]] float doubt_m(Waymark from, Waymark to) const {
        return table_->doubt_m(from, to);
    }
    void expect(Waymark from, Waymark to) const { table_->prefetch_excess(from, to); }

    /// Whether the ground as it is now has two waymarks on different islands. It cannot tell where
    /// their own chunks have changed.
    [[nodiscard]] bool are_parted(const Terrain& now, Vec2 from, Waymark from_mark, Vec2 to,
                                  Waymark to_mark) const;

    /// Never null. Not for several threads at once.
    [[nodiscard]] Shared<Path> path(const Position& from, const Position& to) const;

    void forget_paths() { paths_.clear(); }
    /// For `Terrain::guide`.
    [[nodiscard]] const Shared<DistanceTable>& guide() const { return terrain_.guide; }

    /// For any two positions, with the cost of each door on the way.
    [[nodiscard]] float likely_m(const Position& from, const Position& to) const;

private:
    [[nodiscard]] uint32_t island_now(const Terrain& now, Vec2 at, Waymark mark) const;
    [[nodiscard]] float likely_within_zone_m(const Position& from, const Position& to) const;

    Terrain terrain_;
    Shared<DistanceTable> table_;
    Vector<Box> short_cuts_; // The ends of links that may be part of a way within the first zone.
    ChunkMarks doubtful_;
    mutable RouteCache paths_;
};

} // namespace thorp
