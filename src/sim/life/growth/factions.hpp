#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/control/plans.hpp"
#include "sim/life/economy/economy.hpp"
#include "sim/life/growth/buildings.hpp"
#include "sim/life/growth/harbour.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/circumstances.hpp"
#include "sim/life/store/incidents.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What a faction's planner is shown, and the deeds that it decides on. The small rules that need
/// no planner are where they apply: dues and alms in Livelihood, and closing ranks in Meetings.
class Factions {
public:
    Factions(const Content& content, const Clock& clock, const Places& places, const People& people,
             const Announcer& announcer, const Circumstances& circumstances,
             const Incidents& incidents, Economy& economy, Plans& plans, Orders& orders,
             Harbour& harbour, Buildings& buildings)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          circumstances_(circumstances), incidents_(incidents), economy_(economy), plans_(plans),
          orders_(orders), harbour_(harbour), buildings_(buildings) {}

    [[nodiscard]] Bytes take_digest(const PlannerRule& planner, const TownWelfare& welfare,
                                    uint64_t seed) const;
    void handle(const Decide& command, Ticket ticket);

private:
    /// Since then, the latest first.
    [[nodiscard]] Vector<Position> troubles_since(Time time) const;
    [[nodiscard]] Gauges gauges_of(const Welfare& members, size_t troubles) const;
    bool carry_out(const Decide& command, const DecisionRule& rule);
    bool gather(const Decide& command, const DecisionRule& rule);
    bool patrol(const Decide& command, const DecisionRule& rule);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    const People& people_;
    const Announcer& announcer_;
    const Circumstances& circumstances_;
    const Incidents& incidents_;
    Economy& economy_;
    Plans& plans_;
    Orders& orders_;
    Harbour& harbour_;
    Buildings& buildings_;
};

} // namespace thorp
