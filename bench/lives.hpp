#pragma once

#include "benchmarks.hpp"
#include "common/census.hpp"
#include "lives_week.hpp"

namespace bench {

/// What `lives` has seen of a town.
struct LivesSeen {
    Week week;
    Keys indoor_places;
    Keys work;         ///< The activities that count as paid work or housework.
    app::Census first; ///< At the end of the first day.
    app::Census last;  ///< After `years`.
    uint32_t years = 0;
    double days_in_year = 0;
};

/// A list of thorp's figures, each with the real one and its source where there is one, and with a
/// band and whether thorp is `inside` it where one is set. A figure that cannot be had is null.
[[nodiscard]] Json figures_of_lives(const LivesSeen& seen);

} // namespace bench
