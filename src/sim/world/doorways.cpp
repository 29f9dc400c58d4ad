#include "sim/world/doorways.hpp"

#include "sim/crowd/steering.hpp"

namespace thorp {
namespace {

constexpr float waits_before_door_m = 0.55F;

/// How far along its route a walker will cross a door, if that is within reach.
std::optional<float> metres_to_door(const Bodies& bodies, uint32_t body, const Things& things,
                                    uint32_t door) {
    const Walk& walk = bodies.walk[body];
    const Vector<Waypoint>& points = walk.path->points;
    Position from = bodies.position(body);
    Vec2 to = walk.aim;
    float metres = 0;
    for (size_t next = walk.next + (walk.is_detouring ? 0 : 1); metres < thing_reach_m; ++next) {
        if (const std::optional<float> share = things.crossing(door, from, to)) {
            metres += *share * distance(from.at, to);
            return metres <= thing_reach_m ? std::optional(metres) : std::nullopt;
        }
        if (next >= points.size() || points[next].position.zone != from.zone) {
            break;
        }
        metres += distance(from.at, to);
        from.at = std::exchange(to, points[next].position.at);
    }
    return std::nullopt;
}

} // namespace

void mind_doorways(Bodies& bodies, Things& things, Usage& usage) {
    for (uint32_t body = 0; things.row_count() > 0 && body < bodies.count(); ++body) {
        for (const uint32_t door : things.near_chunk(bodies.polygon[body].chunk())) {
            const std::optional<float> metres = things[door].is_door() && !bodies.stands(body)
                                                    ? metres_to_door(bodies, body, things, door)
                                                    : std::nullopt;
            if (!metres) {
                continue;
            }
            if (things.kind_of(door).states[things[door].state].blocks) {
                usage.open_on_the_way(bodies.person[body].slot, door);
            } else {
                things.keep_as_it_is(door);
            }
            if (things.blocks(door)) {
                const Vec2 free = free_velocity(bodies, body);
                bodies.guide[body].pull =
                    limit_length(free, std::max(0.0F, *metres - waits_before_door_m) / braking_s) -
                    free;
            }
        }
    }
}

} // namespace thorp
