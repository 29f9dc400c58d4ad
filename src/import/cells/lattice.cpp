#include "import/cells/lattice.hpp"

namespace thorp::import {

Dot Lattice::pitch_pixels() const {
    if (kind != Kind::staggered) {
        return tile_pixels;
    }
    return staggers_columns ? Dot{(tile_pixels.x + side_pixels) / 2, tile_pixels.y}
                            : Dot{tile_pixels.x, (tile_pixels.y + side_pixels) / 2};
}

Dot Lattice::ground_of(Dot screen) const {
    if (kind == Kind::oblique) {
        const double cell_area = tile_pixels.x * tile_pixels.y - skew_pixels.x * skew_pixels.y;
        return {(screen.x * tile_pixels.y - screen.y * skew_pixels.x) / cell_area,
                (screen.y * tile_pixels.x - screen.x * skew_pixels.y) / cell_area};
    }
    const Dot pitch = pitch_pixels();
    const Dot scaled{screen.x / pitch.x, screen.y / pitch.y};
    return kind == Kind::isometric ? Dot{scaled.y + scaled.x, scaled.y - scaled.x} : scaled;
}

Dot Lattice::screen_of_object(Dot position) const {
    if (kind == Kind::oblique) {
        return position + Dot{position.y * skew_pixels.x / tile_pixels.y,
                              position.x * skew_pixels.y / tile_pixels.x};
    }
    if (kind != Kind::isometric) {
        return position;
    }
    return {(position.x - position.y) * tile_pixels.x / tile_pixels.y / 2,
            (position.x + position.y) / 2};
}

Dot Lattice::corner_of(int32_t column, int32_t row) const {
    const Dot pitch = pitch_pixels();
    if (kind == Kind::isometric) {
        return Dot{(column - row - 1) * pitch.x, (column + row) * pitch.y} * 0.5;
    }
    if (kind == Kind::oblique) {
        // A picture is not skewed. It stands on its cell's bottom left corner.
        return screen_of_object({column * pitch.x, (row + 1) * pitch.y}) - Dot{0, pitch.y};
    }
    Dot corner{column * pitch.x, row * pitch.y};
    const bool is_even = (staggers_columns ? column : row) % 2 == 0;
    if (kind == Kind::staggered && is_even == staggers_even) {
        corner = corner + (staggers_columns ? Dot{0, pitch.y / 2} : Dot{pitch.x / 2, 0});
    }
    return corner;
}

Figure Lattice::outline_of(int32_t column, int32_t row) const {
    if (has_square_cells()) {
        return Figure::rectangle({static_cast<double>(column), static_cast<double>(row)}, {1, 1});
    }
    const Dot half = tile_pixels * 0.5;
    const double flat = side_pixels / 2;
    const Figure hexagon = staggers_columns ? Figure{{{-flat, -half.y},
                                                      {flat, -half.y},
                                                      {half.x, 0},
                                                      {flat, half.y},
                                                      {-flat, half.y},
                                                      {-half.x, 0}}}
                                            : Figure{{{0, -half.y},
                                                      {half.x, -flat},
                                                      {half.x, flat},
                                                      {0, half.y},
                                                      {-half.x, flat},
                                                      {-half.x, -flat}}};
    return hexagon.moved(
        [&](Dot point) { return ground_of(corner_of(column, row) + half + point); });
}

} // namespace thorp::import
