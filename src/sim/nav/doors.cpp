#include "sim/nav/doors.hpp"

#include "sim/nav/bake.hpp"

#include <algorithm>

namespace thorp {

namespace {

constexpr float door_leaf_m = 0.05F; // Half its thickness.
constexpr float before_door_m = 0.35F;
constexpr float unlocking_s = 2;

} // namespace

Block leaf_of(const Door& door) {
    const Vec2 across = left_of(direction_of(door.half_span));
    Block leaf{"door", door.middle.zone, {}, door.middle.z};
    leaf.door = door.thing;
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        leaf.outline.push_back(to_point(door.middle.at + door.half_span * corner.x +
                                        across * (door_leaf_m * corner.y)));
    }
    return leaf;
}

DoorEnds ends_of(const Content& content, const Door& door) {
    const Vec2 out = left_of(direction_of(door.half_span)) *
                     (door_leaf_m + margin_of(content, door.middle.zone) + before_door_m);
    DoorEnds ends{door.middle, door.middle};
    ends[0].at += out;
    ends[1].at += -out;
    return ends;
}

void lead_through(const Content& content, const Mesh& mesh, const DoorEnds& ends, uint32_t link,
                  Fixtures& fixtures) {
    const std::optional<Footing> from = mesh.locate(ends[0], before_door_m);
    const std::optional<Footing> to = mesh.locate(ends[1], before_door_m);
    if (!from || !to) {
        return;
    }
    Link& way = fixtures.links[link];
    way.ends = {from->position, to->position};
    way.chunks = {from->polygon.chunk(), to->polygon.chunk()};
    way.seconds = unlocking_s;
    way.cost = std::max(unlocking_s * content.rules.tuning.walking.speed_mps,
                        distance(way.ends[0].at, way.ends[1].at) * fixtures.least_cost);
    fixtures.link_ends.emplace_back(way.chunks[0], 2 * link);
    fixtures.link_ends.emplace_back(way.chunks[1], 2 * link + 1);
}

Vector<Door> baked_doors(const Content& content) {
    Vector<Door> doors;
    for (uint32_t row = 0; row < content.things.size(); ++row) {
        if (const ThingSource& thing = content.things[row];
            thing.locked_to && thing.location.zone != 0) {
            doors.push_back({row, content.level.position_of(thing.location), thing.half_span});
        }
    }
    std::sort(doors.begin(), doors.end(), [&](const Door& a, const Door& b) {
        const DoorEnds first = ends_of(content, a);
        const DoorEnds second = ends_of(content, b);
        return is_before(first, second) || (!is_before(second, first) && a.thing < b.thing);
    });
    return doors;
}

bool is_before(const DoorEnds& a, const DoorEnds& b) {
    const auto order = [](const DoorEnds& ends) {
        return std::tuple(ends[0].zone, ends[0].at.x, ends[0].at.y, ends[0].z, ends[1].at.x,
                          ends[1].at.y);
    };
    return order(a) < order(b);
}

} // namespace thorp
