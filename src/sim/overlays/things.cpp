// Obstacles in brown. Doors across their span when shut and swung aside when open, in red if they
// are locked. Other things with a ring for each slot, filled while it is taken.
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

constexpr uint32_t wood_colour = 0x8A5224FF;

void draw_plank(Canvas& canvas, const Position& from, Vec2 along, uint32_t colour) {
    constexpr float half_width_m = 0.07F;
    const auto corner = [&](float share, float side) {
        return Position{from.at + along * share +
                            left_of(direction_of(along)) * (side * half_width_m),
                        from.z, from.zone};
    };
    canvas.triangle({corner(0, -1), corner(1, -1), corner(1, 1)}, colour);
    canvas.triangle({corner(0, -1), corner(1, 1), corner(0, 1)}, colour);
}

void draw_thing(const World& world, uint32_t row, Canvas& canvas) {
    constexpr float slot_m = 0.28F;
    const Things& things = world.things();
    const Thing& thing = things[row];
    if (thing.is_door()) {
        const bool is_shut = things.kind_of(row).states[thing.state].blocks;
        draw_plank(canvas,
                   {thing.position.at - thing.half_span, thing.position.z, thing.position.zone},
                   (is_shut ? thing.half_span : left_of(thing.half_span)) * 2,
                   world.ground().keyholders_of_door(row) != nullptr ? 0xD43A1FFF : wood_colour);
    } else if (thing.occupants.empty()) {
        canvas.disc(thing.position, slot_m, wood_colour);
    }
    for (uint32_t slot = 0; slot < thing.occupants.size(); ++slot) {
        canvas.circle(things.position_of_slot(row, slot), slot_m, wood_colour);
        canvas.disc(things.position_of_slot(row, slot), slot_m,
                    thing.occupants[slot] != no_index ? 0xFFE14F40 : 0x8A522490);
    }
}

void draw_things(const World& world, Canvas& canvas) {
    for (const Block& obstacle : world.ground().obstacles()) {
        for (size_t corner = 0; obstacle.door == no_index && corner < obstacle.outline.size();
             ++corner) {
            const Point next = obstacle.outline[(corner + 1) % obstacle.outline.size()];
            draw_plank(canvas, {to_metres(obstacle.outline[corner]), obstacle.z, obstacle.zone},
                       to_metres(next - obstacle.outline[corner]), wood_colour);
        }
    }
    for (uint32_t row = 0; row < world.things().row_count(); ++row) {
        if (world.things()[row].kind != no_index) {
            draw_thing(world, row, canvas);
        }
    }
}

Overlay things_overlay("things", draw_things);

} // namespace

} // namespace thorp
