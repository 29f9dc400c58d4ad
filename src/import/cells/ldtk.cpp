// Reads an LDtk project: a map for each level of each world.
#include "import/cells/cell_map.hpp"
#include "import/cells/checked_cell.hpp"
#include "import/cells/ldtk_tags.hpp"
#include "import/json_fields.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::import {
namespace {

constexpr int64_t largest_grid_pixels = 1 << 16U;

Dot pair_in(const Json& object, const char* field) {
    return {object.at(field).at(0).get<double>(), object.at(field).at(1).get<double>()};
}

/// A point counts the cells of its layer, each of which is `scale` of the map's.
void add_field(const Json& field, double scale, Marker& marker) {
    const std::string name = text_in(field, "__identifier");
    const Json& value = list_in(field, "__value");
    if (value.contains("cx")) {
        marker.properties[name + ".x"] =
            Json(std::floor((number_in(value, "cx") + 0.5) * scale)).dump();
        marker.properties[name + ".y"] =
            Json(std::floor((number_in(value, "cy") + 0.5) * scale)).dump();
    }
    marker.properties[name] =
        value.contains("entityIid") ? text_in(value, "entityIid") : text_in(field, "__value");
    if (lower_case(name) == "name") {
        marker.name = marker.properties[name];
    }
}

class LdtkReader {
public:
    LdtkReader(const File& file, const Json& project, const Files& files)
        : file_(file), project_(project), files_(files), tags_(project) {}

    void read_world(const Json& world) {
        const std::string layout = text_in(world, "worldLayout");
        for (const Json& level : list_in(world, "levels")) {
            if (const std::string path = text_in(level, "externalRelPath");
                list_in(level, "layerInstances").empty() && !path.empty()) {
                const File file = files_.open(file_.name, path, "level");
                blaming(file.name, [&] { read_level(parse_json(file.contents)); });
            } else {
                read_level(level);
            }
            if (layout == "Free" || layout == "GridVania") {
                maps.back().placing = {text_in(world, "iid") + "/" + text_in(level, "worldDepth"),
                                       {number_in(level, "worldX"), number_in(level, "worldY")}};
            }
        }
    }

    std::vector<CellMap> maps;

private:
    /// The finest of the level's grids of values, since one of those says what blocks.
    [[nodiscard]] int64_t cell_pixels_of(const Json& level) const {
        int64_t finest = INT64_MAX;
        for (const Json& layer : list_in(level, "layerInstances")) {
            if (text_in(layer, "__type") == "IntGrid") {
                finest = std::min(finest, whole_in(layer, "__gridSize", 1, largest_grid_pixels));
            }
        }
        return finest != INT64_MAX ? finest
                                   : whole_in(project_, "defaultGridSize", 1, largest_grid_pixels);
    }

    void read_level(const Json& level) {
        CellMap& map = maps.emplace_back();
        map.name = text_in(level, "identifier");
        const int64_t pixels = cell_pixels_of(level);
        const auto cells_in = [&](const char* field) {
            return static_cast<uint32_t>(
                (whole_in(level, field, 1, pixels * max_grid_side) + pixels - 1) / pixels);
        };
        map.lattice.tile_pixels = Dot{1, 1} * static_cast<double>(pixels);
        map.extent = {cells_in("pxWid"), cells_in("pxHei"), {}};
        for (const Json& layer : list_in(level, "layerInstances")) {
            if (text_in(layer, "__type") == "Entities") {
                read_entities(layer, map);
            } else {
                read_cells(layer, map);
                tags_.add_layer(layer, number_in(layer, "__gridSize"), map);
            }
        }
    }

    static void read_entities(const Json& layer, CellMap& map) {
        const Dot offset{number_in(layer, "__pxTotalOffsetX"),
                         number_in(layer, "__pxTotalOffsetY")};
        for (const Json& entity : list_in(layer, "entityInstances")) {
            Marker& marker = map.markers.emplace_back();
            marker.id = text_in(entity, "iid");
            marker.type = text_in(entity, "__identifier");
            marker.layer = text_in(layer, "__identifier");
            const Dot size{number_in(entity, "width"), number_in(entity, "height")};
            const Dot pivot = pair_in(entity, "__pivot");
            marker.figure =
                Figure::rectangle(
                    offset + pair_in(entity, "px") - Dot{pivot.x * size.x, pivot.y * size.y}, size)
                    .moved([&](Dot point) { return map.lattice.ground_of(point); });
            for (const Json& tag : list_in(entity, "__tags")) {
                marker.properties[tag.get<std::string>()] = "true";
            }
            for (const Json& field : list_in(entity, "fieldInstances")) {
                add_field(field, number_in(layer, "__gridSize") / map.lattice.tile_pixels.x,
                          marker);
            }
        }
    }

    /// On the layer's own grid.
    std::vector<uint32_t> values_of(const Json& layer, size_t width, double pixels) {
        const size_t count =
            width * static_cast<size_t>(whole_in(layer, "__cHei", 1, max_grid_side));
        count_cells(cells_read_, count);
        if (text_in(layer, "__type") == "IntGrid") {
            const auto numbers = layer.at("intGridCsv").get<std::vector<double>>();
            std::vector<uint32_t> values(numbers.size());
            std::transform(numbers.begin(), numbers.end(), values.begin(), checked_cell);
            if (values.size() != count) {
                refuse("layer '" + text_in(layer, "__identifier") + "' has " +
                       std::to_string(values.size()) + " cells, but should have " +
                       std::to_string(count));
            }
            return values;
        }
        std::vector<uint32_t> values(count);
        for (const char* list : {"gridTiles", "autoLayerTiles"}) {
            for (const Json& tile : list_in(layer, list)) {
                const Dot at = pair_in(tile, "px") * (1 / pixels);
                const double index =
                    std::floor(at.y + 0.5) * static_cast<double>(width) + std::floor(at.x + 0.5);
                if (index >= 0 && index < static_cast<double>(count)) {
                    values[static_cast<size_t>(index)] =
                        static_cast<uint32_t>(whole_in(tile, "t", 0, tile_bits - 1)) + 1;
                }
            }
        }
        return values;
    }

    void read_cells(const Json& source, CellMap& map) {
        const auto pixels =
            static_cast<double>(whole_in(source, "__gridSize", 1, largest_grid_pixels));
        const auto width = static_cast<size_t>(whole_in(source, "__cWid", 1, max_grid_side));
        const std::vector<uint32_t> values = values_of(source, width, pixels);
        count_cells(cells_laid_, map.cell_count());
        CellLayer& layer = map.layers.emplace_back();
        layer.name = text_in(source, "__identifier");
        layer.cells.resize(map.cell_count());
        for (size_t cell = 0; cell < layer.cells.size(); ++cell) {
            const Dot at = Dot{map.column_of(cell) + 0.5, map.row_of(cell) + 0.5} *
                           (map.lattice.tile_pixels.x / pixels);
            const size_t index = static_cast<size_t>(at.y) * width + static_cast<size_t>(at.x);
            layer.cells[cell] =
                static_cast<size_t>(at.x) < width && index < values.size() ? values[index] : 0;
        }
        for (const Json& definition : list_in(list_in(project_, "defs"), "layers")) {
            if (text_in(definition, "identifier") != layer.name) {
                continue;
            }
            for (const Json& value : list_in(definition, "intGridValues")) {
                layer.names_of_values[static_cast<uint32_t>(
                    whole_in(value, "value", 0, tile_bits))] = text_in(value, "identifier");
            }
        }
    }

    const File& file_;
    const Json& project_;
    const Files& files_;
    EnumTags tags_;
    size_t cells_read_ = 0;
    size_t cells_laid_ = 0;
};

} // namespace

std::vector<CellMap> read_ldtk(const File& file, const Json& project, const Files& files) {
    LdtkReader reader(file, project, files);
    reader.read_world(project);
    for (const Json& world : list_in(project, "worlds")) {
        reader.read_world(world);
    }
    if (reader.maps.empty()) {
        refuse("this is not an LDtk project with any levels");
    }
    return std::move(reader.maps);
}

} // namespace thorp::import
