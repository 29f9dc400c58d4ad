#include "command/commands.hpp"

namespace app {

void check_level(const TownOptions& options, bool json) {
    const Json facts = load_town(options).facts;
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
}

} // namespace app
