#pragma once

#include "common/answers.hpp"

namespace app {

/// Asks for every page of an answer, as in `for_pages(reader, &thorp::Reader::census, print)`.
template <class Question, class Visit>
void for_pages(thorp::Reader& reader, Question question, const Visit& visit) {
    constexpr uint32_t lines_per_page = 16384;
    uint64_t cursor = 0;
    for (bool has_more = true; has_more;) {
        thorp_text lines{};
        check((reader.*question)(cursor, lines_per_page, lines));
        visit(thorp::view_of(lines));
        has_more = cursor != 0;
    }
}

/// Likewise, and calls `visit(json)` for each line.
template <class Question, class Visit>
void for_records(thorp::Reader& reader, Question question, const Visit& visit) {
    for_pages(reader, question, [&](std::string_view lines) {
        for (size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
            visit(Json::parse(lines.substr(0, end)));
            lines.remove_prefix(end + 1);
        }
    });
}

} // namespace app
