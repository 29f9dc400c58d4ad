#include "thorp/handover.h"

#include "api/handles.hpp"

using namespace thorp;

thorp_status thorp_reader_restart_recording(thorp_reader* reader) {
    return ask(reader, [&](const World& world) -> thorp_status {
        if (reader->driver.recorder() == nullptr) {
            return fail(THORP_ERROR_NOT_FOUND, "the world is not recording");
        }
        reader->driver.recorder()->restart(world);
        return THORP_OK;
    });
}

thorp_status thorp_reader_guest_list(thorp_reader* reader, thorp_bytes* list) {
    return ask(reader, [&](const World& /*world*/) {
        not_null(list, "list") = {};
        Host* host = reader->driver.host();
        reader->bytes = host != nullptr ? host->guest_list() : Bytes();
        *list = {reader->bytes.data(), reader->bytes.size()};
        return THORP_OK;
    });
}

thorp_status thorp_world_expect_guests(thorp_world* world, thorp_bytes list) {
    return with_world(world, [&](Driver& driver) {
        require(driver.host() != nullptr && !driver.is_threaded(), "the world is no stepped host");
        const std::span<const uint8_t> bytes = checked_bytes(list, "list");
        const auto expect = [&] {
            driver.host()->expect_guests(bytes);
            return THORP_OK;
        };
        return guarded(expect, THORP_ERROR_BAD_INPUT);
    });
}
