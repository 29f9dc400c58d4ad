#include "command/commands.hpp"
#include "command/ground_check.hpp"
#include "common/files.hpp"
#include "common/words.hpp"

#include <fmt/format.h>

namespace app {
namespace {

void print_sources(const Json& facts) {
    const auto heading = [&](const Json& source) {
        return facts.at("zones").size() > 1 ? source.at("zone").get<std::string>() + ": " : "";
    };
    for (const Json& level : facts.at("levels")) {
        const auto rules = level.value("collision", std::vector<std::string>());
        fmt::print("  grid      {}{} by {} cells, {} blocked{}{}\n", heading(level),
                   level.at("width").dump(), level.at("height").dump(), level.at("blocked").dump(),
                   rules.empty() ? "" : " by ", fmt::join(rules, "; "));
    }
    for (const Json& scene : facts.at("scenes")) {
        fmt::print("  scene     {}{}, {}\n", heading(scene),
                   counted(scene.at("triangles").get<uint64_t>(), "triangle"),
                   scene.at("baked") == true ? "baked" : "taken as a navigation mesh");
    }
}

void print_islands(const Json& facts) {
    constexpr size_t most_shown = 8;
    const Json& zones = facts.at("zones");
    const auto spot = [&](const Json& where) {
        const thorp_position position = position_in(where);
        return fmt::format("{:.1f}, {:.1f}{}", position.at.x, position.at.y,
                           zones.size() > 1 ? " in " + zones.at(position.zone).get<std::string>()
                                            : "");
    };
    const Json& islands = facts.at("largest_islands");
    std::string remark;
    if (islands.size() > 1) {
        remark = fmt::format(" (places are laid out on the largest in the zone '{}'",
                             zones.at(0).get<std::string>());
        if (const uint32_t zone = position_in(islands[0]).zone; zone != 0) {
            remark +=
                fmt::format("; the largest of all is in '{}'", zones.at(zone).get<std::string>());
        }
        remark += ")";
    }
    fmt::print("  islands   {}{}\n", facts.at("islands").dump(), remark);
    for (size_t index = 1; index < islands.size(); ++index) {
        const Json& island = islands[index];
        const bool has_opening = island.contains("narrow_opening");
        if (index <= most_shown || has_opening) {
            fmt::print(
                "  cut off   {:.1f} m² round {}{}\n", island.at("m2").get<double>(), spot(island),
                has_opening ? ", by an opening too narrow at " + spot(island.at("narrow_opening"))
                            : "");
        }
    }
}

} // namespace

void check_level(const TownOptions& options, bool json, const std::string& picture_path) {
    LoadedTown loaded = load_town(options);
    find_narrow_openings(options, loaded);
    if (!picture_path.empty()) {
        replace_file(picture_path, picture_of(loaded));
    }
    const Json& facts = loaded.facts;
    if (const Json problems = ask(loaded.town, &thorp::Town::problems); !problems.empty()) {
        for (const Json& problem : problems) {
            fmt::print(stderr, "{}\n", problem.get<std::string>());
        }
        fail("{} has {}", options.name, counted(problems.size(), "problem"));
    }
    if (json) {
        fmt::print("{}\n", facts.dump());
        return;
    }
    const auto count = [&](const char* name) { return facts.at(name).get<uint64_t>(); };
    fmt::print("{} is sound.\n", options.name);
    print_sources(facts);
    fmt::print("  floor     {:.0f} m², in {}\n", facts.at("walkable_m2").get<double>(),
               counted(count("polygons"), "polygon"));
    print_islands(facts);
    fmt::print("  zones     {}\n  links     {}\n  places    {}\n", facts.at("zones").size(),
               count("links"), count("places"));
    fmt::print("  things    {}\n  cast      {}\n", count("things"), count("cast"));
    for (const Json& clash : facts.at("clashes")) {
        fmt::print("  clash     {}\n", clash.get<std::string>());
    }
}

} // namespace app
