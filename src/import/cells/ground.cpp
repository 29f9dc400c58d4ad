#include "import/cells/ground.hpp"

#include "thorp/thorp.hpp"

#include <cmath>

namespace thorp::import {
namespace {

constexpr double line_half_width_m = 0.02;

struct OutlineAdder {
    thorp_level* level;
    uint32_t zone;
    double cell_m;

    [[nodiscard]] thorp_status add(const Figure& figure, int32_t kind) const {
        std::vector<thorp_vec3> points;
        points.reserve(figure.points.size());
        for (const Dot point : figure.points) {
            points.push_back({point.x * cell_m, point.y * cell_m, 0});
        }
        OutlineDef def;
        def.zone = zone;
        def.points = points.data();
        def.point_count = static_cast<uint32_t>(points.size());
        def.kind = kind;
        return thorp_level_add_outline(level, &def);
    }

    void add_edges(const Figure& figure, int32_t kind) const {
        const size_t count = figure.points.size();
        for (size_t index = 0; index + (figure.is_closed ? 0 : 1) < count; ++index) {
            const Dot from = figure.points[index];
            const Dot to = figure.points[(index + 1) % count];
            const double length_m = std::hypot(to.x - from.x, to.y - from.y) * cell_m;
            if (length_m > line_half_width_m) {
                const Dot aside =
                    Dot{from.y - to.y, to.x - from.x} * (line_half_width_m / length_m);
                check(add({{from - aside, to - aside, to + aside, from + aside}}, kind));
            }
        }
    }
};

/// The floor is the box round the cells, less the notches in its edge, which would be ways round
/// walls.
void add_staggered_cells(const OutlineAdder& adder, const CellMap& map, const Grid& grid) {
    const auto columns = static_cast<int32_t>(grid.width);
    const auto rows = static_cast<int32_t>(grid.height);
    Figure corners;
    for (int32_t row = -1; row <= rows; ++row) {
        for (int32_t column = -1; column <= columns; ++column) {
            const bool is_inside = row >= 0 && row < rows && column >= 0 && column < columns;
            const Figure outline =
                map.lattice.outline_of(grid.first_column + column, grid.first_row + row);
            const Cell cell =
                is_inside ? grid.cells[static_cast<size_t>(row) * grid.width + column] : Cell::wall;
            if (cell != Cell::open) {
                check(adder.add(outline,
                                cell == Cell::wall ? THORP_OUTLINE_WALL : THORP_OUTLINE_WATER));
            }
            if (is_inside) {
                corners.points.insert(corners.points.end(), outline.points.begin(),
                                      outline.points.end());
                corners.points = {corners.low(), corners.high()};
            }
        }
    }
    check(adder.add(Figure::rectangle(corners.low(), corners.high() - corners.low()),
                    THORP_OUTLINE_FLOOR));
}

bool is_open_at(const Grid& grid, Dot at) {
    return at.x >= 0 && at.y >= 0 && at.x < grid.width && at.y < grid.height &&
           grid.cells[static_cast<size_t>(at.y) * grid.width + static_cast<size_t>(at.x)] ==
               Cell::open;
}

} // namespace

size_t add_ground(thorp_level* level, uint32_t zone, const CellMap& map, const Blockers& blockers,
                  double cell_m) {
    const OutlineAdder adder{level, zone, cell_m};
    if (map.lattice.has_square_cells()) {
        add_grid(level, zone, blockers.grid, cell_m);
    } else {
        add_staggered_cells(adder, map, blockers.grid);
    }
    size_t improper = 0;
    const auto add_figures = [&](const std::vector<Figure>& figures, int32_t kind) {
        for (const Figure& figure : figures) {
            if (!figure.is_closed || adder.add(figure, kind) != THORP_OK) {
                improper += figure.is_closed ? 1 : 0;
                adder.add_edges(figure, kind);
            }
        }
    };
    add_figures(blockers.figures, THORP_OUTLINE_WALL);
    add_figures(blockers.low_figures, THORP_OUTLINE_WATER);
    return improper;
}

std::vector<Crossing> find_crossings(const CellMap& from, const CellMap& to) {
    const Grid& from_cells = from.extent;
    const Grid& to_cells = to.extent;
    if (!from.placing || !to.placing || from.placing->world != to.placing->world) {
        return {};
    }
    const Dot shift_pixels = from.placing->corner_pixels - to.placing->corner_pixels;
    const auto crossing_at = [&](bool is_right, double along) {
        const Dot here =
            is_right ? Dot{from_cells.width - 0.5, along} : Dot{along, from_cells.height - 0.5};
        const Dot beyond = here + (is_right ? Dot{1, 0} : Dot{0, 1});
        return Crossing{here,
                        to.lattice.ground_of(beyond * from.lattice.tile_pixels.x + shift_pixels)};
    };
    std::vector<Crossing> crossings;
    for (const bool is_right : {true, false}) {
        uint32_t open_cells = 0;
        for (uint32_t cell = 0; cell <= (is_right ? from_cells.height : from_cells.width); ++cell) {
            const Crossing crossing = crossing_at(is_right, cell + 0.5);
            if (is_open_at(from_cells, crossing.from) && is_open_at(to_cells, crossing.to)) {
                ++open_cells;
            } else if (open_cells > 0) {
                crossings.push_back(crossing_at(is_right, cell - open_cells / 2.0));
                open_cells = 0;
            }
        }
    }
    return crossings;
}

} // namespace thorp::import
