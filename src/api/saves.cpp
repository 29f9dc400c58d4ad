#include "thorp/saves.h"

#include "api/handles.hpp"

using namespace thorp;

thorp_status thorp_world_begin_save(thorp_world* world) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        if (!driver.saver().begin()) {
            return fail(THORP_ERROR_BUSY, "a save is under way");
        }
        if (!driver.is_threaded()) {
            driver.step(0); // If that is busy, the save is made by the next step that is not.
        }
        return THORP_OK;
    });
}

thorp_status thorp_world_take_save(thorp_world* world, thorp_bytes* save) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        not_null(save, "save") = {};
        switch (driver.saver().phase()) {
        case Saver::Phase::idle:
            return fail(THORP_ERROR_NOT_FOUND, "no save has been asked for");
        case Saver::Phase::failed:
            return fail(THORP_ERROR_OUT_OF_MEMORY,
                        "the save did not fit in memory, or in its limit");
        case Saver::Phase::ready:
            *save = {driver.saver().save().data(), driver.saver().save().size()};
            return THORP_OK;
        default:
            return fail(THORP_ERROR_BUSY, "the save is not ready yet");
        }
    });
}

thorp_status thorp_reader_patch_report(thorp_reader* reader, thorp_text* json) {
    return ask_for_json(
        reader, json, [&](const World& /*world*/) { return reader->driver.patch_report().json(); });
}

thorp_status thorp_world_take_recording(thorp_world* world, thorp_bytes* bytes) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        not_null(bytes, "bytes") = {};
        if (driver.recorder() == nullptr || !driver.recorder()->take(world->recorded)) {
            return fail(THORP_ERROR_NOT_FOUND, "the world is not recording");
        }
        *bytes = {world->recorded.data(), world->recorded.size()};
        return THORP_OK;
    });
}

thorp_status thorp_reader_mark_recording(thorp_reader* reader) {
    return ask(reader, [&](const World& world) -> thorp_status {
        if (reader->driver.recorder() == nullptr) {
            return fail(THORP_ERROR_NOT_FOUND, "the world is not recording");
        }
        reader->driver.recorder()->mark(world);
        return THORP_OK;
    });
}
