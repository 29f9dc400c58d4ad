#pragma once

#include "thorp/thorp.hpp"

#include <deque>
#include <map>
#include <string>
#include <vector>

namespace app {

/// Tells a town's notable events. The rare ones get a line each, and the common ones are counted.
class Chronicle {
public:
    struct Line {
        std::string place; ///< The key of the place whose name begins it; or empty.
        std::string text;

        bool operator==(const Line& other) const = default;
    };

    struct Period {
        int64_t first_day = 0;
        std::vector<Line> lines{};
        std::map<std::string, uint32_t> counts{};

        /// Such as "3 born, 1 house built".
        [[nodiscard]] std::string tally() const;
    };

    static constexpr size_t most_periods = 400;
    static constexpr size_t most_lines_in_period = 8;

    Chronicle(double day_seconds, int64_t days_per_period)
        : day_seconds_(day_seconds), days_per_period_(days_per_period) {}

    void note(const thorp_event& event, int64_t calendar_milliseconds);
    /// The latest, oldest first.
    [[nodiscard]] const std::deque<Period>& periods() const { return periods_; }

private:
    double day_seconds_;
    int64_t days_per_period_;
    std::deque<Period> periods_;
};

} // namespace app
