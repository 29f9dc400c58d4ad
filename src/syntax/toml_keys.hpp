// For whoever gives text to toml++: the core and thorp-import. It needs nothing of either.
#pragma once

#include <algorithm>
#include <string_view>

namespace thorp {

constexpr size_t max_key_parts = 32;

/// The length of the comment or quoted text that `rest` begins with; 1 for anything else.
inline size_t toml_token_length(std::string_view rest) {
    if (rest[0] == '#') {
        return std::min(rest.find('\n'), rest.size());
    }
    if (rest[0] != '"' && rest[0] != '\'') {
        return 1;
    }
    const bool triple = rest.size() >= 3 && rest[1] == rest[0] && rest[2] == rest[0];
    const std::string_view quote = rest.substr(0, triple ? 3 : 1);
    for (size_t at = quote.size(); at < rest.size(); ++at) {
        if (rest.substr(at).starts_with(quote)) {
            // Text in triple quotes may end in quotes of its own.
            return triple ? std::min(rest.find_first_not_of(rest[0], at), rest.size()) : at + 1;
        }
        at += rest[at] == '\\' && rest[0] == '"' ? 1 : 0;
    }
    return rest.size();
}

/// toml++ limits brackets but not dots, and recurses once for each part of a dotted key. This gives
/// the line of the first key that has too many, or else 0.
inline size_t line_of_deep_key(std::string_view text) {
    size_t dots = 0;
    for (size_t at = 0; at < text.size(); at += toml_token_length(text.substr(at))) {
        const char letter = text[at];
        dots = letter == ',' || letter == '=' || letter == '\n' ? 0 : dots + size_t{letter == '.'};
        if (dots >= max_key_parts) {
            const std::string_view before = text.substr(0, at);
            return 1 + static_cast<size_t>(std::count(before.begin(), before.end(), '\n'));
        }
    }
    return 0;
}

} // namespace thorp
