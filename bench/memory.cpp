// Unwatched people live some days in a town of city blocks, with a counting allocator.
#include "great_birka.hpp"
#include "meter.hpp"

namespace bench {
namespace {

constexpr uint32_t usual_population = 100000;
constexpr double budget_bytes_per_person = 2000;

constexpr int64_t day_milliseconds = 4320000;

/// The lanes drop these when they are full. Any other would pile up, since nobody reads them.
constexpr uint64_t memory_heard_events = uint64_t{1} << THORP_EVENT_ACTIVITY |
                                         uint64_t{1} << THORP_EVENT_GOSSIP |
                                         uint64_t{1} << THORP_EVENT_MILESTONE;

} // namespace

Json memory(const Options& options) {
    const uint32_t people = options.people != 0 ? options.people : usual_population;
    Meter meter;
    const thorp::Town town = town_from(block_town(blocks_across_for(people)), meter.allocator());
    const int64_t town_bytes = meter.bytes;
    thorp::WorldDef def;
    def.allocator = meter.allocator();
    def.muted_events = ~memory_heard_events;
    thorp::World world =
        app::create_world(town, {.people = people, .workers = options.workers, .load = {}}, def);
    const double seconds = seconds_for([&] {
        for (uint32_t day = 0; day < options.days; ++day) {
            check(world.step(day_milliseconds));
        }
    });
    const double peak_mb = static_cast<double>(meter.most_bytes) / 1e6;
    const double budget_mb = budget_bytes_per_person * people / 1e6;
    return {{"ratio", budget_mb / peak_mb},
            {"people", people},
            {"days", options.days},
            {"budget_mb", budget_mb},
            {"peak_mb", peak_mb},
            {"level_mb", static_cast<double>(town_bytes) / 1e6},
            {"bytes_per_person", meter.bytes / people},
            {"bytes_per_person_without_level", (meter.bytes - town_bytes) / people},
            {"seconds_per_day", seconds / options.days}};
}

} // namespace bench
