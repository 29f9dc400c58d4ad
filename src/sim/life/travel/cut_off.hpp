#pragma once

#include "sim/life/rules/keys.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/search_budget.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Those who made do with something else, because a lock or an obstacle barred the way to what
/// they chose. When a way may have opened, each looks for a route again.
class CutOff {
public:
    CutOff(const Clock& clock, const Ground& ground, const People& people, const Keys& keys,
           SearchBudget& budget, const Positions& positions)
        : clock_(clock), ground_(ground), people_(people), keys_(keys), budget_(budget),
          positions_(positions) {}

    /// They have found no way to `goal`. It holds until they next choose.
    void note(uint32_t slot, const Position& goal);
    /// For when a lock, an obstacle or someone's keys have changed.
    void look_again();
    /// Runs the grid line that the clock stands on, and calls `go_on` for those who have a way now.
    void step(FunctionRef<void(uint32_t slot)> go_on);
    [[nodiscard]] Time quiet_until(Time from) const { return std::max(from, looks_at_); }

    void describe_state(Archive& archive);
    void take_over(const CutOff& old, const Translation& translation);

private:
    struct Wish {
        PersonId who;
        uint32_t choice = 0; ///< Its number, among theirs.
        Position goal;
    };

    [[nodiscard]] bool has_lapsed(const Wish& wish) const;

    const Clock& clock_;
    const Ground& ground_;
    const People& people_;
    const Keys& keys_;
    SearchBudget& budget_;
    const Positions& positions_;
    Vector<Wish> wishes_;
    uint32_t unchecked_ = 0; // So many, from the first, have not been looked at since the change.
    uint32_t tidies_at_ = 0; // The length at which lapsed wishes are next dropped.
    Time looks_at_ = never;
};

} // namespace thorp
