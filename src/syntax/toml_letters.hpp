// When toml++ asks whether an accented, Greek or Cyrillic letter is white space, it runs into code
// that it has marked unreachable. So it does for some others: together, the awkward letters.
//
// It asks that in two cases. One is a letter outside quotes and comments, which is always a
// mistake. So the text is first parsed with a harmless stand-in for each such letter, to find any
// mistake. The other is a letter after a backslash that ends a line of a """long string""". In text
// that is known to be well formed those strings are easy to find, and their letters are written as
// escapes.
#pragma once

#include "syntax/toml_keys.hpp"

#include <string>

namespace thorp {

/// A letter's stand-in lies this much higher, in a plane that Unicode leaves unassigned.
constexpr char32_t stand_in_offset = 0xD0000;

inline bool is_awkward(char32_t code) {
    constexpr char32_t ideographic_space = 0x3000;
    return (code >= 0xA1 && code <= 0x499) || (code >= 0xFB26 && code <= 0xFEFE) ||
           (code >= 0x2C5E && code <= 0x3057 && code != ideographic_space);
}

inline std::string utf8_of(char32_t code) {
    const unsigned trailing = 1U + unsigned{code >= 0x800} + unsigned{code >= 0x10000};
    std::string bytes(1, static_cast<char>(0xFF80U >> trailing | code >> 6 * trailing));
    for (unsigned left = trailing; left-- > 0;) {
        bytes += static_cast<char>(0x80U | (code >> 6 * left & 0x3FU));
    }
    return bytes;
}

/// The character of several bytes that `rest` begins with; 0 if it is ASCII or is not UTF-8.
inline char32_t wide_character_at(std::string_view rest) {
    const auto lead = static_cast<unsigned char>(rest[0]);
    if (lead < 0xC0) {
        return 0;
    }
    const unsigned trailing = 1U + unsigned{lead >= 0xE0} + unsigned{lead >= 0xF0};
    char32_t code = lead & 0x3FU >> trailing;
    for (const char next : rest.substr(1, trailing)) {
        code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
    }
    return rest.starts_with(utf8_of(code)) ? code : 0;
}

/// Writes `spell(code)` for each character that is `offset` above an awkward letter.
template <class Spell>
std::string respelled(std::string_view text, char32_t offset, const Spell& spell) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        const char32_t code = wide_character_at(text.substr(at));
        if (code >= offset && is_awkward(code - offset)) {
            result += spell(code);
            at += utf8_of(code).size();
        } else {
            result += text[at++];
        }
    }
    return result;
}

inline bool has_awkward_letters(std::string_view text) {
    for (size_t at = 0; at < text.size(); ++at) {
        if (is_awkward(wide_character_at(text.substr(at)))) {
            return true;
        }
    }
    return false;
}

inline std::string with_stand_ins(std::string_view text) {
    return respelled(text, 0, [](char32_t code) { return utf8_of(code + stand_in_offset); });
}

inline std::string without_stand_ins(std::string_view message) {
    return respelled(message, stand_in_offset,
                     [](char32_t code) { return utf8_of(code - stand_in_offset); });
}

/// `text` must be well formed.
inline std::string with_escapes_in_long_strings(std::string_view text) {
    const auto escape = [](char32_t code) {
        constexpr std::string_view digits = "0123456789ABCDEF";
        std::string escaped = "\\u";
        for (const unsigned shift : {12U, 8U, 4U, 0U}) {
            escaped += digits[code >> shift & 0xFU];
        }
        return escaped;
    };
    std::string result;
    while (!text.empty()) {
        const std::string_view token = text.substr(0, toml_token_length(text));
        if (token.starts_with(R"(""")")) {
            result += respelled(token, 0, escape);
        } else {
            result += token;
        }
        text.remove_prefix(token.size());
    }
    return result;
}

} // namespace thorp
