// A town file, and mods to lay over it.
#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"
#include "sim/world/problems.hpp"
#include "support/scene.hpp"

namespace thorp::fuzz {

Objection run_town(std::string_view input) {
    std::vector<SourceFile> files;
    for (const std::string_view part : parts_of(input)) {
        files.push_back({files.empty() ? "town.toml" : "mod.toml", part});
    }
    return objection_to([&] {
        const Shared<Town> town = compile_small_town(files);
        static_cast<void>(find_problems(*town));
        try_town(town);
    });
}

/// The built-in rules name nearly every field, so each run of their tables is a mod.
Inputs town_seeds() {
    constexpr size_t least_mod_bytes = 1200;
    Inputs seeds{{"village", village_text()},
                 {"starter", std::string(built_in_file("starter").text)}};
    std::string_view rules = built_in_file("rules").text;
    while (!rules.empty()) {
        const std::string_view mod = rules.substr(0, rules.find("\n\n[", least_mod_bytes));
        rules.remove_prefix(mod.size());
        std::string input = "day_seconds = 120\n" + testing::level(testing::box(0, 0, 30, 15));
        add_part(input, mod);
        seeds["rules-" + std::to_string(seeds.size())] = input;
    }
    return seeds;
}

} // namespace thorp::fuzz
