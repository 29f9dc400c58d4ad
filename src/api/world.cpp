#include "api/handles.hpp"

using namespace thorp;

namespace {

constexpr uint32_t max_workers = 256;
constexpr uint32_t smallest_channel = 64U << 10U;
constexpr uint32_t largest_channel = 1U << 30U;

Streamer::Settings checked_streaming(const thorp_world_def& def) {
    constexpr uint32_t longest_reach = 8;
    constexpr uint32_t most_transfers = 16;
    constexpr uint32_t longest_first_wait = 60000;
    require(def.zone_reach <= longest_reach, "'zone_reach' may be up to ", longest_reach);
    require(def.transfers >= 1 && def.transfers <= most_transfers, "'transfers' must be from 1 to ",
            most_transfers);
    require(def.retry_milliseconds >= 1 && def.retry_milliseconds <= longest_first_wait,
            "'retry_milliseconds' must be from 1 to ", longest_first_wait);
    return {{def.zone_reach, def.transfers, def.retry_milliseconds},
            std::min<uint64_t>(def.zone_budget_bytes, INT64_MAX)};
}

void add_session(const thorp_world_def& def, Driver::Settings& settings) {
    check_flags(def.guest_rights, all_rights);
    if (def.host.send != nullptr) {
        require(def.join == nullptr && !settings.replays, "a guest or a replay cannot host");
        settings.host = {checked_transport(def.host), def.guest_rights};
    }
    if (def.join != nullptr) {
        require(def.town == nullptr && def.save.data == nullptr && !settings.records,
                "a guest takes its town and its save from the host, and cannot record");
        require(def.join->joining.is_ready(),
                "the join is not ready, or a world has been made of it");
        settings.planners.clear(); // They run on the host alone.
        settings.save = def.join->joining.save();
        settings.guest = def.join->joining.link();
    }
}

Driver::Settings checked_settings(const thorp_world_def& def) {
    check_flags(def.flags, THORP_WORLD_THREADED | THORP_WORLD_KEEP_EVERY_EVENT |
                               THORP_WORLD_RECORDS | THORP_WORLD_REPLAYS | THORP_WORLD_KEEPS_DIARY);
    require(def.hash_milliseconds >= 0 && def.hash_milliseconds <= latest_time,
            "'hash_milliseconds' must be from 0 to ", latest_time);
    require(def.worker_count <= max_workers, "too many workers: the limit is ", max_workers);
    require(def.people <= max_people || def.people == THORP_USUAL_PEOPLE,
            "too many people: the limit is ", max_people);
    require(def.lane_bytes >= smallest_channel && def.lane_bytes <= largest_channel,
            "'lane_bytes' must be from ", smallest_channel, " to ", largest_channel);
    require((def.tasks.start == nullptr) == (def.tasks.finish == nullptr),
            "the task hooks need both of their functions");

    Driver::Settings settings;
    settings.threaded = (def.flags & THORP_WORLD_THREADED) != 0;
#if !defined(__EMSCRIPTEN__) || defined(__EMSCRIPTEN_PTHREADS__)
    settings.worker_count =
        def.worker_count; // Without threads there are none, which changes no result.
#endif
    settings.tasks = {def.tasks.start, def.tasks.finish, def.tasks.user};
    settings.events = {def.lane_bytes, def.backlog_bytes, def.muted_events,
                       (def.flags & THORP_WORLD_KEEP_EVERY_EVENT) != 0};
    if ((def.flags & THORP_WORLD_KEEPS_DIARY) == 0) {
        settings.events.muted_kinds |= uint64_t{1} << THORP_EVENT_DOING;
    }
    settings.seed = def.seed;
    settings.streaming = checked_streaming(def);
    settings.records = (def.flags & THORP_WORLD_RECORDS) != 0;
    settings.hash_interval = def.hash_milliseconds;
    settings.replays = (def.flags & THORP_WORLD_REPLAYS) != 0;
    require(!settings.replays ||
                (def.save.data != nullptr && !settings.threaded && !settings.records),
            "a replay needs a recording, and can neither be threaded nor record");
    require(def.planner_count <= max_planners, "too many planners: the limit is ", max_planners);
    for (uint32_t index = 0; index < def.planner_count; ++index) {
        const thorp_planner_hook& hook = (&not_null(def.planners, "planners"))[index];
        require(hook.plan != nullptr, "'plan' is null");
        settings.planners.push_back({checked_key(hook.key, "key"), hook.plan, hook.user});
    }
    add_session(def, settings);
    if (def.join != nullptr) {
        return settings;
    }
    const Town& town = *not_null(def.town, "town").town;
    settings.people = def.people == THORP_USUAL_PEOPLE ? town.usual_population() : def.people;
    if (const std::span<const uint8_t> save = checked_bytes(def.save, "save");
        save.data() != nullptr) {
        settings.save = save;
    }
    return settings;
}

} // namespace

void thorp_world_def_init(thorp_world_def* def, uint32_t size) {
    const Driver::Settings usual;
    thorp_world_def defaults{};
    defaults.people = THORP_USUAL_PEOPLE;
    defaults.zone_budget_bytes = usual.streaming.budget_bytes;
    defaults.zone_reach = usual.streaming.loaders.reach;
    defaults.transfers = usual.streaming.loaders.transfers;
    defaults.retry_milliseconds = static_cast<uint32_t>(usual.streaming.loaders.first_wait);
    defaults.lane_bytes = static_cast<uint32_t>(usual.events.channel_bytes);
    defaults.backlog_bytes = static_cast<uint32_t>(usual.events.backlog_bytes);
    initialise(def, size, defaults);
}

thorp_status thorp_world_create(const thorp_world_def* given_def, thorp_world** world) {
    return guarded([&] {
        not_null(world, "world") = nullptr;
        const thorp_world_def def = checked_def(given_def);
        const AllocatorScope allocator(checked_allocator(def.allocator));
        const Driver::Settings settings = checked_settings(def);
        const auto create = [&] {
            if (thorp_join* join = def.join) {
                *world =
                    make_owned<thorp_world>(join->joining.town(), join->space, settings).release();
                join->joining.link() = nullptr;
            } else {
                *world =
                    make_owned<thorp_world>(def.town->town, def.town->space, settings).release();
            }
            return THORP_OK;
        };
        return guarded(create, THORP_ERROR_BAD_INPUT);
    });
}

void thorp_world_destroy(thorp_world* world) { destroy(world); }

thorp_status thorp_world_set_speed(thorp_world* world, double speed) {
    return with_world(world, [&](Driver& driver) {
        require(driver.is_threaded(), "a stepped world has no speed of its own");
        require(speed >= 0 && speed <= 10000, "'speed' must be from 0 to 10000");
        driver.set_speed(speed);
        return THORP_OK;
    });
}

thorp_status thorp_world_set_budget(thorp_world* world, double share_of_core) {
    return with_world(world, [&](Driver& driver) {
        require(driver.is_threaded() && driver.guest() == nullptr,
                "only a threaded world that is no guest has a governor");
        require(share_of_core == 0 || (share_of_core >= 0.001 && share_of_core <= 1),
                "'share_of_core' must be 0, or from 0.001 to 1");
        driver.set_budget(share_of_core);
        return THORP_OK;
    });
}

thorp_status thorp_world_request_tick(thorp_world* world) {
    return with_world(world, [&](Driver& driver) {
        require(driver.is_threaded(), "a stepped world is run by thorp_world_step");
        driver.request_tick();
        return THORP_OK;
    });
}

thorp_status thorp_world_step(thorp_world* world, int64_t milliseconds) {
    return with_world(world, [&](Driver& driver) -> thorp_status {
        require(!driver.is_threaded(), "a threaded world steps itself");
        require(milliseconds >= 0 && milliseconds <= latest_time,
                "'milliseconds' must be from 0 to ", latest_time);
        const bool is_done = driver.step(milliseconds);
        if (!driver.replay_fault().empty()) {
            return fail(THORP_ERROR_BAD_INPUT, driver.replay_fault());
        }
        if (const Player* player = driver.player(); player != nullptr && player->has_ended()) {
            return fail(THORP_ERROR_ENDED, player->is_cut_short() ? "the recording is cut short"
                                                                  : "the recording has ended");
        }
        if (const Guest* guest = driver.guest(); is_done && guest != nullptr && guest->is_over()) {
            return fail(THORP_ERROR_ENDED, guest->link().cause());
        }
        return is_done
                   ? THORP_OK
                   : fail(THORP_ERROR_BUSY, "events must be taken, or a read window ended, first");
    });
}

thorp_status thorp_world_take_events(thorp_world* world, int32_t lane, thorp_event* events,
                                     uint32_t capacity, uint32_t event_size, uint32_t* count) {
    return with_world(world, [&](Driver& driver) {
        not_null(count, "count") = 0;
        require(lane == THORP_LANE_CRUCIAL || lane == THORP_LANE_BACKGROUND, "unknown lane ", lane);
        check_array(events, capacity, event_size, "events");
        thorp_event* next = events;
        *count = driver.take_events(static_cast<ChannelKind>(lane), capacity,
                                    [&](const thorp_event& event) { *next++ = event; });
        return THORP_OK;
    });
}

void thorp_view_init(thorp_view* view, uint32_t size) { initialise(view, size); }

thorp_status thorp_world_copy_view(thorp_world* world, thorp_view* view, thorp_body* bodies,
                                   uint32_t capacity, uint32_t body_size) {
    return with_world(world, [&](Driver& driver) {
        check_struct(view, "view");
        check_array(bodies, capacity, body_size, "bodies");
        const ViewFrame& frame = driver.newest_view();
        initialise(view, sizeof *view, frame.view);
        const size_t count = std::min<size_t>(capacity, frame.bodies.size());
        if (capacity > 0 && count == frame.bodies.size()) {
            driver.note_copied(frame);
        }
        std::copy_n(frame.bodies.begin(), count, bodies);
        return THORP_OK;
    });
}
