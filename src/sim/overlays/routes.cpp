// What is left of every journey: exact legs in cyan, coarse ones in violet.
#include "sim/life/life.hpp"
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_routes(const World& world, Canvas& canvas) {
    const People& people = world.life().people();
    for (const uint32_t slot : people.whereabouts().find(canvas.zone(), canvas.bounds())) {
        const Path rest = world.way_ahead(slot);
        for (size_t next = 1; next < rest.points.size(); ++next) {
            canvas.line(rest.points[next - 1].position, rest.points[next].position,
                        rest.points[next].leg == Leg::coarse ? 0xB98CFF90 : 0x35F0E090);
        }
    }
}

Overlay routes_overlay("routes", draw_routes);

} // namespace
} // namespace thorp
