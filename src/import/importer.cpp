#include "import/importer.hpp"

#include "import/cells/ground.hpp"
#include "import/cells/tiled_syntax.hpp"
#include "import/option_ranges.hpp"
#include "thorp/thorp.hpp"

#include <algorithm>
#include <locale>
#include <sstream>

namespace thorp::import {
namespace {

constexpr size_t max_warnings = 256;
constexpr double crossing_seconds = 1;

bool is_scene(const std::string& ending) {
    return ending == ".obj" || ending == ".gltf" || ending == ".glb";
}

void require_rules_apply(const std::vector<std::string>& rules, const std::vector<CellMap>& maps) {
    for (const std::string& rule : rules) {
        if (std::none_of(maps.begin(), maps.end(),
                         [&](const CellMap& map) { return applies_to(rule, map); })) {
            std::string layers;
            for (const CellLayer& layer : maps.front().layers) {
                if (layer.holds_tags) {
                    continue;
                }
                layers +=
                    (layers.empty() ? "; its layers of cells are '" : ", '") + layer.name + "'";
            }
            refuse(std::string("nothing here fits the collision rule '")
                       .append(rule)
                       .append("'")
                       .append(layers));
        }
    }
}

void require_within(double value, OptionRange range, const char* subject, const char* unit) {
    if (value >= range.low && value <= range.high) {
        return;
    }
    std::ostringstream cause;
    cause.imbue(std::locale::classic());
    cause << subject << " must be from " << range.low << " to " << range.high << " " << unit;
    refuse(cause.str());
}

void check_baking(const Baking& baking) {
    const auto require = [](bool is_right, const char* cause) {
        if (!is_right) {
            refuse(cause);
        }
    };
    require_within(baking.body_radius_m, body_radius_range_m, "a body's radius", "m");
    require_within(baking.body_height_m, body_height_range_m, "a body's height", "m");
    require_within(baking.step_m, step_range_m, "a step", "m");
    require(baking.step_m < baking.body_height_m, "a step must be less than a body's height");
    require_within(baking.slope_degrees, slope_range_degrees, "a slope", "degrees");
    require_within(baking.voxel_m, voxel_range_m, "a voxel", "m");
    require(baking.worker_count <= 256, "there may be up to 256 workers");
}

} // namespace

void check_options(const Options& options) {
    check_baking(options.baking);
    require_within(options.cell_m, cell_range_m, "a cell", "m");
    require_within(options.units_per_metre, units_per_metre_range, "there", "units to a metre");
    if (options.axes < THORP_AXES_Z_UP || options.axes > THORP_AXES_Z_UP_LEFT_HANDED) {
        refuse("the axes are not known");
    }
}

bool Importer::knows(std::string_view name) {
    const std::string ending = ending_of(name);
    return is_scene(ending) || ending == ".map" || ending == ".tmx" || ending == ".tmj" ||
           ending == ".json" || ending == ".ldtk";
}

void Importer::add(const File& file, const Options& options, const std::string& zone) {
    const std::string key = zone.empty() ? stem_of(file.name) : zone;
    blaming(file.name, [&] {
        const std::string ending = ending_of(file.name);
        if (!knows(file.name)) {
            refuse("unknown kind of level file; thorp reads .tmx, .tmj, .json, .ldtk, .obj, .gltf, "
                   ".glb and .map");
        }
        if (!options.collision.empty() && (is_scene(ending) || ending == ".map")) {
            refuse("a collision rule is only for Tiled maps and LDtk projects");
        }
        if (is_scene(ending)) {
            add_scene(file, options, key);
        } else if (ending == ".map") {
            add_moving_ai(file, options, key);
        } else if (const Json document = parse_tiled(file.contents);
                   ending == ".ldtk" || document.contains("jsonVersion")) {
            std::vector<CellMap> maps = read_ldtk(file, document, files_);
            for (CellMap& map : maps) {
                map.name.insert(0, zone.empty() ? "" : zone + "/");
            }
            add_maps(file, options, std::move(maps));
        } else {
            std::vector<CellMap> maps;
            maps.push_back(read_tiled(file, document, files_));
            maps.back().name = key;
            add_maps(file, options, std::move(maps));
        }
    });
}

void Importer::warn(std::string warning) {
    if (Report& warnings = report_["warnings"]; warnings.size() < max_warnings) {
        warnings.push_back(std::move(warning));
    }
}

void Importer::add_moving_ai(const File& file, const Options& options, const std::string& key) {
    Grid grid = read_moving_ai(file.contents);
    report_["levels"].push_back({{"zone", key},
                                 {"width", grid.width},
                                 {"height", grid.height},
                                 {"blocked", grid.blocked_count()}});
    add_grid(level_, add_zone_of_cells(level_, key, options.cell_m), std::move(grid),
             options.cell_m);
    zones_.push_back({key, file.name, options.cell_m});
}

void Importer::add_maps(const File& file, const Options& options, std::vector<CellMap> maps) {
    const std::vector<std::string> given = split_rules(options.collision);
    require_rules_apply(given, maps);
    const auto first_zone = static_cast<uint32_t>(zones_.size());
    for (CellMap& map : maps) {
        const std::string where = file.name + (maps.size() > 1 ? ", " + map.name : "");
        const std::vector<std::string> rules = given.empty() ? usual_rules(map) : given;
        for (const std::string& warning : map.warnings) {
            warn(std::string(where).append(": ").append(warning));
        }
        Blockers blockers = find_blockers(map, rules);
        if (rules.empty()) {
            warn(where + ": no collision data was found, so it is all open ground");
        } else if (blockers.touched.blocked_count() == 0 && blockers.figures.empty() &&
                   blockers.low_figures.empty()) {
            warn(where + ": the collision rule blocks nothing, so it is all open ground");
        }
        const uint32_t zone = add_zone_of_cells(level_, map.name, options.cell_m);
        if (const size_t improper = add_ground(level_, zone, map, blockers, options.cell_m);
            improper > 0) {
            warn(where +
                 ": shapes that cross themselves or have no area block only along their edges: " +
                 std::to_string(improper));
        }
        report_["levels"].push_back({{"zone", map.name},
                                     {"width", map.extent.width},
                                     {"height", map.extent.height},
                                     {"blocked", blockers.touched.blocked_count()},
                                     {"collision", rules},
                                     {"objects", map.markers.size()}});
        map.extent = std::move(blockers.touched);
        map.layers.clear();
        map.tiles.clear();
        std::string key = map.name;
        zones_.push_back({std::move(key), file.name, options.cell_m, std::move(map)});
    }
    join_neighbours(first_zone);
}

void Importer::join_neighbours(uint32_t first_zone) {
    for (uint32_t from = first_zone; from < zones_.size(); ++from) {
        for (uint32_t to = first_zone; to < zones_.size(); ++to) {
            uint32_t number = 0;
            for (const Crossing& crossing : find_crossings(zones_[from].map, zones_[to].map)) {
                link(zones_[from].key + "/" + zones_[to].key + "/" + std::to_string(++number), from,
                     crossing.from, to, crossing.to, crossing_seconds, false);
            }
        }
    }
}

void Importer::link(const std::string& key, uint32_t from_zone, Dot from, uint32_t to_zone, Dot to,
                    double seconds, bool is_one_way) {
    const auto position_of = [&](uint32_t zone, Dot at) {
        return thorp_position{{at.x * zones_[zone].cell_m, at.y * zones_[zone].cell_m, 0}, zone, 0};
    };
    LinkDef def;
    def.key = text(key);
    def.from = position_of(from_zone, from);
    def.to = position_of(to_zone, to);
    def.seconds = seconds;
    def.flags = is_one_way ? THORP_LINK_ONE_WAY : 0;
    check(thorp_level_add_link(level_, &def));
}

} // namespace thorp::import
