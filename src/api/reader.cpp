#include "api/handles.hpp"
#include "base/json_writer.hpp"
#include "sim/answers/totals.hpp"
#include "sim/world/state.hpp"

using namespace thorp;

thorp_status thorp::ask(thorp_reader* reader,
                        FunctionRef<thorp_status(const World&)> question) noexcept {
    return guarded([&] {
        require(not_null(reader, "reader").world != nullptr, "the read window has ended");
        const ThreadContext::Scope scope(reader->driver.reading_context());
        const ProfileScope profile("question");
        return question(*reader->world);
    });
}

thorp_status thorp::ask_for_json(thorp_reader* reader, thorp_text* json,
                                 FunctionRef<String(const World&)> question) noexcept {
    return ask(reader, [&](const World& world) {
        thorp_text& answer = not_null(json, "json");
        reader->text = question(world);
        answer = text_of(reader->text);
        return THORP_OK;
    });
}

namespace {

String summary_of(const World& world) {
    const Hashes hashes = hash_state(world);
    JsonWriter json;
    json.begin_object();
    json.number("seconds", static_cast<double>(world.clock().now()) / milliseconds_per_second);
    json.number("people", living_count(world));
    json.number("houses", world.places().home_count());
    json.hexadecimal("hash", hashes.whole);
    json.begin_object("hashes");
    for (const auto& [name, hash] : hashes.by_subsystem) {
        json.hexadecimal(name, hash);
    }
    json.end_object();
    json.end_object();
    return json.take();
}

} // namespace

thorp_status thorp_world_begin_read(thorp_world* world, uint32_t wait_milliseconds,
                                    thorp_reader** reader) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        not_null(reader, "reader") = nullptr;
        const World* state = driver.begin_read(std::chrono::milliseconds(wait_milliseconds));
        if (state == nullptr) {
            return fail(THORP_ERROR_BUSY, "a tick is under way, or another read window is open");
        }
        world->reader.world = state;
        *reader = &world->reader;
        return THORP_OK;
    });
}

void thorp_reader_end(thorp_reader* reader) {
    if (reader != nullptr && std::exchange(reader->world, nullptr) != nullptr) {
        reader->bytes = Bytes(); // A save is large, and rare.
        reader->driver.end_read();
    }
}

thorp_status thorp_reader_summary(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [](const World& world) { return summary_of(world); });
}

thorp_status thorp_reader_dump(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [](const World& world) { return dump_state(world); });
}

thorp_status thorp_reader_save(thorp_reader* reader, thorp_bytes* save) {
    return ask(reader, [&](const World& world) {
        thorp_bytes& answer = not_null(save, "save");
        reader->bytes = save_state(world);
        answer = {reader->bytes.data(), reader->bytes.size()};
        return THORP_OK;
    });
}

thorp_status thorp_reader_find_person(thorp_reader* reader, thorp_text key,
                                      thorp_person_id* person) {
    return ask(reader, [&](const World& world) -> thorp_status {
        const uint32_t slot = find_person(world, checked_text(key, "key"));
        not_null(person, "person").bits = slot != no_index ? person_id(world, slot).bits() : 0;
        return slot != no_index ? THORP_OK : fail(THORP_ERROR_NOT_FOUND, "nobody has that key");
    });
}

thorp_status thorp_reader_find_route(thorp_reader* reader, const thorp_position* from,
                                     const thorp_position* to, thorp_route* route) {
    return ask(reader, [&](const World& world) -> thorp_status {
        const ZoneSpace& space = reader->driver.world_space();
        const RouteRequest request{space.to_local(not_null(from, "from")),
                                   space.to_local(not_null(to, "to")), true};
        not_null(route, "route") = {};
        const Terrain& terrain = world.ground().terrain();
        const std::optional<Anchor> start = terrain.anchor(request.from, snap_reach_m);
        const std::optional<Anchor> goal = terrain.anchor(request.to, snap_reach_m);
        if (!start || !goal) {
            return fail(THORP_ERROR_NOT_FOUND, "an end of the route is off the floor");
        }
        const Shared<Path> path = find_route(terrain, request, *start, *goal).path;
        if (path == nullptr) {
            return fail(THORP_ERROR_NOT_FOUND, "there is no way between the two");
        }
        reader->points.clear();
        for (const Waypoint& point : path->points) {
            reader->points.push_back(space.to_global(point.position));
        }
        *route = {reader->points.data(), count_of(reader->points), 0,
                  space.to_game(path->points.back().metres),
                  path->seconds_at(world.town().content.rules.tuning.walking.speed_mps)};
        return THORP_OK;
    });
}

thorp_status thorp_reader_can_see(thorp_reader* reader, const thorp_position* from,
                                  const thorp_position* to, uint32_t* visible) {
    return ask(reader, [&](const World& world) -> thorp_status {
        const Position viewer = reader->driver.world_space().to_local(not_null(from, "from"));
        const Position target = reader->driver.world_space().to_local(not_null(to, "to"));
        not_null(visible, "visible") = 0;
        if (world.ground().is_awake(viewer.zone)) {
            *visible = world.things().can_see(viewer, target) ? 1 : 0;
            return THORP_OK;
        }
        const Shared<ZoneDetail> detail = reader->driver.find_loaded(viewer.zone);
        if (detail == nullptr) {
            return fail(THORP_ERROR_NOT_FOUND, "the zone has not been loaded");
        }
        *visible = world.ground().mesh_with(*detail).can_see(viewer, target) &&
                           !world.things().is_door_shut_between(viewer, target.at)
                       ? 1
                       : 0;
        return THORP_OK;
    });
}
