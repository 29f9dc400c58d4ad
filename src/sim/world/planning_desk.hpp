#pragma once

#include "sim/content/content.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/command_table.hpp"
#include "sim/protocol/growth_commands.hpp"

namespace thorp {

class Growth;

/// The simulation's half of planning. It takes a digest for each planner now and then, and keeps
/// it, as state, until the host's answer is sealed. So a save in between loses nothing: the digest
/// is planned again.
class PlanningDesk final : public Subsystem {
public:
    struct Request {
        uint32_t planner = 0; ///< A row of the content's.
        Time taken_at = 0;
        Time due_at = 0;
        Bytes digest;
    };

    PlanningDesk(const Content& content, const Clock& clock, Growth& growth);

    /// Runs the grid line that the clock stands on.
    void step();
    [[nodiscard]] Time next_digest_at(Time from) const;
    /// No answer, to a digest taken or yet to be taken, is due before this.
    [[nodiscard]] Time next_answer_due() const;
    /// At most one for each planner.
    [[nodiscard]] std::span<const Request> pending() const { return pending_; }

    void handle(const ClosePlan& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "planning"; }
    void describe_state(Archive& archive) override;
    void reset_caches() override;
    void add_handlers(CommandTable& table) override { table.add<ClosePlan>(*this); }

private:
    struct Timing {
        uint32_t planner = 0;
        Time period = 0;
        Time delay = 0;
        Time between_looks = 0;
    };

    [[nodiscard]] bool is_due(const Timing& timing) const;
    void look_ahead(Time from);

    const Vector<PlannerRule>& rules_;
    const Clock& clock_;
    Growth& growth_;
    Vector<Timing> timings_; // Of the planners that are switched on.
    Vector<Request> pending_;
    Time next_digest_at_ = 0; // These two are of the grid lines that have not been run.
    Time next_due_at_ = 0;
};

} // namespace thorp
