// Personal circles in white, or red while giving way. Each conversation's inner circle in orange,
// with its social circle round it. Gaze in cyan, and a yellow dot on whoever speaks. A player's
// social circle in green. Parties and queues are threaded in violet.
#include "sim/life/life.hpp"
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_groups(const World& world, Canvas& canvas) {
    const MannersTuning& tuning = world.town().content.rules.tuning.manners;
    const Bodies& bodies = world.crowd().bodies();
    const Groups& groups = world.life().groups();
    for (uint32_t body = 0; body < bodies.count(); ++body) {
        const Role& role = world.manners().manner(body).role;
        if (role.group >= groups.row_count()) {
            continue;
        }
        const std::span<const uint32_t> members = groups[role.group].members;
        const auto self = std::find(members.begin(), members.end(), bodies.person[body].slot);
        const auto before =
            std::find_if(std::reverse_iterator(self), members.rend(), [&](uint32_t slot) {
                const uint32_t other = world.crowd().body_of(slot);
                return other != no_index && world.manners().manner(other).role.group == role.group;
            });
        const Formation* formation = world.manners().formation_of(body);
        if (role.kind != RoleKind::circle && before != members.rend()) {
            canvas.line(bodies.position(body), world.crowd().position_of(*before), 0xB98CFFFF);
        } else if (role.kind == RoleKind::circle && before == members.rend() &&
                   formation != nullptr) {
            const Position middle{formation->middle, bodies.z[body], bodies.zone[body]};
            const float radius_m =
                tuning.circle_radius_m.at(static_cast<float>(members.size())) * role.space;
            canvas.disc(middle, radius_m, 0xFF9A3C60);
            canvas.circle(middle, radius_m + tuning.joining_m, 0xFF9A3CA0);
        }
    }
}

void draw_territories(const World& world, Canvas& canvas) {
    constexpr float speaker_dot_m = 0.09F;
    const MannersTuning& tuning = world.town().content.rules.tuning.manners;
    const Bodies& bodies = world.crowd().bodies();
    const Time now = world.clock().now();
    draw_groups(world, canvas);
    for (uint32_t body = 0; body < bodies.count(); ++body) {
        const Manner& manner = world.manners().manner(body);
        const Position position = bodies.position(body);
        canvas.circle(position, tuning.personal_circle_m * manner.role.space,
                      now < manner.gives_way_until ? 0xFF5A4FFF : 0xFFFFFF70);
        if (bodies.mover[body] == Mover::game) {
            canvas.circle(position, tuning.social_circle_m * manner.role.space, 0x55F07A90);
        }
        if (const uint32_t other = world.crowd().body_of(manner.gaze); other != no_index) {
            canvas.line(position, bodies.position(other), 0x35F0E0B0);
        }
        if (now < manner.speaks_until) {
            canvas.disc(position, speaker_dot_m, 0xFFE14FFF);
        }
    }
}

Overlay territories_overlay("territories", draw_territories);

} // namespace

} // namespace thorp
