#pragma once

#include "import/cells/figure.hpp"

#include <cstdint>

namespace thorp::import {

/// How a map's cells lie on the screen, and on the ground. On the ground, x counts columns and y
/// rows.
struct Lattice {
    enum class Kind : uint8_t { orthogonal, isometric, staggered, oblique };

    Kind kind = Kind::orthogonal;
    Dot tile_pixels{1, 1};
    /// These are for staggered maps. One of diamonds is one of hexagons with a side of 0.
    double side_pixels = 0;
    bool staggers_columns = false;
    bool staggers_even = false;
    /// For oblique maps: how far each row is shifted across, and each column down.
    Dot skew_pixels{};

    [[nodiscard]] bool has_square_cells() const { return kind != Kind::staggered; }
    [[nodiscard]] Dot ground_of(Dot screen) const;
    /// Isometric and oblique maps give their objects' positions along their own axes.
    [[nodiscard]] Dot screen_of_object(Dot position) const;
    /// On the screen: the top left corner of the box round a cell.
    [[nodiscard]] Dot corner_of(int32_t column, int32_t row) const;
    /// On the ground.
    [[nodiscard]] Figure outline_of(int32_t column, int32_t row) const;

private:
    [[nodiscard]] Dot pitch_pixels() const;
};

} // namespace thorp::import
