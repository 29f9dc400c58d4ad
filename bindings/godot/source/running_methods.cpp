// Starting, advancing, saving and stopping. town.gd is the only caller of those that begin with
// `_`.
#include "call.hpp"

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
    def.flags = (running.is_threaded ? THORP_WORLD_THREADED : 0) |
                (running.keeps_diary ? THORP_WORLD_KEEPS_DIARY : 0);
    def.worker_count = running.worker_count;
    check(running.world.create(def));
    running.learn_keys();
}

/// The town that was running goes on if the new one is refused.
Variant open(Call& call) {
    const Variant& settings = call[0];
    std::unique_ptr<Running> running = prepare(settings);
    const Town town = running->loader.load(settings, running->space);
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
    create_world(*running, def);
    call.node().running = std::move(running);
    return true;
}

Variant begin_join(Call& call) {
    std::unique_ptr<Running> running = prepare(call[0]);
    JoinDef def;
    def.transport = running->mailbox.transport();
    def.name = call.text(call[0].at("name"));
    def.secret = call.text(call[0].at("secret"));
    def.space = running->space.for_thorp();
    check(running->join.create(def));
    call.node().running = std::move(running);
    return true;
}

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

void step_owed_time(Running& running, double seconds) {
    running.owed_milliseconds += seconds * 1000;
    View before;
    View after;
    check(running.world.copy_view(before));
    const thorp_status status =
        running.world.step(static_cast<int64_t>(std::max(0.0, running.owed_milliseconds)));
    if (status != THORP_ERROR_BUSY && status != THORP_ERROR_ENDED) {
        check(status);
    }
    check(running.world.copy_view(after));
    const auto stepped = static_cast<double>(after.time_milliseconds - before.time_milliseconds);
    // A guest may have had to stop short, or have jumped to a snapshot.
    running.owed_milliseconds = std::clamp(running.owed_milliseconds - stepped,
                                           -1.0 * after.tick_milliseconds, longest_frame_s * 1000);
}

Variant advance(Call& call) {
    Running& running = call.running();
    const double frame_s = call[0].number();
    const double seconds = (frame_s > 0 ? std::min(frame_s, longest_frame_s) : 0) * running.speed;
    if (!running.is_threaded) {
        step_owed_time(running, seconds);
    }
    check(running.figures.update(running.world, seconds));
    return true;
}

Variant step(Call& call) {
    Running& running = call.running();
    check(running.world.step(milliseconds_of(call[0].number())));
    check(running.figures.update(running.world, 0));
    return true;
}

Variant set_speed(Call& call) {
    Running& running = call.running();
    const double speed = call[0].number();
    if (running.is_threaded) {
        check(running.world.set_speed(speed));
    }
    running.speed = speed;
    return true;
}

Variant take_save(Call& call) {
    thorp_bytes save{};
    const thorp_status status = thorp_world_take_save(call.world(), &save);
    if (status == THORP_ERROR_BUSY) {
        return Variant::empty(Type::bytes);
    }
    check(status);
    return Variant::packed(std::span(static_cast<const uint8_t*>(save.data), save.size));
}

Variant reload(Call& call) {
    const Town town = call.running().loader.load(call[0], call.space());
    return call.send(thorp_world_reload, town.get());
}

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

} // namespace

Methods running_methods() {
    constexpr Parameter settings{"settings", Type::dictionary};
    constexpr Parameter seconds{"seconds", Type::number};
    return {
        {"_open", Type::flag, {settings}, open},
        {"_begin_join", Type::flag, {settings}, begin_join},
        {"_update_join", Type::any, {}, update_join},
        {"_reload", Type::whole, {settings}, reload},
        {"_follow_names", Type::array, {{"read_file"}, {"path", Type::text}}, follow_names},
        {"_advance", Type::flag, {seconds}, advance},
        {"_close",
         Type::flag,
         {},
         [](Call& call) -> Variant {
             return std::exchange(call.node().running, nullptr) != nullptr;
         }},
        {"_begin_save",
         Type::flag,
         {},
         [](Call& call) -> Variant {
             check(thorp_world_begin_save(call.world()));
             return true;
         }},
        {"_take_save", Type::any, {}, take_save},
        {"is_running",
         Type::flag,
         {},
         [](Call& call) -> Variant {
             return call.node().running != nullptr && call.node().running->world;
         }},
        {"_set_question_wait",
         Type::flag,
         {seconds},
         [](Call& call) -> Variant {
             call.running().read_wait_milliseconds = count_of(milliseconds_of(call[0].number()));
             return true;
         }},
        {"step", Type::flag, {seconds}, step},
        {"_set_speed", Type::flag, {{"speed", Type::number}}, set_speed},
        {"set_budget",
         Type::flag,
         {{"share_of_core", Type::number}},
         [](Call& call) -> Variant {
             check(thorp_world_set_budget(call.world(), call[0].number()));
             return true;
         }},
        {"self_test",
         Type::flag,
         {},
         [](Call& /*call*/) -> Variant {
             check(thorp_self_test(1));
             return true;
         }},
    };
}

} // namespace thorp::godot
