// Keys and numbers as a player reads them.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

namespace app {

/// With spaces for its underscores and hyphens.
[[nodiscard]] inline std::string in_words(std::string_view key) {
    std::string words(key);
    std::replace_if(
        words.begin(), words.end(), [](char letter) { return letter == '_' || letter == '-'; },
        ' ');
    return words;
}

/// "1 coin", "2 coins". Give `several` unless it only adds an "s".
template <class Count>
[[nodiscard]] std::string counted(Count count, std::string_view one,
                                  std::string_view several = {}) {
    if (count == 1 || several.empty()) {
        return fmt::format("{} {}{}", count, one, count == 1 ? "" : "s");
    }
    return fmt::format("{} {}", count, several);
}

} // namespace app
