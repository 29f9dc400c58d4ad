#pragma once

#include "sim/life/growth/buildings.hpp"
#include "sim/life/growth/harbour.hpp"
#include "sim/life/plans.hpp"
#include "sim/life/society/incidents.hpp"

namespace thorp {

/// What a faction's planner is shown, and the deeds that it decides on. The small rules that need
/// no planner are where they apply: dues and alms in Livelihood, and closing ranks in Meetings.
class Factions {
public:
    struct Peers {
        Buildings& buildings;
        Harbour& harbour;
        Plans& plans;
        Orders& orders;
        const Incidents& incidents;
    };

    Factions(const LifeParts& life, const Peers& peers) : life_(life), peers_(peers) {}

    [[nodiscard]] Bytes take_digest(const PlannerRule& planner, const Censuses& censuses,
                                    uint64_t seed) const;
    void handle(const Decide& command, Ticket ticket);

private:
    /// Since then, the latest first.
    [[nodiscard]] Vector<Position> troubles_since(Time time) const;
    [[nodiscard]] Gauges gauges_of(const Census& members, size_t troubles) const;
    bool carry_out(const Decide& command, const DecisionRule& rule);
    bool gather(const Decide& command, const DecisionRule& rule);
    bool patrol(const Decide& command, const DecisionRule& rule);

    LifeParts life_;
    Peers peers_;
};

} // namespace thorp
