// Places and things that the game adds and removes, and what becomes of those who used them.
#include "sim/life/control/place_control.hpp"

#include "sim/nav/bake.hpp"

namespace thorp {

void PlaceControl::handle(const RemoveThing& command, Ticket /*ticket*/) {
    const uint32_t thing = things_.find(command.key);
    require(thing != no_index, "there is no thing '", command.key, "'");
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].use().thing == thing) {
            control_.dispossess(slot, "no_such_thing");
        }
    }
    things_.remove(thing);
}

void PlaceControl::handle(const AddPlace& command, Ticket /*ticket*/) {
    ground_.check_zone(command.position.zone);
    const Rules& rules = content_.rules;
    PlaceSource source = place_of_kind(
        rules, command.of_kind.empty()
                   ? no_index
                   : index_of(command.of_kind, keys_of(rules.place_kinds), "kind of place"));
    source.key = command.key;
    source.name = command.name;
    source.capacity = command.capacity != no_index ? command.capacity : source.capacity;
    source.radius_m = command.radius_m >= 0 ? command.radius_m : source.radius_m;
    source.labels = command.labels;
    const std::optional<Anchor> anchor = ground_.terrain().anchor(command.position, snap_reach_m);
    if (!anchor) {
        refuse("'", command.key, "' cannot be added off the floor");
    }
    const bool is_new = places_.find(command.key) == no_index;
    const uint32_t place = places_.put(source, anchor->footing.position);
    if (!is_new) {
        turn_away_from(place, Occasion::place_changed);
    }
}

void PlaceControl::handle(const RemovePlace& command, Ticket /*ticket*/) {
    const uint32_t place = places_.need(command.key);
    turn_away_from(place, Occasion::place_removed);
    places_.remove(place);
}

void PlaceControl::turn_away_from(uint32_t place, Occasion occasion) {
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (people_[slot].alive) {
            turn_away(slot, place, occasion);
        }
    }
    if (occasion == Occasion::place_removed) {
        estates_.clear(place);
        gatherings_.look_again();
    }
}

void PlaceControl::turn_away(uint32_t slot, uint32_t place, Occasion occasion) {
    Person& person = people_[slot];
    population_.evict(person, place, occasion == Occasion::place_removed);
    if (person.present_at == place) {
        person.present_at = no_index;
        // A place that was added while its zone slept was taken on trust, and may lie in a wall.
        const std::optional<Footing> floor = ground_.mesh().locate(person.position, rescue_reach_m);
        if (floor && distance(floor->position.at, person.position.at) > weld_m) {
            person.position = floor->position;
        }
        people_.note_moved(slot);
    }
    const bool in_group_there =
        person.membership.group != no_index && groups_[person.membership.group].place == place;
    if (person.place == place || in_group_there) {
        routine_.break_off(slot);
        journeys_.stop(slot);
        person.next_occasion = occasion;
        orders_.resume(slot);
    }
}

void PlaceControl::find_floor_for_places_in(uint32_t zone) {
    Vector<uint32_t> moved;
    for (uint32_t row = 0; row < places_.count(); ++row) {
        Place& place = places_[row];
        const std::optional<Footing> floor =
            place.position.zone == zone && !place.is_removed &&
                    place.fabric.state == Fabric::State::fixed
                ? ground_.mesh().locate(place.position, rescue_reach_m)
                : std::nullopt;
        if (floor && distance(floor->position.at, place.position.at) > weld_m) {
            place.position = floor->position;
            moved.push_back(row);
        }
    }
    if (!moved.empty()) {
        places_.reset_caches();
    }
    for (const uint32_t row : moved) {
        turn_away_from(row, Occasion::place_changed);
    }
}

} // namespace thorp
