#include "town_loader.hpp"

#include "scene_ground.hpp"
#include "status.hpp"
#include "thorp/import.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>
#include <map>

namespace thorp::godot {
namespace {

using Import = Handle<thorp_import, thorp_import_destroy>;

/// Null if there is no such file.
Variant read_with(const Variant& read_file, const std::string& path) {
    const Variant name = path;
    return read_file.call("call", &name);
}

std::string contents_of(const Variant& read_file, const std::string& path) {
    if (thorp_file built_in{}; path.find_first_of("/.") == std::string::npos &&
                               thorp_built_in_file(text(path), &built_in) == THORP_OK) {
        return std::string(view_of(built_in.contents));
    }
    const Variant contents = read_with(read_file, path);
    if (contents.is_null()) {
        throw Mistake(path + ": there is no such file. In an exported game, see that the thorp "
                             "plugin was enabled, and that a scene or the include filter names it");
    }
    const std::span<const uint8_t> bytes = contents.bytes();
    return {bytes.begin(), bytes.end()};
}

/// By its ending too, so that a damaged one is not taken for a town file.
bool is_pack(const std::string& path, const std::string& contents) {
    return path.ends_with(".pack") || contents.starts_with("thorppak");
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Reads the files that a town file or a map names.
struct NamedFiles {
    const Variant& read_file;
    Variant latest;

    static thorp_status read(void* user, thorp_text path, thorp_bytes* contents) noexcept {
        NamedFiles& files = *static_cast<NamedFiles*>(user);
        try {
            files.latest = read_with(files.read_file, std::string(view_of(path)));
            const std::span<const uint8_t> bytes = files.latest.bytes();
            *contents = {bytes.data(), bytes.size()};
            return THORP_OK;
        } catch (const std::exception&) {
            return THORP_ERROR_NOT_FOUND;
        }
    }
};

Import import_maps(const Variant& read_file, const std::string& path, const std::string& contents) {
    NamedFiles files{read_file, {}};
    Initialised<thorp_import_def, thorp_import_def_init> def;
    def.flags = thorp_import_knows(text(path)) == 0 ? THORP_IMPORT_TOWN_FILE : 0;
    def.name = text(path);
    def.contents = {contents.data(), contents.size()};
    def.reader = {NamedFiles::read, &files};
    Import import;
    if (thorp_import_create(&def, import.put()) != THORP_OK) {
        throw Mistake(thorp_import_last_error());
    }

    return import;
}

Town load_files(const Variant& settings, const std::string& contents, const SceneFile& scene,
                const GameSpace& space, std::vector<std::string>& warnings) {
    const Variant read_file = settings.at("read_file");
    const std::string path = settings.at("town").text();
    const SceneGround ground(settings, space);
    const Import import = import_maps(read_file, path.empty() ? "town.toml" : path, contents);
    nlohmann::json::parse(view_of(thorp_import_report(import.get())))
        .at("warnings")
        .get_to(warnings);
    const thorp_level* maps = thorp_import_level(import.get());
    if (maps != nullptr && ground.level() != nullptr) {
        throw Mistake(path +
                      " has maps, so the town cannot take its ground from the scene as well");
    }

    uint32_t object_file_count = 0;
    const thorp_file* objects = thorp_import_objects(import.get(), &object_file_count);
    std::vector<thorp_file> files(objects, objects + object_file_count);
    std::deque<std::string> kept;
    const auto add_file = [&](std::string name, std::string toml) {
        files.push_back(
            {text(kept.emplace_back(std::move(name))), text(kept.emplace_back(std::move(toml)))});
    };
    if (!path.empty() && thorp_import_knows(text(path)) == 0) {
        add_file(path, contents);
    }
    add_file(std::string(SceneFile::name), scene.text());
    for (const Variant& mod : settings.at("mods").items()) {
        add_file(mod.text(), contents_of(read_file, mod.text()));
    }
    TownDef def;
    def.files = files.data();
    def.file_count = static_cast<uint32_t>(files.size());
    def.level = maps != nullptr ? maps : ground.level();
    def.space = space.for_thorp();
    Town town;
    if (town.create(def) == THORP_OK) {
        return town;
    }
    const std::string_view cause = thorp_last_error();
    if (def.level == nullptr && cause.find("a town needs a [level]") != std::string_view::npos) {
        throw Mistake(settings.at("node").text() +
                      ": its `ground` is not set, and its files have no [level] or map instead. "
                      "A load needs the ground as a start does");
    }
    throw Mistake(scene.with_node_named(cause));
}

} // namespace

std::vector<std::string> follow_names_in(const Variant& read_file, const std::string& path) {
    const std::string contents = contents_of(read_file, path);
    if (!is_pack(path, contents)) {
        static_cast<void>(import_maps(read_file, path, contents));
        return {};
    }
    TownDef def;
    def.manifest = {contents.data(), contents.size()};
    def.source.fetch = [](void* /*user*/, const thorp_fetch* /*request*/) -> thorp_status {
        return THORP_ERROR_NOT_FOUND; // Opening a manifest fetches nothing.
    };
    Town town;
    check(town.create(def));
    std::vector<std::string> paths;
    for (thorp_text file{}; town.key(THORP_KEYS_PACK_FILES, size_of(paths), file) == THORP_OK;) {
        paths.push_back(folder_of(path).append(view_of(file)));
    }
    return paths;
}

Town TownLoader::load(const Variant& settings, const GameSpace& space) {
    const Variant read_file = settings.at("read_file");
    const std::string path = settings.at("town").text();
    const std::string contents = path.empty() ? "" : contents_of(read_file, path);
    SceneFile scene(settings.at("scene"));
    warnings_.clear();
    Town town = is_pack(path, contents) ? load_pack(read_file, path, contents, space)
                                        : load_files(settings, contents, scene, space, warnings_);
    scene_ = std::move(scene);
    return town;
}

std::vector<std::string> TownLoader::problems_of(const Town& town) const {
    thorp_text json{};
    check(thorp_town_problems(town.get(), &json));
    std::vector<std::string> problems = nlohmann::json::parse(view_of(json));
    for (std::string& problem : problems) {
        problem = scene_.with_node_named(problem);
    }
    return problems;
}

void TownLoader::warn(const Town& town, bool of_problems) const {
    constexpr size_t most_shown = 20;
    std::vector<std::string> said = of_problems ? problems_of(town) : std::vector<std::string>();
    if (const size_t count = said.size(); count > most_shown) {
        said.resize(most_shown);
        said.push_back("get_problems() has all " + std::to_string(count) + " problems");
    }
    said.insert(said.begin(), warnings_.begin(), warnings_.end());
    for (const std::string& warning : said) {
        engine.print_warning(("thorp: " + warning).c_str(), "thorp", "", 0, 1);
    }
}

Town TownLoader::load_pack(const Variant& read_file, const std::string& path,
                           const std::string& manifest, const GameSpace& space) {
    TownDef def;
    def.manifest = {manifest.data(), manifest.size()};
    def.space = space.for_thorp();
    def.source.fetch = fetch;
    packs_.push_back({read_file, folder_of(path)});
    def.source.user = &packs_.back();
    Town town;
    check(town.create(def));
    return town;
}

thorp_status TownLoader::fetch(void* user, const thorp_fetch* request) noexcept {
    const Folder& folder = *static_cast<const Folder*>(user);
    try {
        const std::string contents =
            contents_of(folder.read_file, folder.path + std::string(view_of(request->path)));
        return request->write(request->sink, {contents.data(), contents.size()});
    } catch (const std::exception& failure) {
        request->explain(request->sink, thorp_c_text(failure.what()));
        return THORP_ERROR_NOT_FOUND;
    }
}

} // namespace thorp::godot
