#pragma once

#include "thorp/thorp.hpp"

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace app {

/// Turns a world's events into rows: one for each stretch of time in which someone does one thing.
/// Rows are written as the run goes, so each person's are in order, but not those of different
/// people.
class Diary {
public:
    struct Doing {
        std::string activity;
        std::string place; ///< Empty if it is at none.

        bool operator==(const Doing&) const = default;
    };

    /// Times are milliseconds of the simulation.
    using WriteRow =
        std::function<void(const std::string& who, int64_t start, int64_t end, const Doing& doing)>;

    /// The world must keep a diary. The first `keep_up` starts from what everyone is doing then.
    explicit Diary(WriteRow write_row) : write_row_(std::move(write_row)) {}

    void note(const thorp_event& event);
    /// Call this whenever all the world's events have been noted.
    void keep_up(thorp::World& world);
    /// Ends everyone's last row.
    void close(int64_t milliseconds);

private:
    struct Episode {
        int64_t start = 0;
        Doing doing;
    };

    /// The episode before is held back, since it goes on if the present one turns out to take no
    /// time, and is followed by the same again.
    struct Latest {
        std::optional<Episode> before;
        Episode present;
    };

    void begin(const std::string& who, int64_t milliseconds, Doing doing);
    void end(const std::string& who, int64_t milliseconds);
    /// Ends the rows of all but these, who are sorted.
    void end_all_but(const std::vector<std::string>& keys, int64_t milliseconds);
    void write(const std::string& who, const Episode& episode, int64_t end);

    WriteRow write_row_;
    std::unordered_map<std::string, Latest> people_; // By key.
    bool has_missed_events_ = true;
};

} // namespace app
