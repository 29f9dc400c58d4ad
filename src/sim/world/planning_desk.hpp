#pragma once

#include "sim/life/population.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// The simulation's half of planning. It takes a digest now and then, and keeps it, as state, until
/// the host's answer is sealed. So a save in between loses nothing: the digest is planned again.
class PlanningDesk final : public Subsystem {
public:
    struct Request {
        PlannerKind planner = PlannerKind::housing;
        Time taken_at = 0;
        Time due_at = 0;
        Bytes digest;
    };

    PlanningDesk(const BudgetTuning& tuning, const Clock& clock, const Population& population);

    /// Runs the grid line that the clock stands on.
    void step();
    [[nodiscard]] Time next_digest_at(Time from) const { return round_up(from, period_); }
    /// No answer, to a digest taken or yet to be taken, is due before this.
    [[nodiscard]] Time next_answer_due() const;

    /// At most one for each planner.
    [[nodiscard]] std::span<const Request> pending() const { return pending_; }

    void handle(const ClosePlan& command, Ticket ticket);

    [[nodiscard]] std::string_view name() const override { return "planning"; }
    void describe_state(Archive& archive) override;
    void add_handlers(CommandTable& table) override { table.add<ClosePlan>(*this); }

private:
    const Clock& clock_;
    const Population& population_;
    Time period_;
    Time delay_;
    Vector<Request> pending_;
    uint32_t cursor_ = 0; // Digests go round the population in slices.
};

} // namespace thorp
