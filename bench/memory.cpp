// 100,000 unwatched people live a day in a town of city blocks, with a counting allocator.
#include "benchmarks.hpp"
#include "meter.hpp"

#include <atomic>

namespace bench {
namespace {

constexpr uint32_t population = 100000;
constexpr double budget_mb = 200;

constexpr int64_t day_milliseconds = 4320000;

} // namespace

Json memory(const Options& options) {
    Meter meter;
    const thorp::Town town = town_from(block_town(40), meter.allocator());
    const int64_t town_bytes = meter.bytes;
    thorp::WorldDef def;
    def.allocator = meter.allocator();
    thorp::World world = app::create_world(
        town, {.people = population, .workers = options.workers, .load = {}}, def);
    const double seconds = seconds_for([&] { check(world.step(day_milliseconds)); });
    const double peak_mb = static_cast<double>(meter.most_bytes) / 1e6;
    return {{"ratio", budget_mb / peak_mb},
            {"people", population},
            {"budget_mb", budget_mb},
            {"peak_mb", peak_mb},
            {"level_mb", static_cast<double>(town_bytes) / 1e6},
            {"seconds_per_day", seconds}};
}

} // namespace bench
