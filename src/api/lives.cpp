#include "thorp/lives.h"

#include "api/answers.hpp"
#include "sim/answers/life_story.hpp"

using namespace thorp;

thorp_status thorp_reader_life(thorp_reader* reader, thorp_person_id person, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        not_null(json, "json") = text_of(reader->text = life_of(world, slot));
    });
}

thorp_status thorp_reader_opinion(thorp_reader* reader, thorp_person_id person, thorp_person_id of,
                                  double* opinion) {
    uint32_t other = no_index;
    const thorp_status status =
        ask_about(reader, of, [&](const World& /*world*/, uint32_t slot) { other = slot; });
    return status != THORP_OK ? status
                              : ask_about(reader, person, [&](const World& world, uint32_t slot) {
                                    not_null(opinion, "opinion") = opinion_of(world, slot, other);
                                });
}

thorp_status thorp_reader_standing(thorp_reader* reader, thorp_text faction, thorp_person_id of,
                                   double* standing) {
    uint32_t row = no_index;
    const thorp_status status = ask_about(reader, of, [&](const World& world, uint32_t slot) {
        row =
            row_of(world.town().content.rules.character.factions, checked_text(faction, "faction"));
        not_null(standing, "standing") = row != no_index ? reputation_with(world, row, slot) : 0;
    });
    return status == THORP_OK && row == no_index
               ? fail(THORP_ERROR_NOT_FOUND, "no faction has that key")
               : status;
}

thorp_status thorp_reader_incident(thorp_reader* reader, thorp_text key, thorp_text* json) {
    return ask(reader, [&](const World& world) -> thorp_status {
        std::optional<String> account =
            account_of(world, into(reader->driver.world_space()), checked_text(key, "key"));
        if (!account) {
            return fail(THORP_ERROR_NOT_FOUND, "no incident has that key");
        }
        not_null(json, "json") = text_of(reader->text = std::move(*account));
        return THORP_OK;
    });
}
