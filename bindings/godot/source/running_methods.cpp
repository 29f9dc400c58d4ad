// Running the town. Only the add-on's scripts call the methods that begin with `_`.
#include "dictionaries.hpp"
#include "generated/own_methods.hpp"

#include <algorithm>
#include <cmath>

namespace thorp::godot {
namespace {

/// A stepped world that falls further behind than this lets the rest go, as a threaded one does.
constexpr double longest_frame_s = 0.4;

std::unique_ptr<Running> prepare(const Variant& settings) {
    auto running = std::make_unique<Running>();
    running->space = {settings.at("is_2d").flag(), settings.at("y_is_up").flag(),
                      settings.at("units_per_metre").number()};
    running->is_threaded = settings.at("threaded").flag();
    running->keeps_diary = settings.at("keeps_diary").flag();
    running->worker_count = count_of(settings.at("workers").whole());
    running->read_wait_milliseconds =
        count_of(milliseconds_of(settings.at("question_wait").number()));
    return running;
}

void create_world(Running& running, WorldDef def) {
    def.flags |= (running.is_threaded ? THORP_WORLD_THREADED : 0) |
                 (running.keeps_diary ? THORP_WORLD_KEEPS_DIARY : 0);
    def.worker_count = running.worker_count;
    check(running.world.create(def));
    running.learn_keys();
}

/// However a replay ends, that is no failure of the call.
thorp_status step_world(Running& running, int64_t milliseconds) {
    const thorp_status status = running.world.step(milliseconds);
    if (running.is_replay && (status == THORP_ERROR_ENDED || status == THORP_ERROR_BAD_INPUT)) {
        running.replay_end = status == THORP_ERROR_ENDED ? "" : thorp_last_error();
        return THORP_OK;
    }
    return status;
}

void step_owed_time(Running& running, double seconds) {
    running.owed_milliseconds += seconds * 1000;
    View before;
    View after;
    check(running.world.copy_view(before));
    const thorp_status status =
        step_world(running, static_cast<int64_t>(std::max(0.0, running.owed_milliseconds)));
    if (status != THORP_ERROR_BUSY && status != THORP_ERROR_ENDED) {
        check(status);
    }
    check(running.world.copy_view(after));
    const auto stepped = static_cast<double>(after.time_milliseconds - before.time_milliseconds);
    // A guest may have had to stop short, or have jumped to a snapshot.
    running.owed_milliseconds = std::clamp(running.owed_milliseconds - stepped,
                                           -1.0 * after.tick_milliseconds, longest_frame_s * 1000);
}

} // namespace

/// func _open(settings: Dictionary) -> bool
/// The town that was running goes on if the new one is refused.
Variant open_world(Call& call) {
    const Variant& settings = call[0];
    std::unique_ptr<Running> running = prepare(settings);
    const Town town = running->loader.load(settings, running->space);
    if (!settings.at("is_quiet").flag()) {
        running->loader.warn(town, settings.at("shows_problems").flag());
    }
    const Variant save = settings.at("save");
    const int64_t people = settings.at("people").whole();
    WorldDef def;
    def.town = town.get();
    def.seed = static_cast<uint64_t>(settings.at("seed").whole());
    def.people = people < 0 ? THORP_USUAL_PEOPLE : count_of(people);
    def.save = {save.bytes().data(), save.bytes().size()};
    if (settings.at("hosts").flag()) {
        def.host = running->mailbox.transport();
        def.guest_rights = count_of(settings.at("guest_rights").whole());
    }
    def.flags = settings.at("records").flag() ? THORP_WORLD_RECORDS : 0;
    const Variant planners = settings.at("planners");
    std::vector<thorp_planner_hook> hooks;
    for (const Variant& key : planners.call("keys").items()) {
        hooks.push_back(running->planners.add(key.text(), planners.call("get", &key)));
    }
    point_at<thorp_planner_hook>(hooks, def.planners, def.planner_count);
    create_world(*running, def);
    call.replace(std::move(running));
    return true;
}

/// func _try_to_open(settings: Dictionary) -> bool
/// For the editor, which shows a failure in its own way.
Variant try_to_open(Call& call) {
    try {
        return open_world(call);
    } catch (const std::exception& failure) {
        throw NoAnswer(failure.what());
    }
}

/// func _open_replay(settings: Dictionary, recording: PackedByteArray) -> bool
Variant open_replay(Call& call) {
    std::unique_ptr<Running> running = prepare(call[0]);
    running->is_threaded = false;
    running->is_replay = true;
    const std::span<const uint8_t> recording = call[1].bytes();
    if (recording.empty()) {
        throw Mistake("the recording is empty");
    }
    TownDef town_def;
    town_def.save = {recording.data(), recording.size()};
    town_def.space = running->space.for_thorp();
    Town town;
    check(town.create(town_def));
    WorldDef def;
    def.town = town.get();
    def.save = town_def.save;
    def.flags = THORP_WORLD_REPLAYS;
    create_world(*running, def);
    call.replace(std::move(running));
    return true;
}

/// func _begin_join(settings: Dictionary) -> bool
Variant begin_join(Call& call) {
    std::unique_ptr<Running> running = prepare(call[0]);
    JoinDef def;
    def.transport = running->mailbox.transport();
    def.name = call.text(call[0].at("name"));
    def.secret = call.text(call[0].at("secret"));
    def.space = running->space.for_thorp();
    check(running->join.create(def));
    call.replace(std::move(running));
    return true;
}

/// func _update_join() -> Variant
/// From 0 to 1, and 1 only once the town runs. Null if the guest is refused.
Variant update_join(Call& call) {
    constexpr double share_for_receiving = 0.9;
    Running& running = call.begun();
    JoinProgress progress;
    const thorp_status status = thorp_join_update(running.join.get(), &progress);
    if (status == THORP_ERROR_BUSY) {
        const double received = static_cast<double>(progress.received_bytes) /
                                static_cast<double>(std::max<uint64_t>(1, progress.total_bytes));
        return share_for_receiving * (progress.stage >= THORP_JOIN_BAKING ? 1 : received);
    }
    if (status != THORP_OK) {
        throw NoAnswer(thorp_last_error());
    }
    WorldDef def;
    def.join = running.join.get();
    create_world(running, def);
    return 1.0;
}

/// func _advance(seconds: float) -> bool
Variant advance(Call& call) {
    Running& running = call.running();
    const double frame_s = call[0].number();
    const double seconds = (frame_s > 0 ? std::min(frame_s, longest_frame_s) : 0) * running.speed;
    if (running.is_threaded) {
        running.planners.answer_waiting();
    } else {
        step_owed_time(running, seconds);
    }
    check(running.figures.update(running.world, seconds));
    return true;
}

/// func step(seconds: float) -> bool
/// For a town that is not [member ThorpTown.threaded], or a replay: runs the commands that were
/// sent, and then whole ticks until so much time has passed. [method ThorpTown.emit_events] then
/// tells what happened.
Variant step(Call& call) {
    Running& running = call.running();
    check(step_world(running, milliseconds_of(call[0].number())));
    check(running.figures.update(running.world, 0));
    return true;
}

/// func _set_speed(speed: float) -> bool
Variant set_speed(Call& call) {
    Running& running = call.running();
    const double speed = call[0].number();
    if (running.is_threaded) {
        check(running.world.set_speed(speed));
    }
    running.speed = speed;
    return true;
}

/// func _take_save() -> Variant
Variant take_save(Call& call) {
    thorp_bytes save{};
    const thorp_status status = thorp_world_take_save(call.world(), &save);
    if (status == THORP_ERROR_BUSY) {
        return Variant::empty(Type::bytes);
    }
    check(status);
    return packed_bytes(save);
}

/// func _reload(settings: Dictionary) -> int
Variant reload(Call& call) {
    const Town town = call.running().loader.load(call[0], call.space());
    call.running().loader.warn(town, call[0].at("shows_problems").flag());
    return call.send([made = town.get()](thorp_world* world, thorp_ticket* ticket) {
        return thorp_world_reload(world, made, ticket);
    });
}

/// func _follow_names(read_file: Variant, path: String) -> Array
/// For the exporter, which shows a failure in its own way.
Variant follow_names(Call& call) {
    Variant unread = Variant::empty(Type::array);
    try {
        for (const std::string& path : follow_names_in(call[0], call[1].text())) {
            unread.append(path);
        }
    } catch (const std::exception& failure) {
        throw NoAnswer(failure.what());
    }
    return unread;
}

/// func _close() -> bool
Variant close_world(Call& call) { return call.replace(nullptr); }

/// func _begin_save() -> bool
Variant begin_save(Call& call) { return done(thorp_world_begin_save(call.world())); }

/// func is_running() -> bool
/// Whether the town has started, or has joined its host, and has not stopped since.
Variant is_running(Call& call) {
    return call.node().running != nullptr && call.node().running->world;
}

/// func _is_planning() -> bool
Variant is_planning(Call& call) { return call.node().is_planning(); }

/// func _set_question_wait(seconds: float) -> bool
Variant set_question_wait(Call& call) {
    call.running().read_wait_milliseconds = count_of(milliseconds_of(call[0].number()));
    return true;
}

/// func set_budget(share_of_core: float) -> bool
/// For a threaded town that is no guest: the share of one core's time that its ticks may take, from
/// 0.001 to 1; or 0, as at first, for no limit. To keep to it, the town lowers the level of detail
/// far from its observers, and restores that when there is room.
Variant set_budget(Call& call) {
    return done(thorp_world_set_budget(call.world(), call[0].number()));
}

/// func set_language(po_text: String, name: String = "translation") -> bool
/// From now on, what is said and told is in the language of a gettext PO file, whose text this is;
/// or with an empty one, as it was written. `name` is for messages. Each player has their own.
Variant set_language(Call& call) {
    const std::string contents = call[0].text();
    const std::string name = call[1].text();
    return done(thorp_world_set_language(call.world(), text(name), text(contents)));
}

} // namespace thorp::godot
