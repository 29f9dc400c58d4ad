#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace thorp {
namespace {

constexpr size_t max_names_listed = 24;

template <class Number> void append_digits(String& text, Number number) {
    std::array<char, 32> digits{};
    const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number);
    text.append(digits.data(), written.ptr);
}

size_t edit_distance(std::string_view from, std::string_view to) {
    Vector<size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : from) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column < row.size(); ++column) {
            const size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

/// The length of the well-formed character that `text` starts with, or 0.
size_t character_length(std::string_view text) {
    constexpr std::array<uint32_t, 5> smallest_code_by_length{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const size_t length = 2 + size_t{lead >= 0xE0} + size_t{lead >= 0xF0};
    if (lead < 0xC0 || lead >= 0xF8 || length > text.size()) {
        return 0;
    }
    uint32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((static_cast<uint8_t>(next) & 0xC0U) != 0x80) {
            return 0;
        }
        code = code << 6U | (static_cast<uint8_t>(next) & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest_code_by_length[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

} // namespace

void append(String& text, std::string_view part) { text.append(part); }
void append(String& text, double number) { append_digits(text, number); }
void append(String& text, float number) { append_digits(text, number); }
void append_whole(String& text, int64_t number) { append_digits(text, number); }

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const size_t length = character_length(text);
        if (length == 0) {
            return false;
        }
        text.remove_prefix(length);
    }
    return true;
}

bool is_key(std::string_view text) {
    const auto is_control = [](char letter) { return static_cast<uint8_t>(letter) < ' '; };
    return !text.empty() && text.size() <= max_key_bytes && is_utf8(text) &&
           std::none_of(text.begin(), text.end(), is_control);
}

std::string_view shortened(std::string_view text, size_t most_bytes) noexcept {
    size_t size = std::min(text.size(), most_bytes);
    while (size > 0 && size < text.size() && (static_cast<uint8_t>(text[size]) & 0xC0U) == 0x80) {
        --size;
    }
    text.remove_suffix(text.size() - size);
    return text;
}

String words_in(std::string_view key) {
    String words(key);
    std::replace(words.begin(), words.end(), '_', ' ');
    return words;
}

String suggestion(std::string_view unknown, std::span<const std::string_view> known) {
    unknown = unknown.substr(0, max_key_bytes);
    std::string_view nearest;
    size_t least = std::max<size_t>(2, unknown.size() / 2) + 1;
    for (const std::string_view name : known) {
        if (const size_t distance = edit_distance(unknown, name); distance < least) {
            least = distance;
            nearest = name;
        }
    }
    if (!nearest.empty()) {
        return concat("; did you mean '", nearest, "'?");
    }
    String list;
    for (const std::string_view name : known.first(std::min(known.size(), max_names_listed))) {
        list += concat(list.empty() ? "; known are " : ", ", name);
    }
    return known.size() > max_names_listed ? list + ", ..." : list;
}

} // namespace thorp
