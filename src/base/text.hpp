// Text for messages and keys. Nothing here depends on the locale.
#pragma once

#include "base/memory.hpp"

#include <concepts>
#include <span>
#include <string_view>

namespace thorp {

constexpr size_t max_key_bytes = 128;

void append(String& text, std::string_view part);
void append(String& text, double number);
void append(String& text, float number);
void append_whole(String& text, int64_t number);

template <std::integral Number> void append(String& text, Number number) {
    append_whole(text, static_cast<int64_t>(number));
}

template <class... Parts> String concat(const Parts&... parts) {
    String text;
    (append(text, parts), ...);
    return text;
}

[[nodiscard]] bool is_utf8(std::string_view text);

/// Whether `text` can name a person, place or thing: UTF-8, not empty, not over `max_key_bytes`,
/// and free of control characters.
[[nodiscard]] bool is_key(std::string_view text);

/// At most `most_bytes` of UTF-8 text, without cutting a character in two.
[[nodiscard]] std::string_view shortened(std::string_view text, size_t most_bytes) noexcept;

/// A key as a player would read it: with spaces for its underscores.
[[nodiscard]] String words_in(std::string_view key);

/// The end of a message about an unknown name: the nearest known one, or else all of them.
[[nodiscard]] String suggestion(std::string_view unknown, std::span<const std::string_view> known);

} // namespace thorp
