// Reading what the library answers.
#pragma once

#include "common/failure.hpp"

#include <nlohmann/json.hpp>

namespace app {

using Json = nlohmann::ordered_json;

[[nodiscard]] inline std::string_view view_of(thorp_bytes bytes) {
    return {static_cast<const char*>(bytes.data), static_cast<size_t>(bytes.size)};
}

[[nodiscard]] inline Json parse_answer(thorp_text json) {
    return Json::parse(thorp::view_of(json));
}

/// Asks a question whose answer is JSON, as in `ask(reader, &thorp::Reader::explain, person)`.
/// Throws if it fails.
template <class Object, class Question, class... Arguments>
[[nodiscard]] Json ask(Object& object, Question question, const Arguments&... arguments) {
    thorp_text json{};
    check((object.*question)(arguments..., json));
    return parse_answer(json);
}

} // namespace app
