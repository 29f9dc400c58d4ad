#include "common/town_loader.hpp"

#include "common/files.hpp"
#include "common/godot_scene.hpp"
#include "common/pack_loader.hpp"
#include "thorp/import.h"

#include <deque>
#include <filesystem>
#include <map>
#include <thread>

namespace app {
namespace {

using Import = thorp::Handle<thorp_import, thorp_import_destroy>;

/// Reads the files that a level names.
struct DiskReader {
    std::string contents;
    std::vector<std::string> paths;

    static thorp_status read(void* user, thorp_text path, thorp_bytes* bytes) noexcept {
        DiskReader& reader = *static_cast<DiskReader*>(user);
        try {
            const std::string& name = reader.paths.emplace_back(thorp::view_of(path));
            // A map must not be able to hang us by naming a pipe or a device.
            if (!std::filesystem::is_regular_file(name)) {
                return THORP_ERROR_NOT_FOUND;
            }
            reader.contents = read_file(name);
        } catch (const std::exception&) {
            return THORP_ERROR_NOT_FOUND;
        }
        *bytes = {reader.contents.data(), reader.contents.size()};
        return THORP_OK;
    }
};

Import import_level(const TownOptions& options, std::string_view contents, bool is_town_file,
                    DiskReader& reader) {
    thorp::Initialised<thorp_import_def, thorp_import_def_init> def;
    def.flags = is_town_file ? THORP_IMPORT_TOWN_FILE : 0;
    def.flags |= options.is_navigation_mesh ? THORP_IMPORT_NAVIGATION_MESH : 0;
    def.name = thorp::text(options.name);
    def.contents = {contents.data(), contents.size()};
    def.cell_metres = options.cell_m;
    def.collision = thorp::text(options.collision);
    def.space = options.scene_space;
    def.reader = {DiskReader::read, &reader};
    def.body_radius_metres = options.body_radius_m;
    def.body_height_metres = options.body_height_m;
    def.step_metres = options.step_m;
    def.slope_degrees = options.slope_degrees;
    def.voxel_metres = options.voxel_m;
    def.worker_count = WorldOptions::usual_worker_count();
    Import import;
    if (thorp_import_create(&def, import.put()) != THORP_OK) {
        fail("{}", thorp_import_last_error());
    }
    return import;
}

std::string contents_of(const std::string& name) {
    thorp_file file{};
    if ((name == "birka" || name == "station") &&
        thorp_built_in_file(thorp::text(name), &file) == THORP_OK) {
        return std::string(thorp::view_of(file.contents));
    }
    if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
        fail("{}: there is no such file, and the built-in towns are 'birka' and 'station'", name);
    }
    return read_file(name);
}

LoadedTown load_godot_scene(TownOptions options) {
    if (!options.mods.empty()) {
        fail("{}: a scene takes no mods here; give them to its ThorpTown", options.name);
    }
    options.name = bake_godot_scene(options.name, options.refuses_problems);
    return load_pack(options);
}

} // namespace

LoadedTown make_town(const thorp_town_def& def, std::string_view where) {
    LoadedTown loaded;
    check(loaded.town.create(def), where);
    loaded.facts = ask(loaded.town, &thorp::Town::facts);
    return loaded;
}

uint32_t WorldOptions::usual_worker_count() {
    constexpr uint32_t most_threads = 8;
    return std::clamp(std::thread::hardware_concurrency(), 1U, most_threads) - 1;
}

LoadedTown load_town(const TownOptions& options) {
    if (is_godot_scene(options.name)) {
        return load_godot_scene(options);
    }
    if (is_pack(options.name)) {
        return load_pack(options);
    }
    const std::string contents = contents_of(options.name);
    const bool is_town_file = thorp_import_knows(thorp::text(options.name)) == 0;
    DiskReader reader{{}, options.mods};
    const Import import = import_level(options, contents, is_town_file, reader);
    uint32_t object_files = 0;
    const thorp_file* objects = thorp_import_objects(import.get(), &object_files);
    std::vector<thorp_file> files(objects, objects + object_files);
    if (is_town_file) {
        files.push_back({thorp::text(options.name), thorp::text(contents)});
    }
    std::deque<std::string> mods;
    for (const std::string& mod : options.mods) {
        files.push_back({thorp::text(mod), thorp::text(mods.emplace_back(read_file(mod)))});
    }
    if (!options.last_word.empty()) {
        files.push_back({thorp::text(options.name), thorp::text(options.last_word)});
    }
    thorp::TownDef def;
    def.level = thorp_import_level(import.get());
    def.files = files.data();
    def.file_count = static_cast<uint32_t>(files.size());
    LoadedTown loaded = make_town(def, {});
    loaded.facts.update(parse_answer(thorp_import_report(import.get())));
    loaded.files = std::move(reader.paths);
    loaded.files.push_back(options.name);
    for (const Json& warning :
         options.last_word.empty() ? loaded.facts.at("warnings") : Json::array()) {
        fmt::print(stderr, "warning: {}\n", warning.get<std::string>());
    }
    return loaded;
}

thorp::World create_world(const thorp::Town& town, const WorldOptions& options,
                          thorp_world_def def) {
    const std::string save = options.load.empty() ? "" : read_file(options.load);
    def.town = town.get();
    def.seed = options.seed;
    def.people = options.people.value_or(THORP_USUAL_PEOPLE);
    def.worker_count = options.workers;
    if (!options.load.empty()) {
        def.save = {save.data(), save.size()};
    }
    thorp::World world;
    check(world.create(def), options.load);
    return world;
}

LoadedTown town_of_save(const std::string& path) {
    const std::string save = read_file(path);
    thorp::TownDef def;
    def.save = {save.data(), save.size()};
    return make_town(def, path);
}

thorp::World open_save(const std::string& path) {
    return create_world(town_of_save(path).town, {.people = 0, .workers = 0, .load = path},
                        thorp::WorldDef());
}

void set_language(thorp::World& world, const std::string& path) {
    if (path.empty()) {
        return;
    }
    const std::string contents = read_file(path);
    if (contents.empty()) {
        fail("{}: the file is empty", path);
    }
    check(world.set_language(path, contents));
}

std::vector<std::string> patch_lines(thorp::Reader& reader) {
    constexpr size_t keys_shown = 8;
    const Json report = ask(reader, &thorp::Reader::patch_report);
    std::map<std::string, std::vector<std::string>> keys;
    for (const Json& entry : report.at("changes")) {
        keys[entry.at("change").get<std::string>() + " " + entry.at("what").get<std::string>()]
            .push_back(entry.at("key"));
    }
    std::vector<std::string> lines;
    for (const auto& [heading, all] : keys) {
        const size_t shown = std::min(keys_shown, all.size());
        lines.push_back(fmt::format(
            "{}: {}{}", heading,
            fmt::join(all.begin(), all.begin() + static_cast<ptrdiff_t>(shown), ", "),
            shown < all.size() ? fmt::format(", and {} more", all.size() - shown) : ""));
    }
    return lines;
}

thorp::World create_empty_world(const thorp::Town& town) {
    return create_world(town, {.people = 0, .workers = 0, .load = {}}, thorp::WorldDef());
}

} // namespace app
