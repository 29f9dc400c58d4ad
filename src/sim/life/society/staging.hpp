#pragma once

#include "sim/life/control/orders.hpp"

namespace thorp {

/// Moves and turns the two in a deed, for whoever is watching. But for a pursuit, they keep their
/// activity and their room meanwhile, and go back to it afterwards.
class Staging {
public:
    Staging(const Ground& ground, People& people, const Groups& groups, Transitions& transitions,
            const Positions& positions, Journeys& journeys, Company& company, Usage& usage,
            Orders& orders)
        : ground_(ground), people_(people), groups_(groups), transitions_(transitions),
          positions_(positions), journeys_(journeys), company_(company), usage_(usage),
          orders_(orders) {}

    /// Whether they are at leisure to walk over to someone.
    [[nodiscard]] bool can_step_over(uint32_t slot) const;
    void step_over(uint32_t slot, uint32_t target);
    /// Ends that walk where they are.
    void stop_short(uint32_t slot);
    /// They leave what they were doing, and keep after the target until then.
    void pursue(uint32_t slot, uint32_t target, bool runs, Time until);
    [[nodiscard]] bool is_pursuing(uint32_t slot) const {
        return people_[slot].order().reaction == Reaction::pursue;
    }

    /// They turn to `other`, which may be `no_index`, and play the animation. One who was on their
    /// way stops until then.
    void pose(uint32_t slot, uint32_t other, uint32_t animation, Time until);
    /// They go back to what they were doing.
    void release(uint32_t slot);

private:
    const Ground& ground_;
    People& people_;
    const Groups& groups_;
    Transitions& transitions_;
    const Positions& positions_;
    Journeys& journeys_;
    Company& company_;
    Usage& usage_;
    Orders& orders_;
};

} // namespace thorp
