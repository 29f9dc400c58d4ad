#include "thorp/streaming.h"

#include "api/handles.hpp"
#include "base/json_writer.hpp"

using namespace thorp;

struct thorp_open_file {
    Shared<Bytes> contents;
};

namespace {

/// Thrown to end a bake.
struct WriteFailed : std::exception {
    explicit WriteFailed(thorp_status given) : status(given) {}
    thorp_status status;
};

Vector<ZoneFile> checked_zone_files(const thorp_bake_def& def) {
    Vector<ZoneFile> files;
    for (uint32_t index = 0; index < def.file_count; ++index) {
        const thorp_zone_file& file = (&not_null(def.files, "files"))[index];
        files.push_back(
            {file.zone, checked_key(file.name, "name"), checked_bytes(file.contents, "contents")});
    }
    return files;
}

String zones_of(const World& world, const Streamer& streamer) {
    JsonWriter json;
    json.begin_object();
    json.begin_array("awake");
    for (const uint32_t zone : world.ground().awake_zones()) {
        json.number({}, zone);
    }
    json.end_array();
    uint64_t resident_bytes = 0;
    json.begin_array("loads");
    for (const Streamer::Report& load : streamer.report()) {
        json.begin_object();
        json.number("zone", load.zone);
        json.text("key", world.town().content.level.zones()[load.zone].key);
        if (load.doors != no_index) {
            json.number("doors", load.doors);
        }
        json.number("files", load.files);
        json.number("files_done", load.files_done);
        json.number("files_running", load.files_running);
        json.number("resident_bytes", load.resident_bytes);
        if (!load.failure.empty()) {
            json.text("failure", load.failure);
        }
        json.end_object();
        resident_bytes += load.resident_bytes;
    }
    json.end_array();
    json.number("resident_bytes", resident_bytes);
    json.number("budget_bytes", streamer.settings().budget_bytes);
    json.end_object();
    return json.take();
}

} // namespace

void thorp_bake_def_init(thorp_bake_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_town_bake(const thorp_town* town, const thorp_bake_def* given_def) {
    return guarded([&]() -> thorp_status {
        const AllocatorScope allocator(not_null(town, "town").allocator);
        const thorp_bake_def def = checked_def(given_def);
        require(def.write != nullptr, "'write' is null");
        const auto write = [&](std::string_view path, std::span<const uint8_t> contents) {
            if (const thorp_status status =
                    def.write(def.user, text_of(path), {contents.data(), contents.size()});
                status != THORP_OK) {
                throw WriteFailed(status);
            }
        };
        try {
            write_pack(*town->town, checked_zone_files(def), write);
        } catch (const WriteFailed& failed) {
            return fail(failed.status, "a file of the pack could not be written");
        }
        return THORP_OK;
    });
}

thorp_status thorp_world_open_file(thorp_world* world, uint32_t zone, thorp_text name,
                                   thorp_open_file** file, thorp_bytes* contents) {
    return with_world(world, [&](Driver& driver) {
        not_null(file, "file") = nullptr;
        not_null(contents, "contents") = {};
        const std::string_view wanted = checked_text(name, "name");
        const auto open = [&]() -> thorp_status {
            Shared<Bytes> bytes = driver.streamer().find_file(zone, wanted);
            if (bytes == nullptr) {
                return fail(THORP_ERROR_BUSY, "the file is not in memory");
            }
            *file = make_owned<thorp_open_file>(thorp_open_file{bytes}).release();
            *contents = {bytes->data(), bytes->size()};
            return THORP_OK;
        };
        return guarded(open, THORP_ERROR_NOT_FOUND);
    });
}

void thorp_open_file_close(thorp_open_file* file) { destroy(file); }

thorp_status thorp_reader_zones(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(reader, json, [&](const World& world) {
        return zones_of(world, reader->driver.streamer());
    });
}
