#pragma once

#include "thorp/level.h"

#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace thorp::import {

/// The file is wrong. `line` is 0 if the fault is not on one.
struct FileError : std::runtime_error {
    FileError(size_t at_line, const std::string& cause)
        : std::runtime_error(cause), line(at_line) {}
    size_t line;
};

constexpr uint32_t max_grid_side = 4096;

enum class Cell : uint8_t { open, wall, water };

/// A level made of square cells. x is the column and y the row.
struct Grid {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Cell> cells;

    [[nodiscard]] size_t blocked_count() const;
};

/// Reads the Moving AI benchmarks' .map format.
[[nodiscard]] Grid read_moving_ai(std::string_view text);

/// Adds the grid as a new zone, in which a doorway one cell wide stays open.
void add_grid(thorp_level* level, std::string_view zone_key, const Grid& grid, double cell_m);

} // namespace thorp::import
