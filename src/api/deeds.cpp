#include "thorp/deeds.h"

#include "api/answers.hpp"
#include "sim/answers/dealings.hpp"

using namespace thorp;

thorp_status thorp_reader_deeds(thorp_reader* reader, thorp_person_id person, thorp_text target,
                                thorp_text* json) {
    std::optional<String> deeds;
    const thorp_status status = ask_about(reader, person, [&](const World& world, uint32_t slot) {
        deeds = deeds_open_to(world, slot, checked_text(target, "target"));
        not_null(json, "json") = text_of(reader->text = deeds.value_or(String()));
    });
    return status == THORP_OK && !deeds
               ? fail(THORP_ERROR_NOT_FOUND, "no person and no place has that key")
               : status;
}

thorp_status thorp_reader_property(thorp_reader* reader, thorp_text place, thorp_text* json) {
    return ask(reader, [&](const World& world) -> thorp_status {
        std::optional<String> property = property_of(world, checked_text(place, "place"));
        if (!property) {
            return fail(THORP_ERROR_NOT_FOUND, "no place has that key");
        }
        not_null(json, "json") = text_of(reader->text = std::move(*property));
        return THORP_OK;
    });
}

thorp_status thorp_reader_offices(thorp_reader* reader, thorp_text* json) {
    return ask(reader, [&](const World& world) -> thorp_status {
        not_null(json, "json") = text_of(reader->text = offices_of(world));
        return THORP_OK;
    });
}
