#include "import/grid.hpp"

#include "thorp/thorp.hpp"

#include <algorithm>
#include <array>

namespace thorp::import {
namespace {

/// Of a cell, on each side of a doorway. That leaves a fifth of it to walk through.
constexpr double widest_margin_share = 0.4;

struct Rectangle {
    uint32_t left = 0;
    uint32_t top = 0;
    uint32_t right = 0;
    uint32_t bottom = 0;
};

/// Takes the run of equal cells that begins here, and as many rows below as repeat it.
Rectangle take_rectangle(Grid& grid, uint32_t column, uint32_t row) {
    const auto at = [&](uint32_t x, uint32_t y) {
        return grid.cells.begin() + static_cast<ptrdiff_t>(size_t{y} * grid.width + x);
    };
    const auto differs = [kind = *at(column, row)](Cell cell) { return cell != kind; };
    const auto width = static_cast<uint32_t>(
        std::find_if(at(column, row), at(grid.width, row), differs) - at(column, row));
    Rectangle taken{column, row, column + width, row};
    for (; taken.bottom < grid.height &&
           std::none_of(at(column, taken.bottom), at(taken.right, taken.bottom), differs);
         ++taken.bottom) {
        std::fill(at(column, taken.bottom), at(taken.right, taken.bottom), Cell::open);
    }
    return taken;
}

} // namespace

size_t Grid::blocked_count() const {
    return cells.size() - static_cast<size_t>(std::count(cells.begin(), cells.end(), Cell::open));
}

uint32_t add_zone_of_cells(thorp_level* level, std::string_view key, double cell_m) {
    uint32_t zone = 0;
    check(thorp_level_add_zone(level, text(key), widest_margin_share * cell_m, &zone));
    return zone;
}

void add_grid(thorp_level* level, uint32_t zone, Grid grid, double cell_m) {
    const auto add = [&](const Rectangle& cells, int32_t kind) {
        const auto corner = [&](double x, double y) {
            return thorp_vec3{(grid.first_column + x) * cell_m, (grid.first_row + y) * cell_m, 0};
        };
        const std::array points{corner(cells.left, cells.top), corner(cells.right, cells.top),
                                corner(cells.right, cells.bottom),
                                corner(cells.left, cells.bottom)};
        OutlineDef def;
        def.zone = zone;
        def.points = points.data();
        def.point_count = points.size();
        def.kind = kind;
        check(thorp_level_add_outline(level, &def));
    };
    add({0, 0, grid.width, grid.height}, THORP_OUTLINE_FLOOR);

    for (uint32_t row = 0; row < grid.height; ++row) {
        for (uint32_t column = 0; column < grid.width; ++column) {
            if (const Cell cell = grid.cells[size_t{row} * grid.width + column];
                cell != Cell::open) {
                add(take_rectangle(grid, column, row),
                    cell == Cell::water ? THORP_OUTLINE_WATER : THORP_OUTLINE_WALL);
            }
        }
    }
}

} // namespace thorp::import
