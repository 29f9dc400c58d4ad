// What the tests of speech, beliefs and the chronicle have in common.
#pragma once

#include "support/dealings.hpp"

namespace thorp::testing {

/// A written person who stands still.
inline std::string bystander(std::string_view key, Spot at, std::string_view more = {}) {
    return fmt::format("[[person]]\nkey = '{0}'\nat = [{1}, {2}]\nschedule = [{{ from = '00:00', "
                       "at = [{1}, {2}] }}]\n{3}\n",
                       key, at.x, at.y, more);
}

inline void add_ulf(Play& play, Spot at = {1, 1}) {
    play.act("add_avatar",
             fmt::format(R"("key": "player", "name": "Ulf", "at": [{}, {}])", at.x, at.y));
}

/// What they say to the player.
inline Heard ask(Play& play, std::string_view who, std::string_view question,
                 std::string_view about = {}) {
    play.act("ask", fmt::format(R"("who": "{}", "by": "player", "question": "{}"{})", who, question,
                                about.empty() ? "" : fmt::format(R"(, "about": "{}")", about)));
    play.settle();
    const std::vector<Heard> said = play.heard(THORP_EVENT_SAID, who);
    return said.empty() ? Heard() : said.back();
}

/// `fields` are those of the incident "it", beside its key and its kind.
inline void commit(Play& play, std::string_view kind, std::string_view fields) {
    play.act("incident", fmt::format(R"("key": "it", "kind": "{}", {})", kind, fields));
    play.run(0.2);
}

/// The answer to a question that gives JSON: `question(reader, json)`.
template <class Question> Json json_of(Play& play, const Question& question) {
    Reader reader = play.read();
    thorp_text json{};
    check(question(reader, json));
    return Json::parse(view_of(json));
}

inline Json trace_of(Play& play, std::string_view who) {
    const thorp_person_id id = play.id_of(who);
    return json_of(play, [&](Reader& reader, thorp_text& json) {
        return reader.belief_trace(id, "it", json);
    });
}

inline std::vector<Json> chronicle_of(Play& play) {
    Reader reader = play.read();
    std::vector<Json> entries;
    uint64_t cursor = 0;
    for (bool has_more = true; has_more; has_more = cursor != 0) {
        thorp_text line{};
        check(reader.chronicle(cursor, 1, line));
        if (line.size > 0) {
            entries.push_back(Json::parse(view_of(line)));
        }
    }
    return entries;
}

} // namespace thorp::testing
