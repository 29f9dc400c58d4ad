#include "import/cells/collision.hpp"

#include "import/cells/lowness.hpp"
#include "import/cells/properties.hpp"
#include "import/json_fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace thorp::import {
namespace {

/// Less of a cell than this is a slip of the mouse.
constexpr double least_cover = 1e-4;
/// Bounds the time that finding the covered cells can take.
constexpr double max_clipping_steps = 1 << 27U;

bool is_among(const std::string& name, const std::vector<std::string>& groups) {
    return std::find(groups.begin(), groups.end(), name) != groups.end();
}

struct Rule {
    enum class Kind : uint8_t { layer, property, objects, shapes };

    Kind kind = Kind::layer;
    std::string name;
    std::string layer; ///< Empty for all.
    std::string value; ///< Likewise.

    explicit Rule(const std::string& text) {
        const auto take_after = [&](char mark) {
            const size_t at = std::min(name.rfind(mark), name.size());
            std::string rest = name.substr(std::min(at + 1, name.size()));
            name.resize(at);
            return rest;
        };
        const std::string word = text.substr(0, text.find_first_of(":@"));
        name = text.substr(std::min(text.size(), word.size() + (word == "shapes" ? 0 : 1)));
        if (word == "layer") {
            value = take_after('=');
            layer = name;
        } else if (word == "property" || word == "shapes") {
            kind = word == "shapes" ? Kind::shapes : Kind::property;
            layer = take_after('@');
        } else {
            kind = Kind::objects;
        }
        if ((kind == Kind::objects && word != "objects") ||
            name.empty() != (kind == Kind::shapes)) {
            refuse("'" + text +
                   "' is no collision rule; write layer:NAME, layer:NAME=VALUE, property:NAME, "
                   "objects:NAME or shapes");
        }
    }

    [[nodiscard]] bool looks_at(const std::string& layer_name,
                                const std::vector<std::string>& groups) const {
        return layer.empty() || layer == layer_name || is_among(layer, groups);
    }

    [[nodiscard]] bool looks_at(const CellLayer& cells) const {
        return kind != Kind::objects && (kind == Kind::property || !cells.holds_tags) &&
               looks_at(cells.name, cells.groups);
    }
    [[nodiscard]] bool is_set_in(const Properties& properties) const {
        const auto found = properties.find(name);
        return kind == Kind::property && found != properties.end() && is_set(found->second);
    }
    [[nodiscard]] bool takes(const Tile& tile) const {
        return kind == Kind::shapes ? !tile.shapes.empty() : is_set_in(tile.properties);
    }
    [[nodiscard]] bool takes(const Marker& marker) const {
        if (kind == Kind::objects) {
            return marker.type == name || marker.layer == name || is_among(name, marker.groups);
        }
        return looks_at(marker.layer, marker.groups) &&
               (kind == Kind::shapes ? !marker.shapes.empty() : is_set_in(marker.properties));
    }
    /// The number of the value that it names in a layer, or 0 for any.
    [[nodiscard]] double value_in(const CellLayer& cells) const {
        std::string names;
        for (const auto& [number, called] : cells.names_of_values) {
            if (!value.empty() && called == value) {
                return number;
            }
            names += called.empty() ? "" : " '" + called + "'";
        }
        if (!names.empty() && value.find_first_not_of("0123456789") != std::string::npos) {
            refuse("layer '" + cells.name + "' has no value '" + value + "'; it has" + names);
        }
        return value.empty() ? 0 : parse_number(value, "the value in a collision rule");
    }
};

/// A point of a tile's picture, on the screen.
Dot drawn_at(const CellMap& map, size_t cell, uint32_t value, const Tile& tile, Dot point) {
    const bool is_hexagonal = map.lattice.side_pixels > 0;
    Dot size = tile.drawn_pixels;
    Dot from_middle{(point.x / tile.size_pixels.x - 0.5) * size.x,
                    (point.y / tile.size_pixels.y - 0.5) * size.y};
    if ((value & flipped_diagonally) != 0 && !is_hexagonal) {
        std::swap(from_middle.x, from_middle.y);
        std::swap(size.x, size.y);
    }
    from_middle.x *= (value & flipped_across) != 0 ? -1 : 1;
    from_middle.y *= (value & flipped_down) != 0 ? -1 : 1;
    if (is_hexagonal) {
        from_middle = turned(from_middle, ((value & flipped_diagonally) != 0 ? 60 : 0) +
                                              ((value & turned_a_third) != 0 ? 120 : 0));
    }
    // A picture stands on the bottom left corner of its cell.
    return map.lattice.corner_of(map.column_of(cell), map.row_of(cell)) + tile.offset_pixels +
           Dot{size.x / 2, map.lattice.tile_pixels.y - size.y / 2} + from_middle;
}

class BlockerFinder {
public:
    explicit BlockerFinder(const CellMap& map) : map_(map) {
        found_.grid = map.extent;
        found_.grid.cells.resize(map.cell_count());
        found_.touched = found_.grid;
    }

    void apply(const Rule& rule) {
        for (const CellLayer& layer : map_.layers) {
            if (rule.looks_at(layer)) {
                apply(rule, layer);
            }
        }
        for (const Marker& marker : map_.markers) {
            if (!rule.takes(marker)) {
                continue;
            }
            for (const Figure& figure :
                 marker.shapes.empty() ? std::span(&marker.figure, 1) : std::span(marker.shapes)) {
                add(figure, kind_for(is_low(marker)));
            }
        }
    }

    Blockers finish() { return std::move(found_); }

private:
    static Cell kind_for(bool is_seen_over) { return is_seen_over ? Cell::water : Cell::wall; }

    /// Of two things in one cell, the higher counts.
    void fill(size_t cell, Cell kind) {
        found_.grid.cells[cell] = found_.grid.cells[cell] == Cell::wall ? Cell::wall : kind;
        found_.touched.cells[cell] = Cell::wall;
    }

    void apply(const Rule& rule, const CellLayer& layer) {
        const double wanted = rule.value_in(layer);
        std::map<uint32_t, Cell> kinds;
        const auto kind_of = [&](uint32_t value) {
            const auto [entry, is_new] = kinds.try_emplace(value & tile_bits);
            if (is_new) {
                entry->second = kind_for(is_low(map_, layer, entry->first));
            }
            return entry->second;
        };
        for (size_t cell = 0; cell < layer.cells.size(); ++cell) {
            const uint32_t value = layer.cells[cell];
            const Tile* tile =
                value != 0 && rule.kind != Rule::Kind::layer ? map_.tile_of(value) : nullptr;
            if (tile != nullptr && rule.kind == Rule::Kind::shapes) {
                for (const Figure& shape : tile->shapes) {
                    add(shape.moved([&](Dot point) {
                        return map_.lattice.ground_of(layer.offset_pixels +
                                                      drawn_at(map_, cell, value, *tile, point));
                    }),
                        kind_of(value));
                }
            } else if (tile != nullptr ? rule.takes(*tile)
                                       : rule.kind == Rule::Kind::layer && value != 0 &&
                                             (wanted == 0 || wanted == (value & tile_bits))) {
                fill(cell, kind_of(value));
            }
        }
    }

    /// One that is no more than whole cells becomes those, since they merge into few outlines.
    void add(const Figure& figure, Cell kind) {
        const Grid& extent = map_.extent;
        const double slack = map_.lattice.has_square_cells() ? 0 : 2;
        const Dot first{static_cast<double>(extent.first_column),
                        static_cast<double>(extent.first_row)};
        const Dot low = figure.low() - first;
        const Dot high = figure.high() - first;
        if (!(std::abs(low.x) + std::abs(low.y) + std::abs(high.x) + std::abs(high.y) <
              8.0 * farthest_cell)) {
            refuse("a collision shape lies too far from the map");
        }
        const auto within = [](double at, uint32_t size) {
            return static_cast<size_t>(std::clamp<double>(at, 0, size));
        };
        double whole_area = 0;
        for (size_t y = within(low.y - slack, extent.height);
             figure.is_closed && y < within(high.y + 1, extent.height); ++y) {
            for (size_t x = within(low.x - slack, extent.width);
                 x < within(high.x + 1, extent.width); ++x) {
                whole_area += cover(y * extent.width + x, figure, kind);
            }
        }
        if (figure.points.size() > 1 &&
            (whole_area == 0 || whole_area < area_of(figure.points) - least_cover)) {
            spend(least_steps_per_figure);
            (kind == Cell::wall ? found_.figures : found_.low_figures).push_back(figure);
        }
    }

    /// Gives the cell's area if the figure fills it, and otherwise 0.
    double cover(size_t cell, const Figure& figure, Cell kind) {
        spend(static_cast<double>(figure.points.size()));
        const Figure outline = map_.lattice.outline_of(map_.column_of(cell), map_.row_of(cell));
        const double covered = area_inside(figure.points, outline.points);
        if (covered > least_cover) {
            found_.touched.cells[cell] = Cell::wall;
        }
        if (covered < area_of(outline.points) - least_cover) {
            return 0;
        }
        fill(cell, kind);
        return covered;
    }

    void spend(double steps) {
        steps_ += steps;
        if (steps_ > max_clipping_steps) {
            refuse("the map has too many collision shapes, or too large ones; mark whole cells in "
                   "a layer instead");
        }
    }

    static constexpr double least_steps_per_figure = 64; // So that the budget bounds memory too.

    const CellMap& map_;
    Blockers found_;

    double steps_ = 0;
};

bool has_only_shaped_tiles(const CellMap& map, const CellLayer& layer) {
    return !map.tiles.empty() && applies_to("shapes@" + layer.name, map) &&
           std::all_of(layer.cells.begin(), layer.cells.end(), [&](uint32_t value) {
               return value == 0 ||
                      (map.tile_of(value) != nullptr && !map.tile_of(value)->shapes.empty());
           });
}

/// All that lies in a group such as "Collision" blocks, whatever its own layer is called.
std::vector<std::string> usual_group_rules(const CellMap& map) {
    std::map<std::string, bool> has_only_shapes;
    for (const CellLayer& layer : map.layers) {
        if (const auto group =
                std::find_if(layer.groups.begin(), layer.groups.end(), speaks_of_collision);
            group != layer.groups.end()) {
            bool& is_shaped = has_only_shapes.try_emplace(*group, true).first->second;
            is_shaped = is_shaped && has_only_shaped_tiles(map, layer);
        }
    }
    std::set<std::string> rules;
    for (const auto& [group, is_shaped] : has_only_shapes) {
        rules.insert((is_shaped ? "shapes@" : "layer:") + group);
    }
    for (const Marker& marker : map.markers) {
        if (const auto group =
                std::find_if(marker.groups.begin(), marker.groups.end(), speaks_of_collision);
            group != marker.groups.end()) {
            rules.insert("objects:" + *group);
        }
    }
    return {rules.begin(), rules.end()};
}

/// A member goes by its own name, so that `collision.friction` is not taken for collision.
bool is_collision_property(const std::string& name, const Properties& properties) {
    const size_t dot = name.rfind('.');
    const bool is_member = dot != std::string::npos && properties.contains(name.substr(0, dot));
    return speaks_of_collision(is_member ? name.substr(dot + 1) : name);
}

std::vector<std::string> usual_layer_rules(const CellMap& map) {
    std::vector<std::string> rules;
    for (const CellLayer& layer : map.layers) {
        if (layer.holds_tags) {
            continue;
        }
        const size_t rules_before = rules.size();
        for (const auto& [value, name] : layer.names_of_values) {
            if (speaks_of_collision(name) || lower_case(name).starts_with("wall")) {
                rules.push_back("layer:" + layer.name + "=" + std::to_string(value));
            }
        }
        if (rules.size() == rules_before && speaks_of_collision(layer.name)) {
            rules.push_back((has_only_shaped_tiles(map, layer) ? "shapes@" : "layer:") +
                            layer.name);
        }
    }
    return rules;
}

} // namespace

std::vector<std::string> split_rules(std::string_view rules) {
    std::vector<std::string> parts;
    while (!rules.empty()) {
        rules.remove_prefix(std::min(rules.find_first_not_of("; "), rules.size()));
        if (const std::string_view part = rules.substr(0, rules.find(';')); !part.empty()) {
            parts.emplace_back(part);
            rules.remove_prefix(part.size());
        }
    }
    return parts;
}

bool applies_to(const std::string& rule, const CellMap& map) {
    const Rule parsed(rule);
    const auto takes_cell = [&](uint32_t value) {
        const Tile* tile = value != 0 ? map.tile_of(value) : nullptr;
        return tile != nullptr && parsed.takes(*tile);
    };
    const auto takes_layer = [&](const CellLayer& layer) {
        return parsed.looks_at(layer) &&
               (parsed.kind == Rule::Kind::layer ||
                std::any_of(layer.cells.begin(), layer.cells.end(), takes_cell));
    };
    return std::any_of(map.layers.begin(), map.layers.end(), takes_layer) ||
           std::any_of(map.markers.begin(), map.markers.end(),
                       [&](const Marker& marker) { return parsed.takes(marker); });
}

std::vector<std::string> usual_rules(const CellMap& map) {
    std::vector<std::string> rules = usual_layer_rules(map);
    std::vector<std::string> tried;
    const auto consider = [&](bool is_usual, const std::string& kind, const std::string& name) {
        if (is_usual && std::find(tried.begin(), tried.end(), kind + name) == tried.end() &&
            applies_to(tried.emplace_back(kind + name), map)) {
            rules.push_back(tried.back());
        }
    };
    const bool has_usual_layers = !rules.empty();
    for (const std::string& rule : usual_group_rules(map)) {
        if (!is_among(rule, rules)) {
            rules.push_back(rule);
        }
    }
    // Groups of objects alone rank with other objects.
    if (has_usual_layers || std::any_of(rules.begin(), rules.end(), [](const std::string& rule) {
            return !rule.starts_with("objects:");
        })) {
        return rules;
    }
    tried = rules;
    const bool has_tags = std::any_of(map.layers.begin(), map.layers.end(),
                                      [](const CellLayer& layer) { return layer.holds_tags; });
    for (const auto& [number, tile] : map.tiles) {
        for (const auto& [name, value] : tile.properties) {
            consider(is_collision_property(name, tile.properties) ||
                         (has_tags && lower_case(name).starts_with("wall")),
                     "property:", name);
        }
    }
    for (const Marker& marker : map.markers) {
        const std::string& called = speaks_of_collision(marker.layer) ? marker.layer : marker.type;
        consider(speaks_of_collision(called), "objects:", called);
        for (const auto& [name, value] : marker.properties) {
            consider(is_collision_property(name, marker.properties), "property:", name);
        }
    }
    if (rules.empty() && applies_to("shapes", map)) {
        rules.emplace_back("shapes");
    }
    return rules;
}

Blockers find_blockers(const CellMap& map, const std::vector<std::string>& rules) {
    BlockerFinder finder(map);
    for (const std::string& rule : rules) {
        finder.apply(Rule(rule));
    }
    return finder.finish();
}

} // namespace thorp::import
