#pragma once

#include "import/source.hpp"

#include <vector>

namespace thorp::import {

constexpr uint32_t max_grid_side = 4096;

enum class Cell : uint8_t { open, wall, water };

/// Cells, row by row. x is the column and y the row.
struct Grid {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<Cell> cells;
    int32_t first_column = 0;
    int32_t first_row = 0;

    [[nodiscard]] size_t blocked_count() const;
};

/// Reads the Moving AI benchmarks' .map format.
[[nodiscard]] Grid read_moving_ai(std::string_view text);

/// A new zone, in which a doorway one cell wide stays open. Gives its number.
[[nodiscard]] uint32_t add_zone_of_cells(thorp_level* level, std::string_view key, double cell_m);

/// Adds a floor of square cells, and walls as few large rectangles.
void add_grid(thorp_level* level, uint32_t zone, Grid grid, double cell_m);

} // namespace thorp::import
