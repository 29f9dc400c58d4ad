#include "runtime/streaming/zone_keeper.hpp"

namespace thorp {

void keep_observed_zones_awake(const World& world, Session& session) {
    const Ground& ground = world.ground();
    const std::span<const Observe> observers = world.detail().observers();
    for (uint32_t zone = 1; zone < ground.zone_count(); ++zone) {
        const bool observed =
            std::any_of(observers.begin(), observers.end(),
                        [&](const Observe& observer) { return observer.position.zone == zone; });
        if (observed != ground.is_awake(zone) && (observed || ground.can_sleep(zone))) {
            session.submit(command_bytes(SetZoneAwake{zone, observed}));
            log_message({.colour = log_note_colour},
                        concat("zone '", world.town().content.level.zones()[zone].key,
                               observed ? "' wakes" : "' sleeps"));
        }
    }
}

} // namespace thorp
