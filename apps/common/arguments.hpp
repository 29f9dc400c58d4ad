// The command-line options that several programs share.
#pragma once

#include "common/network.hpp"

#include <CLI/CLI.hpp>

namespace app {

/// CLI11's own range lets NaN through.
inline CLI::Validator number_from(double low, double high) {
    return {[=](const std::string& text) {
                double value = 0;
                const bool fits =
                    CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
                return fits ? ""
                            : fmt::format("'{}' is not a number from {} to {}", text, low, high);
            },
            ""};
}

inline void add_level_options(CLI::App& command, TownOptions& town) {
    command.add_option("--cell", town.cell_m, "Metres to a cell of a grid or a tile map (1)")
        ->check(number_from(0.05, 100));
    command.add_option("--collision", town.collision,
                       "What blocks: layer:NAME[=VALUE], property:NAME, objects:NAME or shapes");
    command.add_flag("--navigation-mesh", town.is_navigation_mesh,
                     "Every triangle of the 3D scene is floor");
    command.add_option("--units-per-metre", town.scene_space.units_per_metre, "Of a 3D scene (1)")
        ->check(number_from(0.001, 100000));
    const std::vector<std::string> axes{"z_up", "y_up", "y_up_left_handed", "z_up_left_handed"};
    const auto set_axes = [&town, axes](const std::string& name) {
        town.scene_space.axes =
            static_cast<int32_t>(std::find(axes.begin(), axes.end(), name) - axes.begin());
    };
    command.add_option_function<std::string>("--axes", set_axes, "Of a 3D scene (y_up)")
        ->check(CLI::IsMember(axes));
    command
        .add_option("--body-radius", town.body_radius_m,
                    "Bake a 3D scene for a body of this radius, in metres (0.25)")
        ->check(number_from(0.05, 2));
    command.add_option("--body-height", town.body_height_m, "Metres of headroom it needs (1.7)")
        ->check(number_from(0.2, 5));
    command.add_option("--step", town.step_m, "Metres that it steps up (0.4)")
        ->check(number_from(0.05, 1));
    command.add_option("--slope", town.slope_degrees, "Degrees that it climbs (50)")
        ->check(number_from(1, 80));
    command.add_option("--voxel", town.voxel_m, "Metres across a cell of the baking (0.125)")
        ->check(number_from(0.05, 0.5));
}

inline void add_workers_option(CLI::App& command, WorldOptions& world) {
    command
        .add_option("--workers", world.workers, "Worker threads; they change speed, never results")
        ->check(number_from(0, 256));
}

inline void add_mod_option(CLI::App& command, TownOptions& town) {
    command.add_option("--mod", town.mods, "Lay a town file over the town; a later one wins")
        ->allow_extra_args(false);
}

inline void add_world_options(CLI::App& command, TownOptions& town, WorldOptions& world) {
    command.add_option(
        "TOWN", town.name,
        "A town file, a level file, a pack's path or address, birka (the default) or station");
    command.add_option("--cache", town.cache, "A folder to keep a downloaded pack's files in");
    add_level_options(command, town);
    add_mod_option(command, town);
    command.add_option("--people", world.people, "How many people to generate")
        ->check(number_from(0, 4194304));
    command.add_option("--seed", world.seed, "Equal seeds give equal histories (1)")
        ->check(number_from(0, 1.8446744073709552e19));
    add_workers_option(command, world);
    command.add_option("--load", world.load, "Start from a save");
}

inline void add_host_options(CLI::App& command, NetworkOptions& network) {
    const std::map<std::string, uint32_t> rights{
        {"people", THORP_RIGHT_PEOPLE}, {"town", THORP_RIGHT_TOWN}, {"time", THORP_RIGHT_TIME}};
    const auto grant = [&network, rights](const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            network.guest_rights |= rights.at(name);
        }
    };
    command
        .add_option_function<std::vector<std::string>>("--grant", grant,
                                                       "Rights that every guest has")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(rights));
}

inline void add_guest_options(CLI::App& command, NetworkOptions& network) {
    command.add_option("--name", network.name, "What the other players see");
    command.add_option("--rejoin", network.rejoin_s, "Seconds to keep trying once cut off (60)")
        ->check(number_from(1, 60));
    command
        .add_option("--relay", network.relays,
                    "A guest to play through if the host is out of reach")
        ->type_name("ADDRESS:PORT")
        ->allow_extra_args(false);
}

inline void add_listen_option(CLI::App& command, NetworkOptions& network, const char* help) {
    command.add_option("--listen", network.listen, help)->type_name("ADDRESS:PORT");
}

/// Empty if the program should go on; otherwise its exit status, after help or an error is printed.
inline std::optional<int> parse_arguments(CLI::App& program, int count, char** arguments) {
    try {
        program.parse(count, arguments);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : exit_bad_input;
    }
}

} // namespace app
