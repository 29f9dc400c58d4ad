// The next few cells of a way, and how to get back to them round whoever is in it.
#pragma once

#include "base/small_list.hpp"
#include "sim/crowd/tile_claims.hpp"

namespace thorp {

/// What a body on tiles goes by.
struct TileScene {
    const Mesh& mesh;
    const Tiling& tiling;
    const TileClaims& claims;
    Bodies& bodies;

    [[nodiscard]] Point cell_of(uint32_t body) const {
        return tiling.cell_at(bodies.zone[body], bodies.at[body]);
    }
};

/// A cell that a body is to pass.
struct WayCell {
    Point cell;
    uint32_t next = 0;  ///< The waypoint that the way leads to from there, or that it is.
    float cells_on = 0; ///< From the first that is listed.
};

/// How far a body looks along its way, and for a way round, in cells.
constexpr int32_t tile_sight = 6;

struct WayAhead {
    SmallList<WayCell, tile_sight + 1> cells; ///< The first is abreast of the body, or is its own.
    bool has_end = false;                     ///< The last is where it is to stand.
};

/// Who keeps a body from taking one of `Tiling::steps` from a cell, or `no_index`.
[[nodiscard]] uint32_t blocker_of_step(const TileScene& scene, uint32_t body, Point cell,
                                       uint32_t step);

/// Of those between a way's first cell and its last, the last on which someone stands; or -1.
[[nodiscard]] ptrdiff_t last_cell_stood_on(const TileScene& scene, uint32_t body,
                                           const WayAhead& way);
/// For a body that stands, only the cell that it keeps to.
[[nodiscard]] WayAhead way_ahead_of(const TileScene& scene, uint32_t body);

/// The first step of the best way to a cell further on, over cells that nobody holds. If the end is
/// held, it is towards the nearest free cell. `no_index` if no step is better than staying.
[[nodiscard]] uint32_t first_step_of_detour(const TileScene& scene, uint32_t body,
                                            const WayAhead& way);

} // namespace thorp
