// Worlds made as a game makes them.
#pragma once

#include "thorp/thorp.hpp"

#include <atomic>
#include <string>
#include <vector>

namespace thorp::testing {

constexpr std::string_view small_yard = "[level]\nfloor = [[[0, 0], [40, 0], [40, 40], [0, 40]]]\n";

inline thorp_status create_town(Town& town, std::string_view toml, thorp_town_def def = TownDef()) {
    const thorp_file file{text("test.toml"), text(toml)};
    def.files = &file;
    def.file_count = 1;
    return town.create(def);
}

/// Null if it could not be made.
inline World public_world(thorp_world_def def, std::string_view toml = small_yard) {
    Town town;
    World world;
    if (create_town(town, toml) == THORP_OK) {
        def.town = town.get();
        static_cast<void>(world.create(def));
    }
    return world;
}

inline PersonDef held_person(std::string_view key, thorp_vec3 at) {
    PersonDef def;
    def.key = text(key);
    def.position.at = at;
    def.flags = THORP_PERSON_HELD;
    return def;
}

inline ObserveDef camera(double radius = 1000) {
    ObserveDef def;
    def.key = text("camera");
    def.radius = radius;
    return def;
}

/// Their text is no longer valid.
inline std::vector<thorp_event> drain(World& world, int32_t lane = THORP_LANE_CRUCIAL) {
    std::vector<thorp_event> all;
    thorp_event event;
    uint32_t count = 0;
    while (world.take_events(lane, &event, 1, count) == THORP_OK && count > 0) {
        all.push_back(event);
    }
    return all;
}

inline std::string summary_of(World& world) {
    Reader reader;
    thorp_text json{};
    const bool read =
        world.begin_read(60000, reader) == THORP_OK && reader.summary(json) == THORP_OK;
    return read ? json.data : thorp_last_error();
}

/// Counts what is outstanding, and refuses everything after a set number of allocations.
struct CountingAllocator {
    std::atomic<int64_t> allocations = 0;
    std::atomic<int64_t> outstanding = 0;
    std::atomic<int64_t> fail_after = INT64_MAX;

    thorp_allocator hooks() {
        const auto allocate = [](void* user, uint64_t size, uint64_t alignment) -> void* {
            auto& self = *static_cast<CountingAllocator*>(user);
            if (self.allocations++ >= self.fail_after) {
                return nullptr;
            }
            self.outstanding += static_cast<int64_t>(size);
            return ::operator new(size, std::align_val_t(alignment));
        };
        const auto release = [](void* user, void* block, uint64_t size, uint64_t alignment) {
            static_cast<CountingAllocator*>(user)->outstanding -= static_cast<int64_t>(size);
            ::operator delete(block, std::align_val_t(alignment));
        };
        return {allocate, release, this};
    }
};

} // namespace thorp::testing
