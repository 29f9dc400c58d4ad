#include "import/town/town_maps.hpp"

#include "syntax/toml_keys.hpp"
#include "syntax/toml_library.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace thorp::import {
namespace {

constexpr double longest_warp_s = 86400;

[[noreturn]] void fail(const toml::node& node, const std::string& cause) {
    throw FileError(node.source().begin.line, cause);
}

class Entry {
public:
    Entry(const toml::node& node, std::initializer_list<std::string_view> fields)
        : table_(node.as_table()) {
        if (table_ == nullptr) {
            fail(node, "expected a table");
        }
        for (const auto& [key, value] : *table_) {
            if (std::find(fields.begin(), fields.end(), key.str()) == fields.end()) {
                std::string known;
                for (const std::string_view field : fields) {
                    known.append(known.empty() ? "" : ", ").append(field);
                }
                fail(value, "unknown field '" + std::string(key.str()) + "'; expected " + known);
            }
        }
    }

    [[nodiscard]] size_t line() const { return table_->source().begin.line; }
    [[nodiscard]] const toml::node* find(std::string_view field) const {
        return table_->get(field);
    }
    template <class Value> [[nodiscard]] std::optional<Value> get(const std::string& field) const {
        const toml::node* node = find(field);
        std::optional<Value> value = node != nullptr ? node->value<Value>() : std::nullopt;
        if (node != nullptr && !value) {
            fail(*node, "'" + field + "' is of the wrong type");
        }
        return value;
    }
    [[nodiscard]] std::string text(const std::string& field) const {
        return get<std::string>(field).value_or("");
    }
    [[nodiscard]] std::string need_text(const std::string& field) const {
        if (text(field).empty()) {
            fail(*table_, "this needs a '" + field + "'");
        }
        return text(field);
    }

private:
    const toml::table* table_;
};

void read_baking(const Entry& entry, Baking& baking) {
    baking.body_radius_m = entry.get<double>("body_radius").value_or(baking.body_radius_m);
    baking.body_height_m = entry.get<double>("body_height").value_or(baking.body_height_m);
    baking.step_m = entry.get<double>("step").value_or(baking.step_m);
    baking.slope_degrees = entry.get<double>("slope").value_or(baking.slope_degrees);
    baking.voxel_m = entry.get<double>("voxel").value_or(baking.voxel_m);
}

MapEntry read_map(const toml::node& node, Options options) {
    constexpr std::array<std::string_view, 4> axes_names{"z_up", "y_up", "y_up_left_handed",
                                                         "z_up_left_handed"};
    const Entry entry(node,
                      {"file", "zone", "cell", "collision", "navigation_mesh", "units_per_metre",
                       "axes", "body_radius", "body_height", "step", "slope", "voxel"});
    read_baking(entry, options.baking);
    options.cell_m = entry.get<double>("cell").value_or(options.cell_m);
    options.collision = entry.get<std::string>("collision").value_or(options.collision);
    options.units_per_metre =
        entry.get<double>("units_per_metre").value_or(options.units_per_metre);
    options.is_navigation_mesh =
        entry.get<bool>("navigation_mesh").value_or(options.is_navigation_mesh);
    if (const std::optional<std::string> axes = entry.get<std::string>("axes")) {
        options.axes = static_cast<int32_t>(std::find(axes_names.begin(), axes_names.end(), *axes) -
                                            axes_names.begin());
        if (options.axes == std::ssize(axes_names)) {
            fail(node, "'axes' must be y_up, z_up, y_up_left_handed or z_up_left_handed");
        }
    }
    const std::string file = entry.need_text("file");
    return {entry.line(), file, entry.text("zone"), options};
}

ObjectRule read_rule(const toml::node& node) {
    const Entry entry(node, {"type", "place", "thing", "door", "warp"});
    ObjectRule rule{entry.line(),
                    entry.need_text("type"),
                    entry.get<std::string>("place"),
                    entry.get<std::string>("thing"),
                    entry.get<std::string>("door"),
                    {}};
    if (const toml::node* table = entry.find("warp")) {
        const Entry warp(*table, {"zone", "x", "y", "pixels", "object", "pair", "seconds"});
        const bool is_paired = !warp.text("pair").empty();
        rule.warp = {warp.text("zone"),
                     warp.text("x"),
                     warp.text("y"),
                     warp.text(is_paired ? "pair" : "object"),
                     warp.get<bool>("pixels").value_or(false),
                     warp.get<double>("seconds").value_or(1),
                     is_paired};
        if (rule.warp->object.empty() == (warp.text("x").empty() || warp.text("y").empty()) ||
            (is_paired && !warp.text("object").empty())) {
            fail(*table, "a warp needs either 'object', or 'x' and 'y', or 'pair'");
        }
        if (std::isnan(rule.warp->seconds) || rule.warp->seconds < 0 ||
            rule.warp->seconds > longest_warp_s) {
            fail(*table, "'seconds' must be from 0 to 86400");
        }
    }
    if (!rule.place && !rule.thing && !rule.door && !rule.warp) {
        fail(node, "a [[map_object]] needs a 'place', a 'thing', a 'door' or a 'warp'");
    }
    return rule;
}

} // namespace

TownMaps read_town_maps(std::string_view contents, const Options& usual) {
    if (contents.find("map") == std::string_view::npos || line_of_deep_key(contents) != 0) {
        return {};
    }
    toml::table town;
    try {
        town = toml::parse(contents);
    } catch (const toml::parse_error&) {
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
    for_entries("map",
                [&](const toml::node& node) { found.maps.push_back(read_map(node, usual)); });
    for_entries("map_object",
                [&](const toml::node& node) { found.rules.push_back(read_rule(node)); });
    return found;
}

} // namespace thorp::import
