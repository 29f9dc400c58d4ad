// A town file, and mods to lay over it. One that begins with `patch_mark` patches the village.
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"
#include "sim/world/problems.hpp"
#include "support/scene.hpp"

namespace thorp::fuzz {
namespace {

constexpr std::string_view patch_mark = "# patch\n";

void try_patch(const Shared<Town>& town) {
    Driver::Settings settings = small_settings();
    settings.save = village_save();
    const Owned<thorp_world> world = make_world(village_town(), settings);
    world->driver.reload(town);
    try_living(*world);
    try_saving(*world);
}

} // namespace

Objection run_town(std::string_view input) {
    std::vector<SourceFile> files;
    for (const std::string_view part : parts_of(input)) {
        files.push_back({files.empty() ? "town.toml" : "mod.toml", part});
    }
    return objection_to([&] {
        const Shared<Town> town = compile_small_town(files);
        static_cast<void>(find_problems(*town));
        input.starts_with(patch_mark) ? try_patch(town) : try_town(town);
    });
}

/// The built-in rules name nearly every field, so each run of their tables is a mod.
Inputs town_seeds() {
    constexpr size_t least_mod_bytes = 1200;
    Inputs seeds{{"village", village_text()},
                 {"starter", std::string(built_in_file("starter").text)}};
    seeds["patch"] = std::string(patch_mark) + village_text();
    add_part(seeds["short-days"] = village_text(), "day_seconds = 24");
    std::string_view rules = built_in_file("rules").text;
    while (!rules.empty()) {
        const std::string_view mod = rules.substr(0, rules.find("\n\n[", least_mod_bytes));
        rules.remove_prefix(mod.size());
        std::string input = "day_seconds = 48\n" + testing::level(testing::box(0, 0, 30, 15));
        add_part(input, mod);
        seeds["rules-" + std::to_string(seeds.size())] = input;
    }
    return seeds;
}

} // namespace thorp::fuzz
