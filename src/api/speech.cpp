#include "sim/answers/speech.hpp"

#include "api/handles.hpp"
#include "sim/answers/beliefs.hpp"
#include "sim/answers/history.hpp"
#include "sim/answers/people.hpp"
#include "sim/content/player_texts.hpp"

using namespace thorp;

namespace {

/// Runs a question about two people, unless either id is stale.
thorp_status
ask_about_two(thorp_reader* reader, thorp_person_id person, thorp_person_id by, thorp_text* json,
              FunctionRef<String(const World&, const Language&, uint32_t, uint32_t)> question) {
    uint32_t asker = no_index;
    const thorp_status status =
        ask_about(reader, by, [&](const World& /*world*/, uint32_t slot) { asker = slot; });
    return status != THORP_OK
               ? status
               : ask_about(reader, person, [&](const World& world, uint32_t slot) {
                     not_null(json, "json") = text_of(
                         reader->text = question(world, *reader->driver.language(), slot, asker));
                 });
}

} // namespace

thorp_status thorp_world_set_language(thorp_world* world, thorp_text name, thorp_text contents) {
    return with_world(world, [&](Driver& driver) {
        const std::string_view file = checked_text(name, "name");
        require(contents.data != nullptr || contents.size == 0,
                "'contents' has a size, but no data");
        driver.set_language(
            share(contents.size == 0
                      ? Language()
                      : Language(file, {contents.data, static_cast<size_t>(contents.size)})));
        return THORP_OK;
    });
}

thorp_status thorp_town_texts(const thorp_town* town, thorp_text* pot) {
    return guarded([&] {
        const AllocatorScope allocator(not_null(town, "town").allocator);
        thorp_text& answer = not_null(pot, "pot");
        const std::scoped_lock lock(town->answers_mutex);
        if (town->texts.empty()) {
            town->texts = template_of_texts(town->town->content);
        }
        answer = text_of(town->texts);
        return THORP_OK;
    });
}

thorp_status thorp_reader_topics(thorp_reader* reader, thorp_person_id person, thorp_person_id by,
                                 thorp_text* json) {
    return ask_about_two(reader, person, by, json,
                         [](const World& world, const Language& language, uint32_t who,
                            uint32_t asker) { return topics_for(world, language, who, asker); });
}

thorp_status thorp_reader_answer(thorp_reader* reader, thorp_person_id person, thorp_person_id by,
                                 thorp_text question, thorp_text about, thorp_text* json) {
    return ask_about_two(
        reader, person, by, json,
        [&](const World& world, const Language& language, uint32_t who, uint32_t asker) {
            return answer_of(world, language, who, asker, checked_text(question, "question"),
                             checked_text(about, "about"));
        });
}

thorp_status thorp_reader_brief(thorp_reader* reader, thorp_person_id person, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        not_null(json, "json") =
            text_of(reader->text = brief_of(world, *reader->driver.language(), slot));
    });
}

thorp_status thorp_reader_belief_trace(thorp_reader* reader, thorp_person_id person,
                                       thorp_text incident, thorp_text* json) {
    return ask_about(reader, person, [&](const World& world, uint32_t slot) {
        not_null(json, "json") =
            text_of(reader->text = trace_belief(world, slot, checked_text(incident, "incident")));
    });
}

thorp_status thorp_reader_chronicle(thorp_reader* reader, uint64_t* cursor, uint32_t most,
                                    thorp_text* lines) {
    return ask_for_json(reader, lines, [&](const World& world) {
        require(most > 0, "'most' must not be 0");
        Page page =
            chronicle_of(world, *reader->driver.language(), not_null(cursor, "cursor"), most);
        *cursor = page.next;
        return std::move(page.lines);
    });
}

thorp_status thorp_reader_stories(thorp_reader* reader, uint32_t most, thorp_text* json) {
    return ask_for_json(reader, json, [&](const World& world) {
        return stories_of(world, *reader->driver.language(), most);
    });
}

thorp_status thorp_reader_biography(thorp_reader* reader, thorp_text key, thorp_text* json) {
    return ask(reader, [&](const World& world) -> thorp_status {
        std::optional<String> biography =
            biography_of(world, *reader->driver.language(), checked_text(key, "key"));
        if (!biography) {
            return fail(THORP_ERROR_NOT_FOUND,
                        "nobody who lives or has lived in the town has that key");
        }
        not_null(json, "json") = text_of(reader->text = std::move(*biography));
        return THORP_OK;
    });
}
