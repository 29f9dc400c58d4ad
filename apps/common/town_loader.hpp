#pragma once

#include "common/answers.hpp"

#include <optional>

namespace app {

constexpr double longest_run_s = 7e10; ///< Just inside what the library's clock can hold.

/// What names a town on a command line.
struct TownOptions {
    std::string name = "birka"; ///< A town file, a level file or a built-in name.
    double cell_m = 1;
    std::vector<std::string> mods{}; ///< Town files to lay over it, in order.
    std::string collision{};
    thorp_space scene_space{1, THORP_AXES_Y_UP, 0};
    bool is_navigation_mesh = false;
    bool refuses_problems = false; ///< Of a Godot scene, whose problems only Godot can place.
    std::string cache{};           ///< A folder, for a pack that is downloaded.
    std::string last_word{};       ///< The text of one more town file, to lie over all the others.
    // What a 3D scene is baked for. 0 is the importer's default.
    double body_radius_m = 0;
    double body_height_m = 0;
    double step_m = 0;
    double slope_degrees = 0;
    double voxel_m = 0;
};

/// What makes a world of it.
struct WorldOptions {
    std::optional<uint32_t> people;
    uint64_t seed = 1;
    uint32_t workers = usual_worker_count();
    std::string load;

    static uint32_t usual_worker_count();
};

struct LoadedTown {
    std::shared_ptr<void> source{}; ///< Of a pack. It must outlast the town's worlds.
    thorp::Town town;
    Json facts; ///< thorp_town_facts, and for a level file its import's report.
    std::vector<std::string> files{}; ///< All that were read.
};

[[nodiscard]] LoadedTown load_town(const TownOptions& options);
/// `where` is for errors.
[[nodiscard]] LoadedTown make_town(const thorp_town_def& def, std::string_view where);

/// `def` brings the flags; the rest is filled in here.
[[nodiscard]] thorp::World create_world(const thorp::Town& town, const WorldOptions& options,
                                        thorp_world_def def);

/// The town that a save or a recording was made with.
[[nodiscard]] LoadedTown town_of_save(const std::string& path);

/// A stepped world from a save alone, in that town.
[[nodiscard]] thorp::World open_save(const std::string& path);

/// What the latest patch did, a line for each kind of change, such as "dropped job: weaver, smith".
[[nodiscard]] std::vector<std::string> patch_lines(thorp::Reader& reader);

/// A stepped world without people, for asking about the ground.
[[nodiscard]] thorp::World create_empty_world(const thorp::Town& town);

/// From a PO file. An empty path changes nothing.
void set_language(thorp::World& world, const std::string& path);

} // namespace app
