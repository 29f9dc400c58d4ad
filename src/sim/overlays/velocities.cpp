// A second of each body's velocity in white, and of the velocity that it wants in orange.
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_velocities(const World& world, Canvas& canvas) {
    const Bodies& bodies = world.crowd().bodies();
    for (uint32_t body = 0; body < bodies.count(); ++body) {
        if (bodies.velocity[body] != Vec2{}) {
            canvas.line(bodies.position(body), bodies.wanted[body], 0xFF9A3CFF);
            canvas.line(bodies.position(body), bodies.velocity[body], 0xFFFFFFFF);
        }
    }
}

Overlay velocities_overlay("velocities", draw_velocities);

} // namespace
} // namespace thorp
