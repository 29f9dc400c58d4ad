#pragma once

#include "sim/life/control.hpp"
#include "sim/life/growth/census.hpp"
#include "sim/protocol/digests.hpp"

namespace thorp {

/// What becomes of the plots: buildings rise, are improved, stand empty and come down.
class Buildings {
public:
    Buildings(const LifeParts& life, Ground& ground, Control& control)
        : life_(life), tuning_(life.content.rules.tuning.building), ground_(ground),
          control_(control) {}

    /// Looks at a twenty-fourth of the plots. It calls `follow_ground` after each change of walls.
    void run_hour(int64_t hour, FunctionRef<void()> follow_ground);
    /// False unless the plot is empty, and `payer` has its cost.
    bool begin(uint32_t plot, Money& payer);
    /// How many more homes the town could use.
    [[nodiscard]] uint32_t homes_wanted(const Census& town) const;
    void list_empty_plots(Vector<Candidate>& plots) const;

    [[nodiscard]] Bytes take_digest(const Census& town) const;
    void handle(const Build& command, Ticket ticket);

private:
    [[nodiscard]] uint32_t plot_count() const { return count_of(life_.content.places); }
    [[nodiscard]] Money cost_of(uint32_t plot) const {
        return to_money(life_.content.rules.place_kinds[life_.places[plot].kind].cost_coins);
    }
    void review(uint32_t plot);
    void keep_up(uint32_t plot);
    void enter(uint32_t plot, Fabric::State state, std::string_view change, Ticket ticket = 0);
    void tell(uint32_t plot, std::string_view change, Ticket ticket = 0) const;

    LifeParts life_;
    const BuildingTuning& tuning_;
    Ground& ground_;
    Control& control_;
};

} // namespace thorp
