#pragma once

#include "sim/crowd/route_follower.hpp"
#include "sim/crowd/tile_detour.hpp"

namespace thorp {

/// Moves one body from the middle of one cell to the middle of the next, in place of steering. It
/// may begin a step of another body's, to change places with it, so bodies take their turns in
/// order.
class TileWalker {
public:
    TileWalker(const TileScene& scene, TileClaims& claims, uint32_t body)
        : scene_(scene), bodies_(scene.bodies), claims_(claims), body_(body),
          walk_(scene.bodies.walk[body]), follower_(scene.mesh, scene.bodies, body) {}

    std::optional<ReportKind> run(float seconds);

private:
    /// Gives the seconds that are left over.
    float move_towards(Vec2 to, float speed_mps, float seconds);
    [[nodiscard]] bool is_off_tiles() const;
    [[nodiscard]] bool find_middle();

    std::optional<ReportKind> choose_step();
    std::optional<ReportKind> reach_waypoint();
    void get_past(uint32_t blocker, uint32_t step, const WayAhead& way);
    [[nodiscard]] bool is_worth_following(uint32_t other, uint32_t step) const;
    [[nodiscard]] bool may_swap_with(uint32_t other) const;
    void begin_step(uint32_t body, Point way);

    const TileScene& scene_;
    Bodies& bodies_;
    TileClaims& claims_;
    uint32_t body_;
    Walk& walk_;
    RouteFollower follower_;
    bool is_walled_in_ = false;
};

} // namespace thorp
