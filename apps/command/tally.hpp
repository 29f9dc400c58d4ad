#pragma once

#include "common/calendar.hpp"
#include "thorp/thorp.hpp"

#include <array>
#include <map>
#include <unordered_set>
#include <vector>

namespace app {

/// Counts what people did, for the summary that a run prints.
class Tally {
public:
    explicit Tally(const Calendar& calendar) : calendar_(calendar) {}

    void note(const thorp_event& event, int64_t calendar_milliseconds);
    void print() const;

private:
    struct Activity {
        uint64_t times = 0;
        std::unordered_set<uint64_t> people;
        std::array<uint64_t, hours_per_day> begun_by_hour{};
    };

    void print_activities() const;

    Calendar calendar_;
    std::map<std::string, Activity, std::less<>> activities_;
    std::string witness_; // The first person to do anything: we follow them through a day.
    std::vector<std::pair<int64_t, std::string>> witness_day_;
    uint64_t orders_done_ = 0;
    uint64_t orders_failed_ = 0;
};

} // namespace app
