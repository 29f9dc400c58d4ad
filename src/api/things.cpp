#include "thorp/things.h"

#include "api/answers.hpp"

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
