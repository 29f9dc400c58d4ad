#include "import/town/town_maps.hpp"

#include "import/option_ranges.hpp"
#include "syntax/toml_keys.hpp"
#include "syntax/toml_library.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace thorp::import {
namespace {

constexpr OptionRange warp_range_s{0, 86400};

constexpr TableInfo warp_table{
    "warp", "The names of the properties that say where an object of a map leads. It needs either "
            "`object`, or `x` and `y`, or `pair`. A warp leads one way."};

[[noreturn]] void fail(const toml::node& node, const std::string& cause) {
    throw FileError(node.source().begin.line, cause);
}

/// Like the core's TableReader: a table's function runs with no table to list or describe its
/// fields, and then with one to read them.
class Entry {
public:
    explicit Entry(const toml::table& table) : table_(&table) {}
    explicit Entry(std::vector<std::string>& names) : names_(&names) {}
    explicit Entry(KeyListener& listener) : listener_(&listener) {}

    [[nodiscard]] const toml::table* table() const { return table_; }

    /// Null if the field is absent.
    const toml::node* add(const KeyInfo& key, const ValueType& type) {
        if (names_ != nullptr) {
            names_->emplace_back(key.name);
        }
        if (listener_ != nullptr) {
            listener_->add_key(key.name);
            listener_->describe_key(key, type);
        }
        return table_ != nullptr ? table_->get(key.name) : nullptr;
    }

    template <class Value> std::optional<Value> get(const KeyInfo& key, const ValueType& type) {
        const toml::node* node = add(key, type);
        std::optional<Value> value = node != nullptr ? node->value<Value>() : std::nullopt;
        if (node != nullptr && !value) {
            fail(*node, "'" + std::string(key.name) + "' is of the wrong type");
        }
        return value;
    }

    std::string text(const KeyInfo& key, const ValueType& type = types::key) {
        std::string value = get<std::string>(key, type).value_or("");
        if (table_ != nullptr && key.is_needed && value.empty()) {
            fail(*table_, "this needs a '" + std::string(key.name) + "'");
        }
        return value;
    }

    void flag(KeyInfo key, bool& target) {
        key.usual = target;
        target = get<bool>(key, types::boolean).value_or(target);
    }

    /// The caller checks the range.
    void number(KeyInfo key, double& target, OptionRange range, std::string_view unit = {}) {
        key.usual = target;
        target = get<double>(key, types::number(range.low, range.high, unit)).value_or(target);
    }

    template <class State> void describe(const TableInfo& info, const State& state_fields) {
        if (listener_ != nullptr) {
            listener_->begin_table(info);
            state_fields(*this);
            listener_->end_table();
        }
    }

private:
    const toml::table* table_ = nullptr;
    std::vector<std::string>* names_ = nullptr;
    KeyListener* listener_ = nullptr;
};

/// Refuses any field that `state_fields` does not state, and gives what it makes of the rest.
template <class State> auto read_entry(const toml::node& node, const State& state_fields) {
    const toml::table* table = node.as_table();
    if (table == nullptr) {
        fail(node, "expected a table");
    }
    std::vector<std::string> fields;
    Entry lister(fields);
    state_fields(lister);
    for (const auto& [key, value] : *table) {
        if (std::find(fields.begin(), fields.end(), key.str()) == fields.end()) {
            std::string known;
            for (const std::string& field : fields) {
                known.append(known.empty() ? "" : ", ").append(field);
            }
            fail(value, "unknown field '" + std::string(key.str()) + "'; expected " + known);
        }
    }
    Entry reader(*table);
    return state_fields(reader);
}

void read_baking(Entry& entry, Baking& baking) {
    entry.number({"body_radius", "For a 3D scene: how far the floor keeps from walls and ledges. "
                                 "It is rounded up to whole voxels."},
                 baking.body_radius_m, body_radius_range_m, "metres");
    entry.number({"body_height",
                  "For a 3D scene: the headroom that a body needs. It is rounded up to 0.05 m."},
                 baking.body_height_m, body_height_range_m, "metres");
    entry.number({"step", "For a 3D scene: the highest step that a body climbs. It must be less "
                          "than `body_height`, and is rounded down to 0.05 m."},
                 baking.step_m, step_range_m, "metres");
    entry.number({"slope", "For a 3D scene: the steepest floor. Floor also rises no more than a "
                           "`step` in two voxels."},
                 baking.slope_degrees, slope_range_degrees, "degrees");
    entry.number({"voxel", "For a 3D scene: the width of the cells in which Recast bakes it."},
                 baking.voxel_m, voxel_range_m, "metres");
}

void read_axes(Entry& entry, int32_t& axes) {
    static constexpr std::array<std::string_view, 4> names{"z_up", "y_up", "y_up_left_handed",
                                                           "z_up_left_handed"};
    const KeyInfo key{
        .name = "axes",
        .help = "For a 3D scene: which way is up. Unreal's scenes are `z_up_left_handed`.",
        .usual = names.at(axes)};
    if (const std::optional<std::string> name = entry.get<std::string>(key, types::one_of(names))) {
        axes = static_cast<int32_t>(std::find(names.begin(), names.end(), *name) - names.begin());
        if (axes == std::ssize(names)) {
            fail(*entry.table(), "'axes' must be y_up, z_up, y_up_left_handed or z_up_left_handed");
        }
    }
}

size_t line_of(const Entry& entry) {
    return entry.table() != nullptr ? entry.table()->source().begin.line : 0;
}

MapEntry read_map(Entry& entry, const Options& usual) {
    MapEntry map{line_of(entry), {}, {}, usual};
    Options& options = map.options;
    map.file = entry.text(
        {.name = "file",
         .help =
             "A Tiled, LDtk, OBJ, glTF or Moving AI file, as a path from the town file's folder.",
         .is_needed = true},
        types::text);
    map.zone = entry.text(
        {.name = "zone",
         .help = "The key of its zone. The levels of an LDtk project become `ZONE/LEVEL`.",
         .otherwise = "the file's name"});
    entry.number({"cell", "The width of one cell of a tile map or a grid."}, options.cell_m,
                 cell_range_m, "metres");
    const KeyInfo collision{.name = "collision",
                            .help = "The rule for what blocks, such as `\"layer:Walls\"`. Part "
                                    "several rules with semicolons.",
                            .otherwise = "guessed from the names in the map"};
    options.collision = entry.get<std::string>(collision, types::text).value_or(options.collision);
    entry.flag({"navigation_mesh",
                "The 3D scene is a navmesh already, so every triangle is floor as it stands."},
               options.is_navigation_mesh);
    entry.number({"units_per_metre", "For a 3D scene: its scale. Unreal's scenes have 100."},
                 options.units_per_metre, units_per_metre_range);
    read_axes(entry, options.axes);
    read_baking(entry, options.baking);
    return map;
}

ObjectRule::Warp read_warp(Entry& entry) {
    ObjectRule::Warp warp;
    warp.zone =
        entry.text({"zone", "The property with the key of the zone that it leads to, or the name "
                            "of that zone's file. One that is not listed gets a warning."});
    warp.x = entry.text({"x", "The property with the column that it leads to. An LDtk point `to` "
                              "is `to.x` and `to.y`."});
    warp.y = entry.text({"y", "The property with the row that it leads to."});
    entry.flag({"pixels", "`x` and `y` are in pixels, and not in cells."}, warp.is_in_pixels);
    const std::string object = entry.text(
        {"object", "The property with the name or the id of the object that it leads to, or an "
                   "entity reference. If there is no such object, it is read as `pair`."});
    const std::string pair =
        entry.text({"pair", "The property whose value it shares with the far end, such as `door = "
                            "3` on both. It is refused if two ends fit."});
    entry.number({"seconds", "How long the way takes."}, warp.seconds, warp_range_s, "seconds");
    warp.is_paired = !pair.empty();
    warp.object = warp.is_paired ? pair : object;
    if (const toml::table* table = entry.table()) {
        if (warp.object.empty() == (warp.x.empty() || warp.y.empty()) ||
            (warp.is_paired && !object.empty())) {
            fail(*table, "a warp needs either 'object', or 'x' and 'y', or 'pair'");
        }
        if (std::isnan(warp.seconds) || warp.seconds < warp_range_s.low ||
            warp.seconds > warp_range_s.high) {
            fail(*table, "'seconds' must be from 0 to 86400");
        }
    }
    return warp;
}

ObjectRule read_rule(Entry& entry) {
    ObjectRule rule;
    rule.line = line_of(entry);
    rule.type = entry.text({.name = "type",
                            .help = "The objects' type or class, or their layer if they have none.",
                            .is_needed = true});
    rule.place = entry.get<std::string>(
        {"place", "Each becomes a place of this kind, or of none if this is `\"\"`."}, types::text);
    rule.thing = entry.get<std::string>(
        {"thing", "Each becomes a thing of this kind, at the object's middle."},
        types::key_of("thing_kind"));
    rule.door = entry.get<std::string>(
        {"door",
         "Each becomes a door of this kind, along its line or the length of its rectangle."},
        types::key_of("thing_kind"));
    entry.describe(warp_table, read_warp);
    if (const toml::node* warp = entry.add({"warp", "Each becomes a link to somewhere else."},
                                           types::table_named(warp_table.name))) {
        rule.warp = read_entry(*warp, read_warp);
    }
    if (entry.table() != nullptr && !rule.place && !rule.thing && !rule.door && !rule.warp) {
        fail(*entry.table(), "a [[map_object]] needs a 'place', a 'thing', a 'door' or a 'warp'");
    }
    return rule;
}

} // namespace

void describe_town_maps(KeyListener& listener) {
    Entry describer(listener);
    describer.describe(map_table, [](Entry& entry) { return read_map(entry, {}); });
    describer.describe(map_object_table, read_rule);
}

TownMaps read_town_maps(std::string_view contents, const Options& usual) {
    if (contents.find("map") == std::string_view::npos || line_of_deep_key(contents) != 0) {
        return {};
    }
    toml::table town;
    try {
        town = parse_toml(contents);
    } catch (const TomlError&) {
        return {};
    }
    const auto for_entries = [&](const std::string& name, const auto& visit) {
        if (const toml::node* list = town.get(name)) {
            if (!list->is_array()) {
                fail(*list, "write each '" + name + "' under [[" + name + "]]");
            }
            for (const toml::node& entry : *list->as_array()) {
                visit(entry);
            }
        }
    };
    TownMaps found;
    for_entries(std::string(map_table.name), [&](const toml::node& node) {
        found.maps.push_back(
            read_entry(node, [&](Entry& entry) { return read_map(entry, usual); }));
    });
    for_entries(std::string(map_object_table.name), [&](const toml::node& node) {
        found.rules.push_back(read_entry(node, read_rule));
    });
    return found;
}

} // namespace thorp::import
