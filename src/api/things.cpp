#include "thorp/things.h"

#include "api/answers.hpp"
#include "api/sending.hpp"

#include <algorithm>

using namespace thorp;

namespace {

void write_thing(JsonWriter& json, const World& world, const ZoneSpace& space, uint32_t row) {
    const Thing& thing = world.things()[row];
    const ThingKindRule& kind = world.things().kind_of(row);
    json.begin_object();
    json.text("key", thing.key);
    json.text("kind", kind.key);
    json.text("state", kind.states[thing.state].key);
    write_point(json, "at", space, thing.position);
    json.number("facing", angle_of(thing.facing));
    if (thing.is_door()) {
        json.number("width", space.to_game(2 * length(thing.half_span)));
        json.boolean("blocks", kind.states[thing.state].blocks);
    }
    if (const Vector<String>* locked_to = world.ground().keyholders_of_door(row)) {
        write_texts(json, "locked_to", *locked_to);
    }
    write_texts(json, "verbs", keys_of(kind.verbs));
    json.begin_array("slots");
    for (const uint32_t person : thing.occupants) {
        json.text({}, person != no_index ? person_key(world, person) : "");
    }
    json.end_array();
    write_labels(json, thing.labels);
    json.end_object();
}

} // namespace

void thorp_place_def_init(thorp_place_def* def, uint32_t size) {
    thorp_place_def defaults{};
    defaults.capacity = THORP_NO_INDEX;
    defaults.radius = -1;
    initialise(def, size, defaults);
}

thorp_status thorp_world_add_place(thorp_world* world, const thorp_place_def* given_def,
                                   thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        const thorp_place_def def = checked_def(given_def);
        return AddPlace{checked_key(def.key, "key"),
                        optional_key(def.kind, "kind"),
                        driver.space().to_local(def.position),
                        def.capacity,
                        checked_metres(driver, def.radius, "radius"),
                        checked_labels(def.labels),
                        optional_key(def.name, "name")};
    });
}

thorp_status thorp_world_remove_place(thorp_world* world, thorp_text key, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, RemovePlace{checked_key(key, "key")}, ticket);
    });
}

void thorp_thing_def_init(thorp_thing_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_world_add_thing(thorp_world* world, const thorp_thing_def* given_def,
                                   thorp_ticket* ticket) {
    return send_made(world, ticket, [&](const Driver& driver) {
        const thorp_thing_def def = checked_def(given_def);
        check_flags(def.flags, THORP_THING_SPANS);
        AddThing command{checked_key(def.key, "key"),
                         checked_key(def.kind, "kind"),
                         driver.space().to_local(def.position),
                         checked_float(def.facing, "facing"),
                         {},
                         checked_labels(def.labels)};
        if (def.flags != 0) {
            command.half_span = (driver.space().to_local({def.span_end, def.position.zone, 0}).at -
                                 command.position.at) /
                                2;
            command.position.at += command.half_span;
            require(length(command.half_span) > weld_m, "the ends of a span must differ");
        }
        return command;
    });
}

thorp_status thorp_world_remove_thing(thorp_world* world, thorp_text key, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, RemoveThing{checked_key(key, "key")}, ticket);
    });
}

thorp_status thorp_world_lock(thorp_world* world, thorp_text key, const thorp_text* names,
                              uint32_t name_count, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver,
                    SetLock{checked_key(key, "key"), true,
                            checked_keys(names, name_count, max_keyholders, "names")},
                    ticket);
    });
}

thorp_status thorp_world_unlock(thorp_world* world, thorp_text key, thorp_ticket* ticket) {
    return with_world(world, [&](Driver& driver) {
        return send(driver, SetLock{checked_key(key, "key"), false}, ticket);
    });
}

thorp_status thorp_reader_things(thorp_reader* reader, const thorp_position* centre, double radius,
                                 thorp_text* json) {
    return ask_for_json(reader, json, [&](const World& world) {
        const ZoneSpace& space = reader->driver.world_space();
        const Position middle = space.to_local(not_null(centre, "centre"));
        const float radius_m = checked_reach(space, radius, "radius");
        Vector<std::pair<float, uint32_t>> found;
        world.ground().mesh().grid.for_chunks_in(
            middle.zone, Box::around(middle.at, radius_m), [&](uint32_t chunk) {
                for (const uint32_t row : world.things().near_chunk(chunk)) {
                    if (const float metres = distance(world.things()[row].position.at, middle.at);
                        metres <= radius_m) {
                        found.emplace_back(metres, row);
                    }
                }
            });
        std::sort(found.begin(), found.end());
        found.erase(std::unique(found.begin(), found.end()), found.end());
        JsonWriter writer;
        writer.begin_array();
        for (const auto& [metres, row] : found) {
            write_thing(writer, world, space, row);
        }
        writer.end_array();
        return writer.take();
    });
}
