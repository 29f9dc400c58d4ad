// Imports files that are held in memory, through the public API alone.
#pragma once

#include "thorp/import.h"
#include "thorp/thorp.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <stdexcept>

namespace thorp::testing {

using Folder = std::map<std::string, std::string>;
using ImportDef = Initialised<thorp_import_def, thorp_import_def_init>;

inline ImportDef with_rule(std::string_view rule) {
    ImportDef def;
    def.collision = text(rule);
    return def;
}

/// A level, and an empty world on it with every zone that is asked about awake. It throws refusals.
class Imported {
public:
    Imported(const std::string& name, Folder folder, ImportDef def = {}) {
        const std::string& contents = folder.at(name);
        const bool is_town = thorp_import_knows(text(name)) == 0;
        def.flags |= is_town ? THORP_IMPORT_TOWN_FILE : 0;
        def.name = text(name);
        def.contents = {contents.data(), contents.size()};
        def.reader = {read, &folder};
        Handle<thorp_import, thorp_import_destroy> import;
        if (thorp_import_create(&def, import.put()) != THORP_OK) {
            throw std::runtime_error(thorp_import_last_error());
        }
        report = nlohmann::json::parse(view_of(thorp_import_report(import.get())));
        uint32_t object_files = 0;
        const thorp_file* first = thorp_import_objects(import.get(), &object_files);
        std::vector<thorp_file> files(first, first + object_files);
        files.push_back({text(name), text(contents)});
        TownDef town_def;
        town_def.level = thorp_import_level(import.get());
        town_def.files = files.data();
        town_def.file_count = is_town ? object_files + 1 : 0;
        need(town_.create(town_def));
        thorp_text json{};
        need(town_.facts(json));
        facts = nlohmann::json::parse(view_of(json));
        WorldDef world_def;
        world_def.town = town_.get();
        world_def.people = 0;
        need(world_.create(world_def));
    }

    [[nodiscard]] int blocked() const { return report.at("levels").at(0).at("blocked"); }
    [[nodiscard]] double floor_m2() const { return facts.at("walkable_m2"); }

    /// In metres; negative if there is no way.
    double way(const thorp_position& from, const thorp_position& to) {
        Reader reader;
        need(world_.begin_read(0, reader));
        thorp_route route{};
        return reader.find_route(from, to, route) == THORP_OK ? route.length : -1;
    }
    /// In the first zone.
    bool is_floor(double x, double y, double z = 0) {
        Reader reader;
        need(world_.begin_read(0, reader));
        thorp_route route{};
        const thorp_position spot{{x, y, z}, 0, 0};
        return reader.find_route(spot, spot, route) == THORP_OK &&
               std::hypot(route.points[0].at.x - x, route.points[0].at.y - y) < 0.01 &&
               std::abs(route.points[0].at.z - z) < 0.15;
    }
    /// Between people who stand at two spots of the first zone.
    bool can_see(const thorp_vec3& from, const thorp_vec3& to) {
        Reader reader;
        need(world_.begin_read(0, reader));
        uint32_t visible = 0;
        need(reader.can_see({from, 0, 0}, {to, 0, 0}, visible));
        return visible != 0;
    }
    nlohmann::json places() {
        Reader reader;
        need(world_.begin_read(0, reader));
        thorp_text json{};
        need(reader.map(json));
        return nlohmann::json::parse(view_of(json)).at("places");
    }

    nlohmann::json report;
    nlohmann::json facts;

private:
    static void need(thorp_status status) {
        if (status != THORP_OK) {
            throw std::runtime_error(thorp_last_error());
        }
    }
    static thorp_status read(void* user, thorp_text path, thorp_bytes* bytes) {
        const Folder& folder = *static_cast<const Folder*>(user);
        const auto found = folder.find(std::string(view_of(path)));
        if (found == folder.end()) {
            return THORP_ERROR_NOT_FOUND;
        }
        *bytes = {found->second.data(), found->second.size()};
        return THORP_OK;
    }

    Town town_;
    World world_;
};

inline std::string refusal_of(const std::string& name, const Folder& folder,
                              const ImportDef& def = {}) {
    try {
        static_cast<void>(Imported(name, folder, def));
    } catch (const std::runtime_error& refusal) {
        return refusal.what();
    }
    return "nothing was refused";
}

/// An orthogonal Tiled map of 16 pixels to a cell, unless `attributes` says otherwise.
inline std::string
tmx(const std::string& body,
    const std::string& attributes =
        "orientation='orthogonal' width='10' height='10' tilewidth='16' tileheight='16'") {
    return "<?xml version='1.0'?>\n<map " + attributes + ">\n" + body + "\n</map>\n";
}

inline std::string objects(const std::string& layer, const std::string& body) {
    return "<objectgroup name='" + layer + "'>" + body + "</objectgroup>";
}

} // namespace thorp::testing
