// A script is the text form of the public commands: each line is one call of the C API.
#pragma once

#include "command/script_line.hpp"

#include <map>

namespace app {

class Script {
public:
    Script() = default;
    /// Checks every line now, so that none fails a long run near its end. `path` is for errors.
    Script(const std::string& path, std::string_view contents, const thorp::Town& town);

    /// For a new town: refuses an incident about someone who is neither in it nor added before.
    void check_incidents(thorp::World& world) const;

    /// Passes over the lines that were due at or before this time.
    void pass_over(int64_t milliseconds);
    /// When the next line is due; INT64_MAX after the last.
    [[nodiscard]] int64_t next_due() const;
    void send_due(int64_t now, thorp::World& world);

    /// Whether the ticket is this player's, and of one of these lines.
    [[nodiscard]] bool has_sent(thorp_ticket ticket) const {
        const auto found = line_by_last_ticket_.lower_bound(ticket);
        return found != line_by_last_ticket_.end() &&
               THORP_PLAYER_OF_TICKET(found->first) == THORP_PLAYER_OF_TICKET(ticket);
    }

    /// "file:line" of the command with this ticket.
    [[nodiscard]] std::string where(thorp_ticket ticket) const;

private:
    std::vector<ScriptLine> lines_;
    size_t next_ = 0;
    std::map<thorp_ticket, size_t> line_by_last_ticket_;
};

} // namespace app
