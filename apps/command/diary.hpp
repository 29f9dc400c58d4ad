#pragma once

#include "common/files.hpp"
#include "thorp/thorp.hpp"

#include <optional>
#include <unordered_map>

namespace app {

/// --diary: CSV with a row for each stretch of time in which someone does one thing. Rows are
/// written as the run goes, so each person's are in order, but not those of different people.
class Diary {
public:
    /// The world must keep a diary. This starts from what everyone is doing now.
    Diary(const std::string& path, thorp::World& world);

    void note(const thorp_event& event);
    /// Call this whenever all the world's events have been noted.
    void keep_up(thorp::World& world);
    /// Ends everyone's last row.
    void close(int64_t milliseconds);

private:
    struct Episode {
        int64_t start = 0;
        std::string doing; ///< The last two fields of its row.
    };

    /// The episode before is held back, since it goes on if the present one turns out to take no
    /// time, and is followed by the same again.
    struct Latest {
        std::optional<Episode> before;
        Episode present;
    };

    void begin(const std::string& who, int64_t milliseconds, std::string doing);
    void end(const std::string& who, int64_t milliseconds);
    /// Ends the rows of all but these, who are sorted.
    void end_all_but(const std::vector<std::string>& keys, int64_t milliseconds);
    void write(const std::string& who, const Episode& episode, int64_t end);

    OutputFile file_;
    std::unordered_map<std::string, Latest> people_; // By key.
    bool has_missed_events_ = true;
};

} // namespace app
