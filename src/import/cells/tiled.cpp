// Reads a Tiled map, with its tilesets and templates.
#include "import/cells/cell_map.hpp"
#include "import/cells/lowness.hpp"
#include "import/cells/properties.hpp"
#include "import/cells/tiled_syntax.hpp"
#include "import/json_fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace thorp::import {
namespace {

constexpr int64_t largest_tile_pixels = 1 << 16U;
constexpr size_t max_object_points = size_t{1} << 22U;

Dot dot_in(const Json& object, const char* x, const char* y, Dot otherwise = {}) {
    return {number_in(object, x, otherwise.x), number_in(object, y, otherwise.y)};
}

/// Tiled 1.9 alone calls it a class.
std::string type_in(const Json& object) {
    return text_in(object, object.contains("type") ? "type" : "class");
}

constexpr std::array<std::string_view, 6> known_shapes{"ellipse", "capsule",  "point",
                                                       "polygon", "polyline", "text"};

/// A rectangle has no mark of its own, so a shape of some later Tiled would pass for one.
bool is_shape(std::string_view key, const Json& value) {
    constexpr std::array<std::string_view, 4> others{"visible", "locked", "properties",
                                                     "propertytypes"};
    return (value.is_structured() || value == true) &&
           std::find(others.begin(), others.end(), key) == others.end();
}

void require_known_shape(const Json& object) {
    for (const auto& [key, value] : object.items()) {
        if (is_shape(key, value) &&
            std::find(known_shapes.begin(), known_shapes.end(), key) == known_shapes.end()) {
            refuse(std::string("object ")
                       .append(text_in(object, "id"))
                       .append(" has the shape '")
                       .append(key)
                       .append("', which thorp does not know; draw it as a polygon"));
        }
    }
}

/// An instance's own shape and properties take the place of its template's.
Json instance_of(Json object, const Json& instance) {
    Json properties = property_values_of(object);
    properties.update(property_values_of(instance));
    for (const auto& [key, value] : instance.items()) {
        if (is_shape(key, value)) {
            for (const std::string_view shape : known_shapes) {
                object.erase(std::string(shape));
            }
        }
    }
    object.update(instance);
    object["properties"] = std::move(properties);
    return object;
}

/// From the object's position, and not yet turned.
Figure figure_of(const Json& object) {
    require_known_shape(object);
    const Dot size = dot_in(object, "width", "height");
    const bool is_line = object.contains("polyline");
    if (is_line || object.contains("polygon")) {
        Figure figure{{}, !is_line};
        for (const Json& point : list_in(object, is_line ? "polyline" : "polygon")) {
            figure.points.push_back(dot_in(point, "x", "y"));
        }
        return figure;
    }
    if (number_in(object, "point") != 0 || (size.x == 0 && size.y == 0)) {
        return {{Dot{}}, false};
    }
    if (number_in(object, "capsule") != 0) {
        return Figure::capsule(size);
    }
    return number_in(object, "ellipse") != 0 ? Figure::ellipse(size) : Figure::rectangle({}, size);
}

/// Tiled lays staggered cells out in whole pixels: what an odd size or side leaves over is dropped.
Dot staggered_tile_pixels(const Lattice& lattice) {
    const auto laid = [](double size, double side) {
        return std::max(1.0, side + 2 * std::trunc((size - side) / 2));
    };
    return {laid(lattice.tile_pixels.x, lattice.staggers_columns ? lattice.side_pixels : 0),
            laid(lattice.tile_pixels.y, lattice.staggers_columns ? 0 : lattice.side_pixels)};
}

Dot skew_of(const Json& map, Dot tile_pixels) {
    const Dot skew{
        static_cast<double>(whole_in(map, "skewx", -largest_tile_pixels, largest_tile_pixels)),
        static_cast<double>(whole_in(map, "skewy", -largest_tile_pixels, largest_tile_pixels))};
    if (skew.x * skew.y == tile_pixels.x * tile_pixels.y) {
        refuse("'skewx' and 'skewy' flatten every cell to a line");
    }
    return skew;
}

Lattice lattice_of(const Json& map) {
    Lattice lattice;
    const std::string orientation = text_in(map, "orientation");
    if (orientation == "isometric") {
        lattice.kind = Lattice::Kind::isometric;
    } else if (orientation == "staggered" || orientation == "hexagonal") {
        lattice.kind = Lattice::Kind::staggered;
    } else if (orientation == "oblique") {
        lattice.kind = Lattice::Kind::oblique;
    } else if (orientation != "orthogonal") {
        refuse(orientation.empty() ? "this is not a Tiled map: it has no orientation"
                                   : "the orientation '" + orientation + "' is not known");
    }
    lattice.tile_pixels = {
        static_cast<double>(whole_in(map, "tilewidth", 1, largest_tile_pixels)),
        static_cast<double>(whole_in(map, "tileheight", 1, largest_tile_pixels))};
    if (orientation == "hexagonal") {
        lattice.side_pixels =
            static_cast<double>(whole_in(map, "hexsidelength", 0, largest_tile_pixels));
    }
    lattice.staggers_columns = text_in(map, "staggeraxis") == "x";
    lattice.staggers_even = text_in(map, "staggerindex") == "even";
    if (lattice.kind == Lattice::Kind::staggered) {
        lattice.tile_pixels = staggered_tile_pixels(lattice);
    } else if (lattice.kind == Lattice::Kind::oblique) {
        lattice.skew_pixels = skew_of(map, lattice.tile_pixels);
    }
    return lattice;
}

struct Tileset {
    std::string file; ///< Empty if it lies in the map.
    std::string alignment;
    Tile plain;
};

/// A rectangle of a layer's cells, as the file has them.
struct Chunk {
    size_t layer = 0;
    int32_t column = 0;
    int32_t row = 0;
    int32_t width = 0;
    std::vector<uint32_t> cells;

    template <class Visit> void for_painted(const Visit& visit) const {
        for (int32_t index = 0; index < std::ssize(cells); ++index) {
            if (const uint32_t cell = cells[index]; (cell & tile_bits) != 0) {
                visit(column + index % width, row + index / width, cell);
            }
        }
    }
};

class TiledReader {
public:
    TiledReader(const File& file, const Files& files) : file_(file), files_(files) {}

    CellMap read(const Json& document) {
        map_.name = stem_of(file_.name);
        map_.lattice = lattice_of(document);
        is_infinite_ = number_in(document, "infinite") != 0;
        if (!is_infinite_) {
            map_.extent.width =
                static_cast<uint32_t>(whole_in(document, "width", 1, max_grid_side));
            map_.extent.height =
                static_cast<uint32_t>(whole_in(document, "height", 1, max_grid_side));
        }
        for (const Json& tileset : list_in(document, "tilesets")) {
            add_tileset(tileset, file_.name,
                        static_cast<uint32_t>(whole_in(tileset, "firstgid", 1, tile_bits)));
        }
        read_layers(document, {}, std::nullopt);
        if (is_infinite_) {
            find_painted_extent();
        }
        lay_chunks();
        return std::move(map_);
    }

private:
    void add_tileset(const Json& entry, const std::string& beside, uint32_t first) {
        if (!entry.contains("source")) {
            read_tileset(entry, beside, first);
            return;
        }
        const File file = files_.open(beside, text_in(entry, "source"), "tileset");
        blaming(file.name, [&] { read_tileset(parse_tiled(file.contents), file.name, first); });
        tilesets_[first].file = file.name;
    }

    void read_tileset(const Json& source, const std::string& file_name, uint32_t first) {
        Tileset& tileset = tilesets_[first];
        tileset.alignment = text_in(source, "objectalignment");
        tileset.plain.size_pixels =
            dot_in(source, "tilewidth", "tileheight", map_.lattice.tile_pixels);
        tileset.plain.offset_pixels = dot_in(list_in(source, "tileoffset"), "x", "y");
        const auto tile_at = [&](const Json& id) -> Tile& {
            const auto number = static_cast<uint32_t>(whole_in({{"id", id}}, "id", 0, tile_bits));
            return map_.tiles.try_emplace(first + number, tileset.plain).first->second;
        };
        const Json& tiles = list_in(source, "tiles");
        for (const auto& [key, entry] : tiles.items()) {
            Tile& tile = tile_at(tiles.is_object() ? Json(key) : entry.at("id"));
            read_tile(entry, list_in(source, "grid"), file_name, tile);
            tile.drawn_pixels = text_in(source, "tilerendersize") == "grid"
                                    ? map_.lattice.tile_pixels
                                    : tile.size_pixels;
        }
        for (const auto& [key, properties] : list_in(source, "tileproperties").items()) {
            add_properties(property_values(properties), tile_at(key).properties);
        }
    }

    /// Only a template's outline matters here, so any tileset that it names is left unread.
    [[nodiscard]] Json shape_from(const Json& instance, const std::string& beside) {
        if (!instance.contains("template")) {
            return instance;
        }
        File file;
        try {
            file = files_.open(beside, text_in(instance, "template"), "template");
        } catch (const FileError& missing) {
            // The map may never use the tile, or have a rule that takes no shapes.
            map_.warnings.insert(std::string(missing.what()) +
                                 ", so the tiles' shapes that use it block nothing");
            return instance;
        }
        return instance_of(
            blaming(file.name, [&]() -> Json { return parse_tiled(file.contents).at("object"); }),
            instance);
    }

    void read_tile(const Json& entry, const Json& grid, const std::string& file_name, Tile& tile) {
        tile.type = type_in(entry);
        add_properties(property_values_of(entry), tile.properties);
        const Dot size =
            dot_in(entry, "width", "height", dot_in(entry, "imagewidth", "imageheight"));
        tile.size_pixels = size.x > 0 && size.y > 0 ? size : tile.size_pixels;
        // A tileset with an isometric grid has its shapes along that grid's axes, from the top of a
        // cell.
        const Lattice lattice =
            text_in(grid, "orientation") == "isometric"
                ? Lattice{Lattice::Kind::isometric,
                          {static_cast<double>(whole_in(grid, "width", 1, largest_tile_pixels)),
                           static_cast<double>(whole_in(grid, "height", 1, largest_tile_pixels))}}
                : Lattice{};
        const Dot origin =
            lattice.kind == Lattice::Kind::isometric
                ? Dot{lattice.tile_pixels.x / 2, tile.size_pixels.y - lattice.tile_pixels.y}
                : Dot{};
        for (const Json& instance : list_in(list_in(entry, "objectgroup"), "objects")) {
            const Json object = shape_from(instance, file_name);
            if (tile.size_pixels.x <= 0 || tile.size_pixels.y <= 0) {
                refuse("a tile has shapes, but no size");
            }
            tile.shapes.push_back(figure_of(object).moved([&](Dot point) {
                return origin + lattice.screen_of_object(dot_in(object, "x", "y")) +
                       turned(lattice.screen_of_object(point), number_in(object, "rotation"));
            }));
            count_points(tile.shapes.back().points.size());
        }
    }

    /// Tiles and templates let a small file make many copies of a large shape.
    void count_points(size_t count) {
        object_points_ += count;
        if (object_points_ > max_object_points) {
            refuse("the objects have too many points and properties: the limit is " +
                   std::to_string(max_object_points));
        }
    }

    void read_layers(const Json& group, Dot group_offset, std::optional<bool> is_group_low) {
        for (const Json& layer : list_in(group, "layers")) {
            const Dot offset = group_offset + dot_in(layer, "offsetx", "offsety");
            const std::string name = text_in(layer, "name");
            Properties properties;
            add_properties(property_values_of(layer), properties);
            const std::optional<bool> said = is_low_by_height(properties);
            const std::optional<bool> is_layer_low = said ? said : is_group_low;
            groups_.push_back(name);
            read_layers(layer, offset, is_layer_low);
            groups_.pop_back();
            try {
                if (text_in(layer, "type") == "tilelayer") {
                    map_.layers.push_back({name, {}, offset, {}, is_layer_low, groups_});
                    read_chunks(layer);
                }
                for (const Json& object : list_in(layer, "objects")) {
                    add_marker(object.contains("template") ? with_template(object) : object, name,
                               offset);
                    map_.markers.back().is_layer_low = is_layer_low;
                    note_references(object, map_.markers.back());
                }
            } catch (const FileError& error) {
                refuse("layer '" + name + "': " + error.what());
            }
        }
    }

    static void note_references(const Json& object, Marker& marker) {
        for (const Json& property : list_in(object, "properties")) {
            if (text_in(property, "type") == "object") {
                marker.references.insert(text_in(property, "name"));
            }
        }
    }

    void read_chunks(const Json& layer) {
        const auto add = [&](const Json& source) {
            const auto whole = [&](const char* field, int32_t low, int32_t high) {
                return static_cast<int32_t>(whole_in(source, field, low, high));
            };
            const int32_t width = whole("width", 1, max_grid_side);
            const size_t count = static_cast<size_t>(width) * whole("height", 1, max_grid_side);
            count_cells(cells_read_, count);
            chunks_.push_back({map_.layers.size() - 1, whole("x", -farthest_cell, farthest_cell),
                               whole("y", -farthest_cell, farthest_cell), width,
                               decode_cells(layer, source.at("data"), count)});
        };
        for (const Json& chunk : list_in(layer, "chunks")) {
            add(chunk);
        }
        if (!is_infinite_) {
            add(layer);
        }
    }

    void find_painted_extent() {
        std::pair<int32_t, int32_t> columns{INT32_MAX, INT32_MIN};
        std::pair<int32_t, int32_t> rows = columns;
        for (const Chunk& chunk : chunks_) {
            chunk.for_painted([&](int32_t column, int32_t row, uint32_t /*cell*/) {
                columns = {std::min(columns.first, column), std::max(columns.second, column)};
                rows = {std::min(rows.first, row), std::max(rows.second, row)};
            });
        }
        if (columns.first > columns.second) {
            refuse("nothing is painted on this infinite map, so it has no size");
        }
        map_.extent = {static_cast<uint32_t>(columns.second - columns.first + 1),
                       static_cast<uint32_t>(rows.second - rows.first + 1),
                       {},
                       columns.first,
                       rows.first};
        if (std::max(map_.extent.width, map_.extent.height) > max_grid_side) {
            refuse("the painted cells lie too far apart: the limit is " +
                   std::to_string(max_grid_side));
        }
    }

    void lay_chunks() {
        size_t cells_laid = 0;
        for (CellLayer& layer : map_.layers) {
            count_cells(cells_laid, map_.cell_count());
            layer.cells.resize(map_.cell_count());
        }
        const Grid& extent = map_.extent;
        for (const Chunk& chunk : chunks_) {
            chunk.for_painted([&](int32_t column, int32_t row, uint32_t cell) {
                const auto x = static_cast<uint32_t>(column - extent.first_column);
                const auto y = static_cast<uint32_t>(row - extent.first_row);
                if (x < extent.width && y < extent.height) {
                    map_.layers[chunk.layer].cells[size_t{y} * extent.width + x] = cell;
                }
            });
        }
    }

    /// The template's object, with its tile numbered as the map numbers them.
    Json read_template(const File& file) {
        const Json document = parse_tiled(file.contents);
        Json object = document.at("object");
        if (object.contains("gid")) {
            const Json& entry = document.at("tileset");
            const std::string name =
                files_.open(file.name, text_in(entry, "source"), "tileset").name;
            const auto known =
                std::find_if(tilesets_.begin(), tilesets_.end(),
                             [&](const auto& tileset) { return tileset.second.file == name; });
            constexpr uint32_t room_for_a_tileset = 1U << 20U;
            const uint32_t last = tilesets_.empty() ? 0 : tilesets_.rbegin()->first;
            const uint32_t first =
                known != tilesets_.end() ? known->first : last + room_for_a_tileset;
            if (known == tilesets_.end()) {
                add_tileset(entry, file.name, first);
            }
            object["gid"] = whole_in(object, "gid", 1, UINT32_MAX) -
                            whole_in(entry, "firstgid", 1, tile_bits) + first;
        }
        return object;
    }

    Json with_template(const Json& instance) {
        const std::string path = text_in(instance, "template");
        if (!templates_.contains(path)) {
            const File file = files_.open(file_.name, path, "template");
            templates_[path] = blaming(file.name, [&] { return read_template(file); });
        }
        return instance_of(templates_[path], instance);
    }

    void add_marker(const Json& object, const std::string& layer, Dot offset) {
        Marker& marker = map_.markers.emplace_back();
        marker.id = text_in(object, "id");
        marker.name = text_in(object, "name");
        marker.type = type_in(object);
        marker.layer = layer;
        marker.groups = groups_;
        const Lattice& lattice = map_.lattice;
        const Dot position = lattice.screen_of_object(dot_in(object, "x", "y")) + offset;
        const double degrees = number_in(object, "rotation");
        const auto to_ground = [&](Dot from_position) {
            return lattice.ground_of(position + turned(from_position, degrees));
        };
        if (const auto cell = static_cast<uint32_t>(whole_in(object, "gid", 0, UINT32_MAX));
            cell != 0) {
            show_tile(object, cell, marker, to_ground);
        } else {
            marker.figure = figure_of(object).moved(
                [&](Dot point) { return to_ground(lattice.screen_of_object(point)); });
        }
        add_properties(property_values_of(object), marker.properties);
        count_points(marker.figure.points.size() + marker.properties.size() + groups_.size());
        for (const Figure& shape : marker.shapes) {
            count_points(shape.points.size());
        }
    }

    /// Where an object's position lies in its picture, in shares from the top left.
    [[nodiscard]] Dot anchor_of(std::string_view alignment) const {
        if (alignment.empty() || alignment == "unspecified") {
            alignment = map_.lattice.kind == Lattice::Kind::isometric ? "bottom" : "bottomleft";
        }
        const auto share = [](bool is_near, bool is_far) {
            return (is_near ? 0 : 0.5) + (is_far ? 0.5 : 0);
        };
        return {share(alignment.ends_with("left"), alignment.ends_with("right")),
                share(alignment.starts_with("top"), alignment.starts_with("bottom"))};
    }

    template <class ToGround>
    void show_tile(const Json& object, uint32_t cell, Marker& marker,
                   const ToGround& to_ground) const {
        const auto after = tilesets_.upper_bound(cell & tile_bits);
        if (after == tilesets_.begin()) {
            refuse("object " + marker.id + " shows a tile that is in no tileset");
        }
        const Tileset& tileset = std::prev(after)->second;
        const Tile& tile = map_.tile_of(cell) != nullptr ? *map_.tile_of(cell) : tileset.plain;
        const Dot given = dot_in(object, "width", "height");
        const Dot size = given.x > 0 && given.y > 0 ? given : tile.size_pixels;
        const Dot anchor = anchor_of(tileset.alignment);
        const Dot corner = tile.offset_pixels - Dot{anchor.x * size.x, anchor.y * size.y};
        marker.type = marker.type.empty() ? tile.type : marker.type;
        marker.properties = tile.properties;
        marker.figure = Figure::rectangle(corner, size).moved(to_ground);
        for (const Figure& shape : tile.shapes) {
            marker.shapes.push_back(shape.moved([&](Dot point) {
                const Dot share{point.x / tile.size_pixels.x, point.y / tile.size_pixels.y};
                return to_ground(
                    corner + Dot{((cell & flipped_across) != 0 ? 1 - share.x : share.x) * size.x,
                                 ((cell & flipped_down) != 0 ? 1 - share.y : share.y) * size.y});
            }));
        }
    }

    const File& file_;
    const Files& files_;
    CellMap map_;
    bool is_infinite_ = false;
    size_t cells_read_ = 0;
    size_t object_points_ = 0;
    std::vector<Chunk> chunks_;
    std::vector<std::string> groups_;      // Those round the layer that is being read.
    std::map<uint32_t, Tileset> tilesets_; // By their first tiles.
    std::map<std::string, Json> templates_;
};

} // namespace

CellMap read_tiled(const File& file, const Json& document, const Files& files) {
    return TiledReader(file, files).read(document);
}

} // namespace thorp::import
