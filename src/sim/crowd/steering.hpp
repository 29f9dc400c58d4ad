#pragma once

#include "sim/content/tuning.hpp"
#include "sim/crowd/neighbour_grid.hpp"
#include "sim/nav/mesh.hpp"

namespace thorp {

/// People slow for their goal as if to reach it in this time.
constexpr float braking_s = 0.55F;

/// What a walker would do with nobody about.
inline Vec2 free_velocity(const Bodies& bodies, uint32_t body) {
    const Walk& walk = bodies.walk[body];
    return direction_of(walk.aim - bodies.at[body]) *
           std::min(walk.speed_mps, bodies.metres_left[body] / braking_s);
}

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
