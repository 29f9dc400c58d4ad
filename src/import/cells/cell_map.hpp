// A Tiled map or an LDtk level, before anyone has said what in it blocks.
#pragma once

#include "import/cells/lattice.hpp"
#include "import/grid.hpp"

#include <map>
#include <optional>
#include <set>

namespace thorp::import {

/// Over all the layers of a file.
constexpr size_t max_layer_cells = size_t{1} << 26U;
constexpr int32_t farthest_cell = 1 << 20U;

/// The top bits of a cell say how its tile is turned. Hexagonal maps use the third for 60 degrees.
constexpr uint32_t flipped_across = 0x80000000U;
constexpr uint32_t flipped_down = 0x40000000U;
constexpr uint32_t flipped_diagonally = 0x20000000U;
constexpr uint32_t turned_a_third = 0x10000000U;
constexpr uint32_t tile_bits = 0x0FFFFFFFU;

using Properties = std::map<std::string, std::string>;

struct Tile {
    std::string type;
    Properties properties;
    std::vector<Figure> shapes; ///< In pixels, from its picture's top left corner.
    Dot size_pixels;
    Dot drawn_pixels; ///< Its size in a layer.
    Dot offset_pixels;
};

struct CellLayer {
    std::string name;
    std::vector<uint32_t> cells; ///< Row by row, over the whole map. 0 is empty.
    Dot offset_pixels{};
    std::map<uint32_t, std::string> names_of_values{};
    std::optional<bool> is_low{};      ///< If it has a height, or a group round it has.
    std::vector<std::string> groups{}; ///< The names of those round it.
    /// Its cells give only the enum tags of the LDtk layer of its name, as tiles' properties.
    bool holds_tags = false;
};

/// An object or an entity. Its figures are on the ground.
struct Marker {
    std::string id;
    std::string name;
    std::string type;
    std::string layer;
    Properties properties;
    Figure figure;
    std::vector<Figure> shapes; ///< Those of its tile, if it shows one.
    std::optional<bool> is_layer_low;
    std::vector<std::string> groups;  ///< The names of those round its layer.
    std::set<std::string> references; ///< The properties that Tiled knows to hold an object's id.
};

struct CellMap {
    /// Where a level lies among others that it may touch.
    struct Placing {
        std::string world;
        Dot corner_pixels;
    };

    std::string name;
    Lattice lattice;
    Grid extent; ///< Its cells are empty until the blockers are known.
    std::vector<CellLayer> layers;
    std::vector<Marker> markers;
    std::map<uint32_t, Tile> tiles; ///< Those of which anything is known.
    std::optional<Placing> placing;
    std::set<std::string> warnings;

    [[nodiscard]] size_t cell_count() const { return size_t{extent.width} * extent.height; }
    [[nodiscard]] int32_t column_of(size_t cell) const {
        return extent.first_column + static_cast<int32_t>(cell % extent.width);
    }
    [[nodiscard]] int32_t row_of(size_t cell) const {
        return extent.first_row + static_cast<int32_t>(cell / extent.width);
    }
    [[nodiscard]] const Tile* tile_of(uint32_t cell_value) const {
        const auto found = tiles.find(cell_value & tile_bits);
        return found != tiles.end() ? &found->second : nullptr;
    }
};

/// Adds to a running count, and refuses one past `max_layer_cells`.
inline void count_cells(size_t& total, size_t more) {
    total += more;
    if (total > max_layer_cells) {
        refuse("the layers have too many cells: the limit is " + std::to_string(max_layer_cells));
    }
}

[[nodiscard]] CellMap read_tiled(const File& file, const Json& document, const Files& files);
[[nodiscard]] std::vector<CellMap> read_ldtk(const File& file, const Json& project,
                                             const Files& files);

} // namespace thorp::import
