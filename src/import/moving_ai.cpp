// The format is a heading of `type`, `height`, `width` and `map`, then a row of characters a line.
#include "import/grid.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace thorp::import {
namespace {

constexpr std::string_view blanks = " \t\r";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Gives the lines that are not blank, however they end.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(plain_text(text)) {}

    /// Empty at the end of the file.
    std::string_view next() {
        while (!rest_.empty()) {
            const size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
            const std::string_view line = trimmed(rest_.substr(0, end));
            rest_.remove_prefix(
                std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
            ++number_;
            if (!line.empty()) {
                return line;
            }
        }
        return {};
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw FileError(std::max<size_t>(1, number_), cause);
    }

private:
    std::string_view rest_;
    size_t number_ = 0;
};

uint32_t read_side(const Lines& lines, std::string_view word, std::string_view digits) {
    uint32_t side = 0;
    const char* end = std::to_address(digits.end());
    const auto parsed = std::from_chars(std::to_address(digits.begin()), end, side);
    if (parsed.ec != std::errc() || parsed.ptr != end || side == 0 || side > max_grid_side) {
        lines.fail("the " + std::string(word) + " must be a whole number from 1 to " +
                   std::to_string(max_grid_side));
    }
    return side;
}

void read_heading(Lines& lines, Grid& grid) {
    for (std::string_view line = lines.next(); line != "map"; line = lines.next()) {
        const std::string_view word = line.substr(0, line.find_first_of(blanks));
        if (word == "width" || word == "height") {
            (word == "width" ? grid.width : grid.height) =
                read_side(lines, word, trimmed(line.substr(word.size())));
        } else if (word != "type") {
            lines.fail("expected 'type', 'height', 'width' or 'map', as in a Moving AI grid");
        }
    }
    if (grid.width == 0 || grid.height == 0) {
        lines.fail("'map' must come after both 'height' and 'width'");
    }
}

Cell cell_of(char mark) {
    if (mark == '.' || mark == 'G' || mark == 'S') {
        return Cell::open;
    }
    return mark == 'W' ? Cell::water : Cell::wall;
}

} // namespace

Grid read_moving_ai(std::string_view text) {
    Lines lines(text);
    Grid grid;
    read_heading(lines, grid);
    for (uint32_t row = 0; row < grid.height; ++row) {
        const std::string_view line = lines.next();
        if (line.empty()) {
            lines.fail("the file ends after " + std::to_string(row) + " of its " +
                       std::to_string(grid.height) + " rows");
        }
        if (line.size() != grid.width) {
            lines.fail("this row has " + std::to_string(line.size()) + " cells, but the width is " +
                       std::to_string(grid.width));
        }
        std::transform(line.begin(), line.end(), std::back_inserter(grid.cells), cell_of);
    }
    if (!lines.next().empty()) {
        lines.fail("there are more rows than the height of " + std::to_string(grid.height));
    }
    return grid;
}

} // namespace thorp::import
