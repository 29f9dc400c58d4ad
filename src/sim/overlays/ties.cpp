// From each person in view: gold to their kin, green to their friends and red to their rivals.
#include "sim/life/life.hpp"
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_ties(const World& world, Canvas& canvas) {
    constexpr uint32_t most_people = 400;
    const People& people = world.life().people();
    const Opinions& opinions = world.life().opinions();
    const auto where = [&](uint32_t slot) {
        return world.life().positions().rough_position_of(slot, world.clock().now());
    };
    const std::span<const uint32_t> near =
        people.whereabouts().find(canvas.zone(), canvas.bounds());

    // In a wide view, only some people's ties can be told apart.
    for (size_t index = 0; index < near.size(); index += 1 + near.size() / most_people) {
        const uint32_t slot = near[index];
        for (const Feeling& feeling : people.feelings(slot)) {
            const uint32_t other = people.find(feeling.about);
            const float opinion = other != no_index ? opinions.of(slot, other) : 0;
            if (opinions.is_rival(opinion)) {
                canvas.line(where(slot), where(other), 0xFF4A3CB0);
            } else if (opinions.is_friend(opinion)) {
                canvas.line(where(slot), where(other),
                            world.town().content.rules.character.reasons[feeling.reason].is_kin
                                ? 0xFFD75A40
                                : 0x5AF08A50);
            }
        }
    }
}

Overlay ties_overlay("ties", draw_ties);

} // namespace
} // namespace thorp
