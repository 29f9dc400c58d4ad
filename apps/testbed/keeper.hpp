#pragma once

#include "common/recording_file.hpp"
#include "testbed/game.hpp"

#include <filesystem>

namespace testbed {

/// All that the testbed does with files while it runs: it reloads the town when one of its files
/// changes, saves on a key, and records. Baking and saving happen on other threads.
class Keeper {
public:
    Keeper(Game& game, app::TownOptions town, std::string save_path,
           const std::string& record_path);

    /// Call it each frame. True if the game's map has been replaced.
    bool update();
    void on_event(const thorp_event& event);
    void finish();

private:
    using Stamps = std::vector<std::filesystem::file_time_type>;

    struct NewMap {
        app::TownMap map;
        std::optional<std::vector<std::string>> changes; ///< For a reload.
    };

    [[nodiscard]] Stamps stamps_now() const;
    void watch_files();
    void save();
    void follow_zones();
    /// Shows what went wrong, instead of stopping the testbed.
    template <class Action> void try_to(const Action& action);

    Game& game_;
    app::TownOptions town_options_;
    std::string save_path_;
    std::optional<app::RecordingFile> recording_;

    Stamps stamps_;
    Clock::time_point next_look_;
    std::future<app::LoadedTown> baking_;

    std::future<NewMap> new_map_;
    Json awake_zones_ = {0}; // When the map was read.
    bool is_saving_ = false;
    std::future<void> writing_;
};

} // namespace testbed
