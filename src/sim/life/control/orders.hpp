#pragma once

#include "sim/content/content.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/rules/keys.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/diary.hpp"
#include "sim/life/store/encounters.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/travel/search_budget.hpp"
#include "sim/life/venues/company.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// The game's orders, which take the place of a person's own choices. Each ends exactly once.
///
/// `pursue` takes the next step of an order from wherever its person now is. It is called when the
/// order begins, on each arrival and reminder, and after an interruption.
class Orders {
public:
    Orders(const Content& content, const Clock& clock, const Ground& ground, const Things& things,
           People& people, const Announcer& announcer, const Groups& groups, Encounters& encounters,
           const Diary& diary, Transitions& transitions, const Keys& keys, SearchBudget& budget,
           const Positions& positions, Journeys& journeys, Company& company, Routine& routine)
        : content_(content), clock_(clock), ground_(ground), things_(things), people_(people),
          announcer_(announcer), groups_(groups), encounters_(encounters), diary_(diary),
          transitions_(transitions), keys_(keys), budget_(budget), positions_(positions),
          journeys_(journeys), company_(company), routine_(routine) {}

    /// Puts an order in the place of whatever they were doing. It is then to be started.
    void assign(uint32_t slot, const Order& order);

    /// A reaction: an order that someone gives themselves. The game hears nothing of how it ends.
    void give_own(uint32_t slot, const Order& order);

    /// Ends their order, if they have one, as done or else with the reason why not.
    void end(uint32_t slot, std::string_view failure = {});
    /// Likewise; then they stop, and go back to their life or their hold.
    void finish(uint32_t slot, std::string_view failure = {});
    /// Ends their order, and whatever else they were doing.
    void cut_short(uint32_t slot, std::string_view failure);
    /// After anything that came between: goes on with their order, their hold or their own life.
    void resume(uint32_t slot);
    /// They have come to where their order sent them.
    void arrive(uint32_t slot);
    void pursue(uint32_t slot);

    /// For someone who has found no route. True if their order is one that outlasts a lock or an
    /// obstacle, so that they will try again.
    [[nodiscard]] bool wait_for_way(uint32_t slot);

    /// Whether their hold lets a friend stop them just now.
    [[nodiscard]] static bool may_stop_for_friend(const Person& person);
    /// Notes where someone who is held must come back to.
    void interrupt(uint32_t slot);
    /// For someone held whose alarm for choosing has rung.
    void mind_needs(uint32_t slot);

private:
    [[nodiscard]] bool leave_for_need(uint32_t slot);
    void stand_by(uint32_t slot);

    void go(uint32_t slot, const Position& goal);
    void set_off(uint32_t slot, const Position& goal, float pace_mps);
    [[nodiscard]] float running_mps(uint32_t slot) const;
    [[nodiscard]] float following_pace_mps(uint32_t slot, float gap_m, float wanted_m) const;
    void follow(uint32_t slot, const Position& target);
    void flee(uint32_t slot, const Position& threat);
    void face(uint32_t slot, const Position& towards);

    const Content& content_;
    const Clock& clock_;
    const Ground& ground_;
    const Things& things_;
    People& people_;
    const Announcer& announcer_;
    const Groups& groups_;
    Encounters& encounters_;
    const Diary& diary_;
    Transitions& transitions_;
    const Keys& keys_;
    SearchBudget& budget_;
    const Positions& positions_;
    Journeys& journeys_;
    Company& company_;
    Routine& routine_;
};

} // namespace thorp
