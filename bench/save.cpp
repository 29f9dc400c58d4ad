// Saving 100,000 people in the middle of their day, from a threaded world; and loading them.
#include "benchmarks.hpp"

#include <thread>

namespace bench {
namespace {

double snapshot_milliseconds(thorp::World& world) {
    thorp::Reader reader;
    check(world.begin_read(UINT32_MAX, reader));
    return app::ask(reader, &thorp::Reader::statistics)
        .at("contexts")
        .at(0)
        .at("phases_ms")
        .at("snapshot");
}

} // namespace

Json save(const Options& options) {
    constexpr uint32_t people = 100000;
    constexpr double budget_ms = 50;
    constexpr int64_t till_noon_milliseconds = 1080000;
    const thorp::Town town = town_from(block_town(40));
    thorp::WorldDef def;
    def.muted_events = ~uint64_t{0};
    thorp::World world =
        app::create_world(town, {.people = people, .workers = options.workers, .load = {}}, def);
    thorp_bytes bytes{};
    check(world.step(till_noon_milliseconds));
    check(world.begin_save());
    check(world.take_save(bytes));

    def.town = town.get();
    def.save = bytes;
    def.flags = THORP_WORLD_THREADED;
    def.worker_count = options.workers;
    thorp::World loaded;
    const double load_s = seconds_for([&] { check(loaded.create(def)); });
    check(loaded.set_profiling(true));
    const double ready_s = seconds_for([&] {
        check(loaded.begin_save());
        while (loaded.take_save(bytes) == THORP_ERROR_BUSY) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
    const double held_ms = snapshot_milliseconds(loaded);
    return {{"ratio", budget_ms / held_ms},
            {"people", people},
            {"budget_ms", budget_ms},
            {"held_ms", held_ms},
            {"ready_after_s", ready_s},
            {"load_s", load_s},
            {"save_mb", static_cast<double>(bytes.size) / 1e6}};
}

} // namespace bench
