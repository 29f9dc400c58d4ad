// Who knows of the game's latest incident: red for those who know who did it, violet for those who
// blame another, and otherwise amber,
// with a line to whoever told them.
#include "sim/life/life.hpp"
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

uint32_t colour_of_belief(const Belief& belief, const Incident& incident) {
    if (!belief.names_culprit()) {
        return 0xFFB23CB0;
    }
    return belief.culprit == incident.culprit.tag ? 0xFF4A3CB0 : 0xB45CFFD0;
}

void draw_rumour(const World& world, Canvas& canvas) {
    const std::span<const Incident> incidents = world.life().incidents().keyed();
    const auto latest = std::max_element(incidents.begin(), incidents.end(),
                                         [](const Incident& a, const Incident& b) {
                                             return std::tie(a.time, a.id) < std::tie(b.time, b.id);
                                         });
    if (latest == incidents.end()) {
        return;
    }
    canvas.circle(latest->position, world.life().incidents().rule_of(*latest).sight_m, 0xFF4A3CFF);

    const People& people = world.life().people();
    const auto where = [&](uint32_t slot) {
        return world.life().positions().rough_position_of(slot, world.clock().now());
    };
    const float radius_m =
        std::max(0.5F, distance(canvas.bounds().low, canvas.bounds().high) / 600);
    for (const uint32_t slot : people.whereabouts().find(canvas.zone(), canvas.bounds())) {
        if (const Belief* known = people.find_belief(slot, latest->id)) {
            canvas.disc(where(slot), radius_m, colour_of_belief(*known, *latest));
            if (const uint32_t teller = people.find(known->from); teller != no_index) {
                canvas.line(where(slot), where(teller), 0xFFE9A870);
            }
        }
    }
}

Overlay rumour_overlay("rumour", draw_rumour);

} // namespace
} // namespace thorp
