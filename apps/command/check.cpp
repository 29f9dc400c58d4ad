#include "command/commands.hpp"

namespace app {

void check_level(const TownOptions& options, bool json) {
    const LoadedTown loaded = load_town(options);
    const Json& facts = loaded.facts;
    thorp_text text{};
    check(loaded.town.problems(text));
    if (const Json problems = parse_answer(text); !problems.empty()) {
        for (const Json& problem : problems) {
            fmt::print(stderr, "{}\n", problem.get<std::string>());
        }
        fail("{} has {} {}", options.name, problems.size(),
             problems.size() == 1 ? "problem" : "problems");
    }
    if (json) {
        fmt::print("{}\n", facts.dump());
        return;
    }
    const auto count = [&](const char* name) { return facts.at(name).get<uint64_t>(); };
    fmt::print("{} is sound.\n", options.name);
    for (const Json& level : facts.value("levels", Json::array())) {
        fmt::print("  grid      {} by {} cells, {} blocked\n", level.at("width").dump(),
                   level.at("height").dump(), level.at("blocked").dump());
    }
    fmt::print("  floor     {:.0f} m², in {} polygons\n", facts.at("walkable_m2").get<double>(),
               count("polygons"));
    fmt::print("  islands   {}{}\n", count("islands"),
               count("islands") > 1 ? " (places are laid out on the largest)" : "");
    fmt::print("  zones     {}\n  links     {}\n  places    {}\n", facts.at("zones").size(),
               count("links"), count("places"));
    fmt::print("  things    {}\n  cast      {}\n", count("things"), count("cast"));
    for (const Json& clash : facts.at("clashes")) {
        fmt::print("  clash     {}\n", clash.get<std::string>());
    }
}

} // namespace app
