#include "sim/answers/totals.hpp"

#include "sim/life/life.hpp"

namespace thorp {

uint32_t living_count(const World& world) { return world.life().people().alive_count(); }

uint32_t tracked_count(const World& world) {
    const People& people = world.life().people();
    const std::span<const uint32_t> watched = world.detail().watched();
    return static_cast<uint32_t>(std::count_if(watched.begin(), watched.end(), [&](uint32_t slot) {
        return people[slot].detail == Detail::tracked;
    }));
}

uint32_t person_slot_count(const World& world) { return world.life().people().slot_count(); }

uint64_t alarms_rung(const World& world) { return world.life().people().alarms().rung(); }

float variable_value(const World& world, uint32_t variable) {
    return world.life().circumstances().variables[variable];
}

String town_ledger(const World& world) { return world.life().ledger().whole(); }

} // namespace thorp
