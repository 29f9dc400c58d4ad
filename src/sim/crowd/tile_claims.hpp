#pragma once

#include "base/hash_index.hpp"
#include "sim/crowd/bodies.hpp"
#include "sim/nav/tiling.hpp"

namespace thorp {

/// Who holds each cell. A body holds the one that it is in, and the one that it is stepping to.
class TileClaims {
public:
    TileClaims(const Tiling& tiling, const Bodies& bodies) : tiling_(tiling), bodies_(bodies) {}

    /// Call this at the start of each tick.
    void list();
    /// For a body that has begun a step.
    void note_step(uint32_t body) { add(body, bodies_.walk[body].step_to); }

    /// The first other body that holds a cell on this one's floor, or `no_index`.
    [[nodiscard]] uint32_t holder_of(Point cell, uint32_t body) const;

private:
    void add(uint32_t body, Vec2 at);

    const Tiling& tiling_;
    const Bodies& bodies_;
    HashIndex index_;
};

} // namespace thorp
