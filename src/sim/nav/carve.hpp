// Cuts overlapping outlines into convex pieces. Baking and obstacles both rest on this.
//
// It sweeps vertical slabs, between which no two edges cross, and counts winding numbers up each
// slab. There is no topology to corrupt: rounding can move an edge by a unit, and nothing worse.
#pragma once

#include "base/outline.hpp"

namespace thorp {

/// A loop and what it does to the ground where its winding number is positive.
struct Stencil {
    enum class Role : uint8_t { floor, cut, paint };

    std::span<const Point> loop;
    Role role = Role::floor;
    uint8_t area = 0; ///< For paint. Of two that overlap, the later shows.
};

struct Cutting {
    Outline corners; ///< Strictly convex and anticlockwise.
    uint8_t area = 0;
};

/// The floor inside the rectangle from `low` to `high`, less the cuts. Unpainted floor has area 0.
[[nodiscard]] Vector<Cutting> carve(Point low, Point high, std::span<const Stencil> stencils);

} // namespace thorp
