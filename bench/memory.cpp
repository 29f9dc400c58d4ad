// Unwatched people live some days under Birka's rules, with a counting allocator.
#include "great_birka.hpp"
#include "meter.hpp"

namespace bench {
namespace {

constexpr uint32_t usual_population = 100000;
constexpr double budget_bytes_per_person = 2000;

constexpr int64_t memory_tick_milliseconds = 200;

/// The lanes drop these when they are full. Any other would pile up, since nobody reads them.
constexpr uint64_t memory_heard_events = uint64_t{1} << THORP_EVENT_ACTIVITY |
                                         uint64_t{1} << THORP_EVENT_GOSSIP |
                                         uint64_t{1} << THORP_EVENT_MILESTONE;

/// Gives the share of its ticks that allocated.
double live_a_counted_day(thorp::World& world, const Meter& meter) {
    constexpr int64_t ticks = day_milliseconds / memory_tick_milliseconds;
    int allocating = 0;
    for (int64_t tick = 0; tick < ticks; ++tick) {
        const int64_t before = meter.allocations;
        check(world.step(memory_tick_milliseconds));
        allocating += meter.allocations != before ? 1 : 0;
    }
    return allocating / static_cast<double>(ticks);
}

} // namespace

Json memory(const Options& options) {
    const uint32_t people = options.people != 0 ? options.people : usual_population;
    const uint32_t days = std::max(1U, options.days);
    Meter meter;
    const thorp::Town town = great_birka(people, meter.allocator());
    const int64_t town_bytes = meter.bytes;
    thorp::WorldDef def;
    def.allocator = meter.allocator();
    def.muted_events = ~memory_heard_events;
    thorp::World world =
        app::create_world(town, {.people = people, .workers = options.workers, .load = {}}, def);
    double allocating_share = 0;
    const double seconds = processor_seconds_for([&] {
        for (uint32_t day = 0; day < days; ++day) {
            allocating_share = live_a_counted_day(world, meter);
        }
    });
    const double peak_mb = static_cast<double>(meter.most_bytes) / 1e6;
    const double budget_mb = budget_bytes_per_person * people / 1e6;
    return {{"ratio", budget_mb / peak_mb},
            {"people", people},
            {"days", days},
            {"budget_mb", budget_mb},
            {"peak_mb", peak_mb},
            {"level_mb", static_cast<double>(town_bytes) / 1e6},
            {"bytes_per_person", meter.bytes / people},
            {"bytes_per_person_without_level", (meter.bytes - town_bytes) / people},
            {"share_of_last_days_ticks_that_allocate", allocating_share},
            {"seconds_per_day", seconds / days}};
}

} // namespace bench
