// Places and things that the game adds and removes, and what becomes of those who used them.
#include "sim/life/control.hpp"
#include "sim/nav/bake.hpp"

namespace thorp {

void Control::handle(const RemoveThing& command, Ticket /*ticket*/) {
    const uint32_t thing = life_.things.find(command.key);
    require(thing != no_index, "there is no thing '", command.key, "'");
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        if (life_.people[slot].use().thing == thing) {
            dispossess(slot, "no_such_thing");
        }
    }
    life_.things.remove(thing);
}

void Control::handle(const AddPlace& command, Ticket /*ticket*/) {
    life_.ground.check_zone(command.position.zone);
    const Rules& rules = life_.content.rules;
    PlaceSource source = place_of_kind(
        rules, command.place_kind.empty()
                   ? no_index
                   : index_of(command.place_kind, keys_of(rules.place_kinds), "kind of place"));
    source.key = command.key;
    source.name = command.name;
    source.capacity = command.capacity != no_index ? command.capacity : source.capacity;
    source.radius_m = command.radius_m >= 0 ? command.radius_m : source.radius_m;
    source.labels = command.labels;
    const std::optional<Anchor> anchor =
        life_.ground.terrain().anchor(command.position, snap_reach_m);
    if (!anchor) {
        refuse("'", command.key, "' cannot be added off the floor");
    }
    const bool is_new = life_.places.find(command.key) == no_index;
    const uint32_t place = life_.places.put(source, anchor->footing.position);
    if (!is_new) {
        turn_away_from(place, Occasion::place_changed);
    }
}

void Control::handle(const RemovePlace& command, Ticket /*ticket*/) {
    const uint32_t place = life_.places.find(command.key);
    require(place != no_index, "there is no place '", command.key, "'");
    turn_away_from(place, Occasion::place_removed);
    life_.places.remove(place);
}

void Control::turn_away_from(uint32_t place, Occasion occasion) {
    for (uint32_t slot = 0; slot < life_.people.slot_count(); ++slot) {
        if (life_.people[slot].alive) {
            turn_away(slot, place, occasion);
        }
    }
    if (occasion == Occasion::place_removed) {
        peers_.gatherings.look_again();
    }
}

void Control::turn_away(uint32_t slot, uint32_t place, Occasion occasion) {
    Person& person = life_.people[slot];
    peers_.population.evict(person, place, occasion == Occasion::place_removed);
    if (person.present_at == place) {
        person.present_at = no_index;
        // A place that was added while its zone slept was taken on trust, and may lie in a wall.
        const std::optional<Footing> floor =
            life_.ground.mesh().locate(person.position, rescue_reach_m);
        if (floor && distance(floor->position.at, person.position.at) > weld_m) {
            person.position = floor->position;
        }
        life_.people.note_moved(slot);
    }
    const bool in_group_there =
        person.membership.group != no_index && life_.groups[person.membership.group].place == place;
    if (person.place == place || in_group_there) {
        peers_.routine.break_off(slot);
        life_.journeys.stop(slot);
        person.next_occasion = occasion;
        peers_.orders.resume(slot);
    }
}

} // namespace thorp
