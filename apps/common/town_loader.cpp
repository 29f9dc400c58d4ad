#include "common/town_loader.hpp"

#include "common/files.hpp"
#include "thorp/import.h"

#include <deque>
#include <filesystem>
#include <map>
#include <thread>

namespace app {
namespace {

using Import = thorp::Handle<thorp_import, thorp_import_destroy>;

Import import_level(const TownOptions& options) {
    const std::string contents = read_file(options.name);
    thorp::Initialised<thorp_import_def, thorp_import_def_init> def;
    def.name = thorp::text(options.name);
    def.contents = {contents.data(), contents.size()};
    def.cell_metres = options.cell_m;
    Import import;
    if (thorp_import_create(&def, import.put()) != THORP_OK) {
        fail("{}", import ? thorp::view_of(thorp_import_report(import.get())) : "memory ran out");
    }
    return import;
}

LoadedTown make_town(const thorp_town_def& def, std::string_view where) {
    LoadedTown loaded;
    check(loaded.town.create(def), where);
    thorp_text facts{};
    check(loaded.town.facts(facts));
    loaded.facts = parse_answer(facts);
    return loaded;
}

} // namespace

uint32_t WorldOptions::usual_worker_count() {
    constexpr uint32_t most_threads = 8;
    return std::clamp(std::thread::hardware_concurrency(), 1U, most_threads) - 1;
}

LoadedTown load_town(const TownOptions& options) {
    thorp::TownDef def;
    thorp_file file{thorp::text(options.name), {}};
    std::vector<thorp_file> files;
    std::string contents;
    Import import;
    if (thorp_import_knows(file.name) != 0) {
        import = import_level(options);
        def.level = thorp_import_level(import.get());
    } else {
        if ((options.name != "birka" && options.name != "station") ||
            thorp_built_in_file(file.name, &file) != THORP_OK) {
            std::error_code ignored;
            if (!std::filesystem::exists(options.name, ignored)) {
                fail("{}: there is no such file, and the built-in towns are 'birka' and 'station'",
                     options.name);
            }
            contents = read_file(options.name);
            file.contents = thorp::text(contents);
        }
        files.push_back(file);
    }
    std::deque<std::string> mods;
    for (const std::string& mod : options.mods) {
        files.push_back({thorp::text(mod), thorp::text(mods.emplace_back(read_file(mod)))});
    }
    def.files = files.data();
    def.file_count = static_cast<uint32_t>(files.size());
    LoadedTown loaded = make_town(def, {});
    if (import) {
        loaded.facts.update(parse_answer(thorp_import_report(import.get())));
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

std::vector<std::string> patch_lines(thorp::Reader& reader) {
    constexpr size_t keys_shown = 8;
    thorp_text json{};
    check(reader.patch_report(json));
    const Json report = parse_answer(json);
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
