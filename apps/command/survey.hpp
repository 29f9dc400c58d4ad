#pragma once

#include "common/calendar.hpp"
#include "common/chronicle.hpp"
#include "common/fortunes.hpp"
#include "common/town_map.hpp"

#include <map>

namespace app {

/// What a run's report is drawn from: some people's whereabouts, asked for again and again.
struct Survey {
    /// Those who travel count as this, whatever they travel for.
    static constexpr std::string_view travelling = "on the way";

    struct Head {
        int64_t milliseconds = 0; ///< On the calendar.
        uint32_t people = 0;
    };

    Survey(const Json& facts, const Calendar& town_calendar, thorp::Reader& reader,
           double run_days);

    void sample(thorp::Reader& reader, const thorp_view& view);

    Calendar calendar;
    std::vector<std::string> activities; ///< The town's, then `travelling`, then "waiting".
    double cell_m = 1;
    std::vector<std::map<std::pair<int, int>, uint32_t>> footfall; ///< By zone and cell.
    std::array<std::vector<uint64_t>, hours_per_day> doing_by_hour;
    std::vector<Head> heads;
    Fortunes fortunes;
    Chronicle chronicle;
    std::vector<thorp_person_id> panel; ///< The people who are asked about.
};

} // namespace app
