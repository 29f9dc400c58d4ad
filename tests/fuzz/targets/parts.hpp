// An input that holds several files, frames or packets. A mark parts them and not a length, so
// that a mutation which makes one longer does not spoil all that follow.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace thorp::fuzz {

constexpr std::string_view part_mark = "\n--8<--\n";

/// At least one.
inline std::vector<std::string_view> parts_of(std::string_view input) {
    std::vector<std::string_view> parts;
    for (size_t end = input.find(part_mark); end != std::string_view::npos;
         end = input.find(part_mark)) {
        parts.push_back(input.substr(0, end));
        input.remove_prefix(end + part_mark.size());
    }
    parts.push_back(input);
    return parts;
}

inline void add_part(std::string& input, std::string_view part) {
    input.append(part_mark).append(part);
}

/// Removes the first letter, which says what the rest is. 0 if there is none.
inline char take_tag(std::string_view& text) {
    const char tag = text.empty() ? '\0' : text.front();
    text.remove_prefix(text.empty() ? 0 : 1);
    return tag;
}

inline std::span<const uint8_t> as_bytes(std::string_view text) {
    return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}

inline std::string as_text(std::span<const uint8_t> bytes) { return {bytes.begin(), bytes.end()}; }

} // namespace thorp::fuzz
