// 100,000 unwatched people live a day in a town of city blocks, with a counting allocator.
#include "benchmarks.hpp"

#include <atomic>

namespace bench {
namespace {

constexpr uint32_t population = 100000;
constexpr double budget_mb = 200;

constexpr int64_t day_milliseconds = 4320000;

struct Meter {
    std::atomic<int64_t> bytes = 0;
    std::atomic<int64_t> most_bytes = 0;

    thorp_allocator allocator() {
        const auto allocate = [](void* user, uint64_t size, uint64_t alignment) {
            Meter& meter = *static_cast<Meter*>(user);
            const int64_t now = meter.bytes += static_cast<int64_t>(size);
            for (int64_t most = meter.most_bytes;
                 now > most && !meter.most_bytes.compare_exchange_weak(most, now);) {
            }
            return ::operator new(size, std::align_val_t(alignment), std::nothrow);
        };
        const auto release = [](void* user, void* block, uint64_t size, uint64_t alignment) {
            static_cast<Meter*>(user)->bytes -= static_cast<int64_t>(size);
            ::operator delete(block, std::align_val_t(alignment));
        };
        return {allocate, release, this};
    }
};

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
