#pragma once

#include "sim/life/growth/factions.hpp"
#include "sim/life/growth/families.hpp"
#include "sim/life/growth/fostering.hpp"
#include "sim/life/growth/traffic.hpp"

namespace thorp {

/// All that changes a town for good. Each person is reviewed once a day, as they come to choose;
/// the town itself, once an hour; and the rest comes from planners.
class Growth {
public:
    struct Peers {
        Ground& ground;
        Livelihood& livelihood;
        Population& population;
        Company& company;
        Plans& plans;
        Orders& orders;
        Control& control;
        News& news;
    };

    Growth(const LifeParts& life, const Peers& peers, const uint64_t& seed);

    /// For a new town, once its people are there.
    void populate();
    /// Runs the grid line that the clock stands on, before anyone wakes: this is the one moment at
    /// which life adds people, so it never reuses the slot of someone who still has a body.
    void step(FunctionRef<void()> follow_ground);
    [[nodiscard]] Time quiet_until(Time from) const {
        return fostering_.is_quiet() ? std::max(from, next_hour_at_) : from;
    }

    /// They may be dead afterwards.
    void review(uint32_t slot);
    bool sees_off(uint32_t slot) { return harbour_.sees_off(slot); }

    /// Empty if there is nothing to plan.
    [[nodiscard]] Bytes take_digest(const PlannerRule& planner, Time due_at);
    /// It visits everyone.
    [[nodiscard]] String ledger() const;

    void add_handlers(CommandTable& table);
    void handle(const PayTreasury& command, Ticket ticket);
    void describe_state(Archive& archive);
    void take_over(const Growth& old, const Translation& translation);

private:
    void grow_older(uint32_t slot);
    void weigh_lot(uint32_t slot);

    LifeParts life_;
    Livelihood& livelihood_;
    const uint64_t& seed_;
    Housing housing_;
    Fostering fostering_;
    Families families_;
    Harbour harbour_;
    Buildings buildings_;
    Factions factions_;
    Traffic traffic_;
    Censuses today_;
    Censuses yesterday_;
    Time next_hour_at_ = 0;
};

} // namespace thorp
