// What the C API's opaque pointers point to.
#pragma once

#include "api/boundary.hpp"
#include "runtime/driver/driver.hpp"
#include "runtime/session/coop/joining.hpp"
#include "sim/answers/people.hpp"
#include "thorp/thorp.h"

struct thorp_level {
    thorp::Allocator allocator;
    thorp::Space space;
    thorp::String name;
    thorp::LevelSource source;
};

struct thorp_town {
    thorp_town(thorp::Shared<thorp::Town> built, const thorp::Space& axes, thorp::String json)
        : town(std::move(built)), space(axes), facts(std::move(json)) {
        if (town->pack != nullptr) {
            for (const thorp::PackedZone& zone : town->pack->zones) {
                for (const thorp::PackedFile& file : zone.files) {
                    pack_files.push_back(file.path());
                }
            }
        }
    }

    thorp::Shared<thorp::Town> town;
    thorp::Space space;
    thorp::String facts;
    thorp::Vector<thorp::String> pack_files;
    thorp::Allocator allocator = thorp::current_allocator();
    mutable std::mutex answers_mutex{};
    mutable thorp::String problems{}; ///< These two are empty until they are first asked for.
    mutable thorp::String texts{};
};

struct thorp_join {
    thorp_join(const thorp::Space& axes, std::shared_ptr<thorp::HostLink> link)
        : space(axes), joining(std::move(link)) {}

    thorp::Allocator allocator = thorp::current_allocator();
    thorp::Space space;
    thorp::Joining joining;
};

struct thorp_reader {
    thorp::Driver& driver;
    const thorp::World* world = nullptr; ///< Null while the window is shut.

    // The last answer.
    thorp::String text{};
    thorp::Bytes bytes{};
    thorp::Vector<thorp_position> points{};
    thorp::Vector<thorp_person_id> people{};
};

struct thorp_world {
    thorp_world(thorp::Shared<thorp::Town> town, const thorp::Space& space,
                thorp::Driver::Settings settings)
        : driver(std::move(town), space, with_handle(std::move(settings), this)) {}

    static thorp::Driver::Settings with_handle(thorp::Driver::Settings settings,
                                               thorp_world* world) {
        for (thorp::PlannerHook& hook : settings.planners) {
            hook.world = world;
        }
        return settings;
    }

    struct SentObserver {
        thorp::Observe command;
        thorp::Ticket ticket = 0;
        uint64_t refusals_seen = 0; ///< None of these was of its ticket.
    };

    thorp::Allocator allocator = thorp::current_allocator();
    std::mutex observers_mutex;
    thorp::Vector<SentObserver> observers_as_sent;
    thorp::Bytes recorded; ///< As last taken.
    thorp::Driver driver;  ///< After all that a planner's hook may use.
    thorp_reader reader{driver};
};

namespace thorp {

/// Runs `call` on a world that exists and has not failed, with that world's allocator.
inline thorp_status with_world(thorp_world* world,
                               FunctionRef<thorp_status(Driver&)> call) noexcept {
    return guarded([&] {
        const AllocatorScope scope(not_null(world, "world").allocator);
        const thorp_status status =
            world->driver.failure() == nullptr ? call(world->driver) : THORP_ERROR_FAILED;
        const char* failure = status != THORP_OK ? world->driver.failure() : nullptr;
        return failure != nullptr ? fail(THORP_ERROR_FAILED, failure) : status;
    });
}

/// Runs a question inside an open read window.
thorp_status ask(thorp_reader* reader, FunctionRef<thorp_status(const World&)> question) noexcept;
thorp_status ask_for_json(thorp_reader* reader, thorp_text* json,
                          FunctionRef<String(const World&)> question) noexcept;

inline thorp_status stale_id() {
    return fail(THORP_ERROR_STALE_ID, "there is nobody with that id");
}

/// Runs a question about someone, unless their id is stale.
inline thorp_status ask_about(thorp_reader* reader, thorp_person_id person,
                              FunctionRef<void(const World&, uint32_t slot)> question) {
    return ask(reader, [&](const World& world) -> thorp_status {
        const uint32_t slot = find_person(world, PersonId::from_bits(person.bits));
        if (slot == no_index) {
            return stale_id();
        }
        question(world, slot);
        return THORP_OK;
    });
}

/// A radius in metres. One that is larger than any zone is as good as that.
inline float checked_reach(const Space& space, double units, std::string_view name) {
    require(units >= 0, "'", name, "' must not be negative");
    return static_cast<float>(std::min<double>(space.to_metres(units), max_local_metres));
}

inline thorp_transport checked_transport(const thorp_transport& transport) {
    require(transport.send != nullptr && transport.receive != nullptr && transport.close != nullptr,
            "a transport needs 'send', 'receive' and 'close'");
    return transport;
}

inline PackSource checked_source(const thorp_source& source) {
    require(source.fetch == nullptr || source.folder.data == nullptr,
            "a source has 'fetch' or a 'folder', and not both");
    PackSource checked{source.fetch, source.user};
    if (source.folder.data != nullptr) {
        checked.folder = checked_text(source.folder, "folder");
    }
    return checked;
}

/// The body of a `_destroy` function.
template <class Object> void destroy(Object* object) noexcept {
    const Owned<Object> doomed(object);
}

constexpr thorp_space default_space{1, THORP_AXES_Z_UP, 0};

} // namespace thorp
