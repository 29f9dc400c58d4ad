#pragma once

#include "base/jobs.hpp"
#include "sim/content/content.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/routine/departures.hpp"
#include "sim/life/routine/minding.hpp"
#include "sim/life/routine/prefetcher.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/routine/situations.hpp"
#include "sim/life/rules/choice.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// The choices of one step, from the end of each activity to the start of the next.
class Decisions {
public:
    Decisions(const Content& content, const Clock& clock, Jobs& jobs, People& people,
              const Groups& groups, Transitions& transitions, const Chooser& chooser,
              Livelihood& livelihood, Company& company, const Situations& situations,
              const Minding& minding, const Prefetcher& prefetcher, Routine& routine,
              Departures& departures)
        : content_(content), clock_(clock), jobs_(jobs), people_(people), groups_(groups),
          transitions_(transitions), chooser_(chooser), livelihood_(livelihood), company_(company),
          situations_(situations), minding_(minding), prefetcher_(prefetcher), routine_(routine),
          departures_(departures) {}

    /// These people's activities have ended. They choose side by side, from state that stands
    /// still.
    void decide(std::span<const uint32_t> slots);
    /// The same people leave their company and take room where they are going, in order of slot.
    void resolve(std::span<const uint32_t> slots);
    /// Someone who has left a conversation takes along those who were soon to go, and like the
    /// idea.
    void ask_along();
    /// Those of them who are going the same way set off together.
    void set_off(std::span<const uint32_t> slots) { departures_.leave_together(slots); }

private:
    struct Invitation {
        uint32_t leader = 0;
        uint32_t mate = 0;
        bool is_accepted = false;
    };

    void decide_for(uint32_t slot, Intent& intent);
    void take_leave(uint32_t slot, const Intent& intent);
    void mind_children(uint32_t slot, Intent& intent);
    void bring_children();
    void walk_with(uint32_t leader, uint32_t mate);
    [[nodiscard]] bool may_ask_along(const Invitation& invitation) const;
    void take_situation(const Invitation& invitation, Situation& situation) const;
    void weigh(Invitation& invitation) const;
    void come_along(const Invitation& invitation);

    const Content& content_;
    const Clock& clock_;
    Jobs& jobs_;
    People& people_;
    const Groups& groups_;
    Transitions& transitions_;
    const Chooser& chooser_;
    Livelihood& livelihood_;
    Company& company_;
    const Situations& situations_;
    const Minding& minding_;
    const Prefetcher& prefetcher_;
    Routine& routine_;
    Departures& departures_;
    /// So near the end of their stay, someone may be asked along.
    Time early_ = content_.calendar.span_of(content_.rules.tuning.company.leave_early_minutes /
                                            minutes_per_hour);
    Vector<Intent> intents_;
    Vector<Invitation> invitations_;
    Vector<Invitation> wards_; // Who must come along.
};

} // namespace thorp
