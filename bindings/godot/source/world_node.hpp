#pragma once

#include "figures.hpp"
#include "mailbox.hpp"
#include "status.hpp"
#include "town_loader.hpp"

#include <memory>

namespace thorp::godot {

/// One world, or one attempt to join one, and all that must outlast it.
struct Running {
    GameSpace space;
    bool is_threaded = true;
    bool keeps_diary = false;
    uint32_t worker_count = 0;
    uint32_t read_wait_milliseconds = 0;
    TownLoader loader;
    Mailbox mailbox;
    Join join;
    World world;

    Figures figures;
    double speed = 1;
    double owed_milliseconds = 0; ///< To a stepped world. Negative when its last tick ran ahead.
    std::vector<float> buffer;

    // The town's keys, by number.
    std::vector<std::string> zones;
    std::vector<std::string> activities;
    std::vector<std::string> animations;

    void learn_keys();
    /// The empty key is the first zone's.
    [[nodiscard]] uint32_t zone_number(const std::string& key) const;
};

/// What a ThorpWorld holds.
struct WorldNode {
    std::unique_ptr<Running> running;
    // Of the latest call.
    std::string last_error;
    bool has_shown_error = false;
};

/// Empty if there is no such number.
[[nodiscard]] inline std::string_view key_of(const std::vector<std::string>& keys,
                                             uint32_t number) {
    return number < keys.size() ? keys[number] : std::string_view();
}

} // namespace thorp::godot
