#include "runtime/streaming/zone_keeper.hpp"

#include <algorithm>

namespace thorp {

void keep_zones_awake(const World& world, Streamer& streamer, bool waits, Session& session) {
    const Ground& ground = world.ground();
    const auto submit = [&](uint32_t zone, bool awake) {
        session.submit(command_bytes(SetZoneAwake{zone, awake}));
        log_message({.colour = log_note_colour},
                    concat("zone '", world.town().content.level.zones()[zone].key,
                           awake ? "' wakes" : "' sleeps"));
    };
    Vector<uint32_t> wanted(ground.kept_awake().begin(), ground.kept_awake().end());
    for (const Observe& observer : world.detail().observers()) {
        if (observer.position.zone != 0) {
            wanted.push_back(observer.position.zone);
        }
    }
    std::sort(wanted.begin(), wanted.end());
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    for (const uint32_t zone : ground.awake_zones().subspan(1)) {
        if (!std::binary_search(wanted.begin(), wanted.end(), zone)) {
            submit(zone, false);
        }
    }
    for (const uint32_t zone : wanted) {
        if (!ground.is_awake(zone) && streamer.holds(zone, waits)) {
            submit(zone, true);
        }
    }
}

} // namespace thorp
