// Birka's 800 people live unwatched for a year.
#include "benchmarks.hpp"

#include <algorithm>

namespace bench {

Json birka(const Options& options) {
    constexpr double budget_ms_per_day = 40;
    constexpr int days = 365;
    const app::LoadedTown loaded = app::load_town({});
    thorp::WorldDef def;
    def.muted_events = ~uint64_t{0};
    thorp::World world =
        app::create_world(loaded.town, {.people = {}, .workers = options.workers, .load = {}}, def);
    std::vector<double> times;
    double year_s = 0;
    for (int day = 0; day < days; ++day) {
        times.push_back(seconds_for([&] { check(world.step(day_milliseconds)); }));
        year_s += times.back();
    }
    const double first_ms = 1000 * times.front();
    std::sort(times.begin(), times.end());
    const double median_ms = 1000 * times[days / 2];
    return {{"ratio", budget_ms_per_day / median_ms},
            {"budget_ms", budget_ms_per_day},
            {"median_day_ms", median_ms},
            {"first_day_ms", first_ms},
            {"year_s", year_s}};
}

} // namespace bench
