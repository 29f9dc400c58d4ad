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

    static constexpr size_t batch_size = 64;

    /// For up to `batch_size` at once. Each stage is done for them all, so that the processor has
    /// several to work on while it waits for memory, a root or a quotient.
    void when_walking(std::span<const uint32_t> walkers, std::span<Vec2> velocities) const;
    [[nodiscard]] Vec2 when_standing(uint32_t body) const;

private:
    /// What a walker would do but for those ahead.
    struct Wish {
        Vec2 heading;
        float speed_mps = 0;
        bool looks_ahead = false;
        bool makes_way = false;
    };

    [[nodiscard]] Wish wish_of(uint32_t body) const;
    [[nodiscard]] LookAhead look_of(uint32_t body, const Wish& wish) const;
    [[nodiscard]] Vec2 among_others(uint32_t body, const Wish& wish, const SeenAhead& seen) const;

    [[nodiscard]] std::optional<Vec2> making_way(uint32_t body, Vec2 heading) const;
    [[nodiscard]] Vec2 clear_of_walls(uint32_t body, Vec2 velocity, float reach_m) const;
};

} // namespace thorp
