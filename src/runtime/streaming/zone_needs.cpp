#include "runtime/streaming/zone_needs.hpp"

#include <algorithm>

namespace thorp {

namespace {

/// Adds the most pressing need for each zone that has none yet.
void add_needs(Vector<ZoneNeed>& needs, Vector<ZoneNeed> more, Vector<uint8_t>& is_needed) {
    std::sort(more.begin(), more.end(), [](const ZoneNeed& a, const ZoneNeed& b) {
        return std::pair(a.metres, a.zone) < std::pair(b.metres, b.zone);
    });
    for (const ZoneNeed& need : more) {
        if (std::exchange(is_needed[need.zone], 1) == 0) {
            needs.push_back(need);
        }
    }
}

Vector<ZoneNeed> one_door_on(const Fixtures& fixtures, std::span<const ZoneNeed> from) {
    Vector<ZoneNeed> beyond;
    for (const ZoneNeed& here : from) {
        for (const LinkEnd door : fixtures.doors_into[here.zone]) {
            if (!fixtures.links[door.link()].one_way || door.end() == 0) {
                const Position& entrance = fixtures.position_of(door.other());
                beyond.push_back(
                    {entrance.zone, here.doors + 1,
                     here.metres + distance(here.entrance.at, fixtures.position_of(door).at),
                     entrance});
            }
        }
    }
    return beyond;
}

} // namespace

Vector<ZoneNeed> list_needs(const World& world, uint32_t reach,
                            std::span<const uint32_t> about_to_wake) {
    Vector<ZoneNeed> needs;
    Vector<uint8_t> is_needed(world.ground().zone_count());
    Vector<ZoneNeed> frontier;
    for (const Observe& observer : world.detail().observers()) {
        frontier.push_back({observer.position.zone, 0, 0, observer.position});
    }
    add_needs(needs, frontier, is_needed);
    // A zone that is kept awake is walked through by no player, so nothing is loaded on its
    // account.
    for (const std::span<const uint32_t> zones : {world.ground().kept_awake(), about_to_wake}) {
        for (const uint32_t zone : zones) {
            add_needs(needs, {{zone}}, is_needed);
        }
    }
    Vector<uint8_t> is_reached(is_needed.size());
    for (uint32_t doors = 1; doors <= reach; ++doors) {
        const Vector<ZoneNeed> beyond = one_door_on(*world.town().resting.fixtures, frontier);
        frontier.clear();
        add_needs(frontier, beyond, is_reached);
        add_needs(needs, frontier, is_needed);
    }
    return needs;
}

} // namespace thorp
