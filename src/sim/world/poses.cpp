#include "sim/world/poses.hpp"

#include "sim/life/life.hpp"
#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

Poses::Poses(const Surroundings& surroundings)
    : world_(surroundings), people_(surroundings.life.people()) {}

bool Poses::meets_shut_door(const Position& from, Vec2 to) const {
    const Vec2 with_girth = to + direction_of(to - from.at) * snap_reach_m / 3;
    const std::span<const uint32_t> near =
        world_.things.near_chunk(world_.ground.mesh().grid.chunk_at(from));
    return distance(from.at, to) <= longest_stride_m &&
           std::any_of(near.begin(), near.end(), [&](uint32_t thing) {
               return world_.things.blocks(thing) &&
                      world_.things.crossing(thing, from, with_girth);
           });
}

/// A locked door is an obstacle even while it is open, so that nobody slips in behind a keyholder.
/// For the keyholder's own avatar, the floor under it is still there.
std::optional<Position> Poses::step_through_locked_door(uint32_t slot, const Position& from,
                                                        Vec2 to) {
    const Mesh& uncut = world_.ground.baked().mesh;
    for (const uint32_t row : world_.things.near_chunk(uncut.grid.chunk_at(from))) {
        const Thing& door = world_.things[row];
        const auto is_in_doorway = [&](Vec2 at) {
            return distance(nearest_on_segment(door.position.at - door.half_span,
                                               door.position.at + door.half_span, at),
                            at) < snap_reach_m;
        };
        const Vector<String>* keyholders = world_.ground.keyholders_of_door(row);
        if (keyholders == nullptr || world_.things.blocks(row) ||
            !(is_in_doorway(from.at) || is_in_doorway(to) ||
              world_.things.crossing(row, from, to)) ||
            !world_.life.keys().admits(slot, *keyholders)) {
            continue;
        }
        if (const std::optional<Footing> start = uncut.locate(from, snap_reach_m)) {
            const Trace step = uncut.slide(start->polygon, start->position.at, to);
            const Position reached = uncut.footing(step.polygon, step.reached).position;
            if (is_in_doorway(reached.at) || world_.ground.mesh().locate(reached, weld_m)) {
                world_.things.keep_as_it_is(row);
                return reached;
            }
        }
    }
    return std::nullopt;
}

bool Poses::pose_body(uint32_t slot, Pose command) {
    const Position from = world_.crowd.position_of(slot);
    if (from.zone != command.position.zone) {
        return false;
    }
    if (command.keep_on_floor && meets_shut_door(from, command.position.at)) {
        command.position = from;
    } else if (command.keep_on_floor && people_[slot].is_avatar &&
               distance(from.at, command.position.at) <= longest_stride_m) {
        if (const std::optional<Position> reached =
                step_through_locked_door(slot, from, command.position.at)) {
            command.position = *reached;
            command.keep_on_floor = false;
        }
    }
    return world_.crowd.pose(slot, command.position, direction_at(command.facing),
                             command.keep_on_floor);
}

void Poses::handle(const Pose& command, Ticket /*ticket*/) {
    world_.ground.check_zone(command.position.zone);
    const uint32_t slot = people_.need(command.who);
    Person& person = people_[slot];
    require(person.is_avatar || person.is_handed_over, "'", person.key,
            "' is not an avatar, and has not been handed over");
    world_.life.control().follow_pose(slot, command.position);
    if (person.detail == Detail::embodied && pose_body(slot, command)) {
        world_.life.control().follow_body(slot);
        return;
    }
    // A pose for someone who has just gone indoors or through a door may still be on its way.
    if (!person.is_avatar) {
        return;
    }
    if (person.detail == Detail::embodied) {
        world_.detail.hide(slot);
    }
    person.position = command.position;
    person.facing = command.facing;
    people_.note_moved(slot);
}

void Poses::handle(const Warp& command, Ticket ticket) {
    world_.ground.check_zone(command.position.zone);
    const uint32_t slot = people_.find(command.who);
    const std::optional<Anchor> anchor =
        world_.ground.terrain().anchor(command.position, snap_reach_m);
    Event event{EventKind::order_failed, command.who.id, command.who.key,
                slot == no_index ? people_.why_missing(command.who) : "off_floor", ticket};
    if (slot != no_index) {
        event = people_.event_about(slot, event);
    }
    if (slot != no_index && anchor) {
        const Position& position = anchor->footing.position;
        if (people_[slot].detail == Detail::embodied && !world_.crowd.warp(slot, position)) {
            world_.detail.hide(slot);
        }
        world_.life.control().warp(slot, position);
        event.kind = EventKind::warped;
        event.text = {};
        event.position = &position;
    }
    world_.events.emit(world_.clock.now(), event);
}

} // namespace thorp
