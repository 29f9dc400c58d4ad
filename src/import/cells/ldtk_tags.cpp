#include "import/cells/ldtk_tags.hpp"

#include "import/json_fields.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::import {
namespace {

/// The first cell that a tile touches along an axis, and the one after its last.
std::pair<size_t, size_t> cells_under(double at_pixels, double tile_pixels, double cell_pixels,
                                      uint32_t cells) {
    // A rule may nudge a tile out of its place in the layer's grid.
    const double place = std::floor(at_pixels / tile_pixels + 0.5);
    const auto within = [&](double cell) {
        return static_cast<size_t>(std::clamp<double>(cell, 0, cells));
    };
    return {within(std::floor(place * tile_pixels / cell_pixels)),
            within(std::ceil((place + 1) * tile_pixels / cell_pixels))};
}

} // namespace

EnumTags::EnumTags(const Json& project) {
    for (const Json& tileset : list_in(list_in(project, "defs"), "tilesets")) {
        for (const Json& tag : list_in(tileset, "enumTags")) {
            const std::string name = text_in(tag, "enumValueId");
            for (const Json& id : list_in(tag, "tileIds")) {
                count_cells(cells_spent_, name.size());
                tags_[text_in(tileset, "uid")][whole_in({{"tileIds", id}}, "tileIds", 0, tile_bits)]
                    .insert(name);
            }
        }
    }
}

uint32_t EnumTags::tile_with(uint32_t before, const Tags& more, CellMap& map) {
    Properties all = before != 0 ? map.tiles.at(before).properties : Properties();
    for (const std::string& tag : more) {
        all[tag] = "true";
    }
    // They count down, to keep clear of the values in the map's other layers.
    const uint32_t number =
        numbers_.try_emplace(all, tile_bits - static_cast<uint32_t>(numbers_.size())).first->second;
    Tile& tile = map.tiles[number];
    tile.type.clear();
    for (const auto& [tag, value] : all) {
        tile.type.append(tag).append(" "); // So that a tag such as "Water" makes it low.
    }
    constexpr size_t cells_per_tile = 64; // So that the budget bounds memory too.
    count_cells(cells_spent_, cells_per_tile + tile.type.size());
    tile.properties = std::move(all);
    return number;
}

void EnumTags::add_layer(const Json& source, double tile_pixels, CellMap& map) {
    const auto tileset = tags_.find(text_in(source, "__tilesetDefUid"));
    if (tileset == tags_.end()) {
        return;
    }
    count_cells(cells_spent_, map.cell_count());
    CellLayer layer{text_in(source, "__identifier"), std::vector<uint32_t>(map.cell_count())};
    layer.holds_tags = true;
    std::map<std::pair<uint32_t, int64_t>, uint32_t> stacked; // By what was there, and the tile.
    const auto lay = [&](const Json& tile) {
        const auto tags = tileset->second.find(whole_in(tile, "t", 0, tile_bits));
        if (tags == tileset->second.end()) {
            return;
        }
        const double cell_pixels = map.lattice.tile_pixels.x;
        const auto [left, right] = cells_under(tile.at("px").at(0).get<double>(), tile_pixels,
                                               cell_pixels, map.extent.width);
        const auto [top, bottom] = cells_under(tile.at("px").at(1).get<double>(), tile_pixels,
                                               cell_pixels, map.extent.height);
        const size_t count = (right - left) * (bottom - top);
        count_cells(cells_spent_, count);
        for (size_t index = 0; index < count; ++index) {
            uint32_t& cell = layer.cells[(top + index / (right - left)) * map.extent.width + left +
                                         index % (right - left)];
            const auto [entry, is_new] = stacked.try_emplace({cell, tags->first});
            if (is_new) {
                entry->second = tile_with(cell, tags->second, map);
            }
            cell = entry->second;
        }
    };
    for (const char* list : {"gridTiles", "autoLayerTiles"}) {
        for (const Json& tile : list_in(source, list)) {
            lay(tile);
        }
    }
    map.layers.push_back(std::move(layer));
}

} // namespace thorp::import
