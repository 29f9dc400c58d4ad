#pragma once

#include "figures.hpp"
#include "mailbox.hpp"
#include "planners.hpp"
#include "status.hpp"
#include "town_loader.hpp"

#include <map>
#include <memory>

namespace thorp::godot {

/// One world, or one attempt to join one, and all that must outlast it.
struct Running {
    using Audience = Handle<thorp_audience, thorp_audience_destroy>;

    Running() = default;
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() { planners.close(); }

    GameSpace space;
    bool is_threaded = true;
    bool keeps_diary = false;
    bool is_replay = false;
    uint32_t worker_count = 0;
    uint32_t read_wait_milliseconds = 0;
    TownLoader loader;
    Mailbox mailbox;
    Planners planners{*this};
    Join join;
    World world;

    Figures figures;
    double speed = 1;
    double owed_milliseconds = 0; ///< To a stepped world. Negative when its last tick ran ahead.
    std::vector<float> buffer;
    std::map<std::string, Audience> audiences;
    std::optional<std::string> replay_end; ///< Once it has ended: empty, or what was wrong.

    // The town's keys, by number.
    std::vector<std::string> zones;
    std::vector<std::string> activities;
    std::vector<std::string> animations;
    std::vector<std::string> goods;
    std::vector<std::string> statuses;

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
    // A call may run a script, which may free the node. This then lasts until the call has ended.
    int calls_under_way = 0;
    bool is_freed = false;

    [[nodiscard]] bool is_planning() const {
        return running != nullptr && running->planners.is_planning();
    }
};

/// Empty if there is no such number.
[[nodiscard]] inline std::string_view key_of(const std::vector<std::string>& keys,
                                             uint32_t number) {
    return number < keys.size() ? keys[number] : std::string_view();
}

} // namespace thorp::godot
