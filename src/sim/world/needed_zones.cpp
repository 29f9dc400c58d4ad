#include "sim/world/needed_zones.hpp"

#include "base/sorted.hpp"
#include "sim/life/life.hpp"

namespace thorp {
namespace {

template <class Record>
void add_zone_of(std::span<const uint8_t> command, Vector<uint32_t>& zones) {
    if (const std::optional<Record> record = command_as<Record>(command)) {
        zones.push_back(record->position.zone);
    }
}

void add_zone_of(const World& world, const PersonRef& who, Vector<uint32_t>& zones) {
    if (const uint32_t slot = world.life().people().find(who); slot != no_index) {
        zones.push_back(
            world.life().positions().rough_position_of(slot, world.clock().life_now()).zone);
    }
}

void add_zones_of(const World& world, const GiveOrder& order, Vector<uint32_t>& zones) {
    const auto add_zone_of_person = [&](const PersonRef& who) { add_zone_of(world, who, zones); };
    if (order.what == OrderKind::go) {
        zones.push_back(order.terms.goal.zone);
    } else if (order.what == OrderKind::patrol) {
        for (const Position& point : order.terms.points) {
            zones.push_back(point.zone);
        }
    } else if (order.what == OrderKind::join) {
        add_zone_of_person(order.target);
    } else if (order.what == OrderKind::talk || order.what == OrderKind::flee) {
        std::for_each(order.who.begin(), order.who.end(), add_zone_of_person);
    } else if (const uint32_t thing = world.things().find(order.thing); thing != no_index) {
        zones.push_back(world.things()[thing].position.zone);
    }
}

void add_zones_of(const World& world, std::span<const uint8_t> command, Vector<uint32_t>& zones) {
    add_zone_of<AddPerson>(command, zones);
    add_zone_of<AddPlace>(command, zones);
    add_zone_of<AddThing>(command, zones);
    add_zone_of<RaiseIncident>(command, zones);
    add_zone_of<Warp>(command, zones);
    if (const std::optional<GiveOrder> order = command_as<GiveOrder>(command)) {
        add_zones_of(world, *order, zones);
    }
    if (const std::optional<DoDeed> deed = command_as<DoDeed>(command)) {
        add_zone_of(world, deed->who, zones);
    }
    if (const std::optional<Gather> gather = command_as<Gather>(command)) {
        if (const uint32_t place = world.places().find(gather->place); place != no_index) {
            zones.push_back(world.places()[place].position.zone);
        }
    }
}

} // namespace

Vector<uint32_t> zones_needed_by(const World& world, std::span<const uint8_t> command) {
    const uint32_t zone_count = world.ground().zone_count();
    Vector<uint32_t> zones;
    try {
        if (zone_count > 1) {
            add_zones_of(world, command, zones);
        }
    } catch (const InputError&) {
        return {}; // It is refused when it runs.
    }
    std::erase_if(zones, [&](uint32_t zone) { return zone == 0 || zone >= zone_count; });
    sort_and_thin(zones);
    return zones;
}

} // namespace thorp
