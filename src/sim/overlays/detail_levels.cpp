// Everyone out of doors: embodied in green, tracked in yellow, abstract in violet; and the rings
// round each observer at which people enter those levels.
#include "sim/life/life.hpp"
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_detail_levels(const World& world, Canvas& canvas) {
    constexpr std::array<uint32_t, 3> colour_by_level{0xB98CFFFF, 0xFFE14FFF, 0x55F07AFF};
    constexpr float marker_m = 0.5F;
    const People& people = world.life().people();
    const Positions& positions = world.life().positions();
    for (const uint32_t slot : people.whereabouts().find(canvas.zone(), canvas.bounds())) {
        if (!positions.is_indoors(people[slot])) {
            canvas.circle(positions.rough_position_of(slot, world.clock().now()), marker_m,
                          colour_by_level[static_cast<size_t>(people[slot].detail)]);
        }
    }
    for (const Observe& observer : world.detail().observers()) {
        for (const Detail level : {Detail::tracked, Detail::embodied}) {
            canvas.circle(observer.position,
                          observer.radius_m + world.detail().reach_of(level, false),
                          colour_by_level[static_cast<size_t>(level)]);
        }
    }
}

Overlay detail_levels_overlay("detail_levels", draw_detail_levels);

} // namespace
} // namespace thorp
