#pragma once

#include <fmt/format.h>

#include <sstream>
#include <string>

namespace app {

inline void print_wrapped(const std::string& paragraph) {
    constexpr size_t width = 96;
    std::istringstream words(paragraph);
    size_t column = 0;
    for (std::string word; words >> word; column += word.size() + 1) {
        const bool breaks = column > 0 && column + word.size() > width;
        const char* space = column > 0 ? " " : "";
        fmt::print("{}{}", breaks ? "\n" : space, word);
        column = breaks ? 0 : column;
    }
    fmt::print("\n\n");
}

} // namespace app
