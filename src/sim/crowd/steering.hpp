#pragma once

#include "sim/content/tuning.hpp"
#include "sim/crowd/neighbour_grid.hpp"
#include "sim/nav/mesh.hpp"

namespace thorp {

/// Decides the velocity that a body wants: towards its aim, slower where it is crowded ahead,
/// round those whom it would meet, and clear of walls. It only reads.
struct Steering {
    const WalkingTuning& tuning;
    const Mesh& mesh;
    const Bodies& bodies;
    const NeighbourGrid& grid;
    const CrowdKernels& kernels;

    [[nodiscard]] Vec2 when_walking(uint32_t body) const;
    [[nodiscard]] Vec2 when_standing(uint32_t body) const;

private:
    [[nodiscard]] Vec2 among_others(uint32_t body, Vec2 heading, float free_speed) const;
    [[nodiscard]] std::optional<Vec2> making_way(uint32_t body, Vec2 heading) const;
    [[nodiscard]] Vec2 clear_of_walls(uint32_t body, Vec2 velocity, float reach_m) const;
};

} // namespace thorp
