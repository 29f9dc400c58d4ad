#include "realm/replay.hpp"

#include "realm/core.hpp"

#include <array>

namespace thorp::realm {
namespace {

/// The magic and the first frame's heading. docs/saves.md has the layout.
constexpr size_t bytes_before_save = 24;
constexpr int64_t replay_step_ms = 10000;

void drop_events(thorp_world* world) {
    std::array<thorp_event, 64> events{};
    for (const int32_t lane : {THORP_LANE_CRUCIAL, THORP_LANE_BACKGROUND}) {
        for (uint32_t count = 1; count > 0;) {
            check(thorp_world_take_events(world, lane, events.data(), events.size(),
                                          sizeof(thorp_event), &count));
        }
    }
}

void play_to_end(thorp_world* world, int64_t end_ms, const std::function<void()>& show_life) {
    thorp_status status = THORP_OK;
    while (status != THORP_ERROR_ENDED && time_of(world) <= end_ms) {
        status = thorp_world_step(world, replay_step_ms);
        check(status == THORP_ERROR_ENDED || status == THORP_ERROR_BUSY ? THORP_OK : status);
        drop_events(world);
        show_life();
    }
    require_input(time_of(world) == end_ms, "the log is damaged: it ends at the wrong time");
}

} // namespace

std::string save_after(const History& history, const std::function<void()>& show_life) {
    const std::string& recording = history.whole.recording;
    require_input(recording.size() > bytes_before_save, "the snapshot is damaged: it is empty");
    if (history.is_only_snapshot) {
        // Unlike a recording, a save loads in a later version of the simulation.
        return recording.substr(bytes_before_save);
    }
    Initialised<thorp_town_def, thorp_town_def_init> town_def;
    town_def.save = {recording.data(), recording.size()};
    Handle<thorp_town, thorp_town_destroy> town;
    check(thorp_town_create(&town_def, town.put()));

    Initialised<thorp_world_def, thorp_world_def_init> def;
    def.flags = THORP_WORLD_REPLAYS;
    def.town = town.get();
    def.save = town_def.save;
    def.muted_events = UINT64_MAX;
    Handle<thorp_world, thorp_world_destroy> world;
    check(thorp_world_create(&def, world.put()));
    play_to_end(world.get(), history.whole.time_ms, show_life);

    const Window window = window_on(world.get());
    thorp_bytes save{};
    check(thorp_reader_save(window.get(), &save));
    return copy_of(save);
}

} // namespace thorp::realm
