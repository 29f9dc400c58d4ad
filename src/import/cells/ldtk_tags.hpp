// The values of an enum with which an LDtk tileset tags its tiles.
#pragma once

#include "import/cells/cell_map.hpp"

namespace thorp::import {

class EnumTags {
public:
    explicit EnumTags(const Json& project);

    /// If the layer's tileset has tags, adds a layer in which each cell has those of all the tiles
    /// that touch it. Its own tiles are `tile_pixels` wide.
    void add_layer(const Json& source, double tile_pixels, CellMap& map);

private:
    using Tags = std::set<std::string>;

    /// The number of a tile of `map` that has the tags of the one numbered `before`, and `more`.
    uint32_t tile_with(uint32_t before, const Tags& more, CellMap& map);

    std::map<std::string, std::map<int64_t, Tags>> tags_; // By tileset and tile.
    std::map<Properties, uint32_t> numbers_;
    size_t cells_spent_ = 0;
};

} // namespace thorp::import
