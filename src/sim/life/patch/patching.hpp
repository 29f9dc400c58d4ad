#pragma once

#include "sim/content/content.hpp"
#include "sim/content/translation.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/fact_setter.hpp"
#include "sim/life/control/offices.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/control/place_control.hpp"
#include "sim/life/control/statuses.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/society/news.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/store/transitions.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/life/travel/positions.hpp"
#include "sim/life/venues/usage.hpp"
#include "sim/nav/ground.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// What a patch does to people. Whatever they cannot keep is taken from them by the usual means, as
/// if the game had done it: before the patch if it is about to have no row, and otherwise after.
class Patching {
public:
    /// Someone who was using a thing, and will take it up again.
    struct Interrupted {
        PersonId who;
        String thing;
        String verb;
        Time span = 0;        ///< What is left of it.
        bool is_over = false; ///< It had taken effect, and they were about to let go.
    };

    Patching(const Content& content, const Clock& clock, Ground& ground, const Things& things,
             People& people, const Announcer& announcer, Groups& groups, Transitions& transitions,
             const Positions& positions, Journeys& journeys, Population& population, Usage& usage,
             Routine& routine, Orders& orders, FactSetter& fact_setter, Control& control,
             PlaceControl& place_control, News& news, Estates& estates, Statuses& statuses,
             Offices& offices, const Translation& translation)
        : content_(content), clock_(clock), ground_(ground), things_(things), people_(people),
          announcer_(announcer), groups_(groups), transitions_(transitions), positions_(positions),
          journeys_(journeys), population_(population), usage_(usage), routine_(routine),
          orders_(orders), fact_setter_(fact_setter), control_(control),
          place_control_(place_control), news_(news), estates_(estates), statuses_(statuses),
          offices_(offices), translation_(translation) {}

    /// In the old world, before its bodies go.
    [[nodiscard]] Vector<Interrupted> put_things_down();
    /// In the old world, after that. Everyone is left abstract, and without a path.
    void let_go();
    /// In the new world, once it has taken over and its caches are made.
    void settle(std::span<const Places::Upset> upsets, std::span<const Interrupted> users,
                uint64_t seed);

private:
    void let_go(uint32_t slot);
    void leave_upset_places(uint32_t slot, std::span<const Places::Upset> upsets);
    void find_floor(uint32_t slot);
    void find_left_seat(Person& person) const;
    [[nodiscard]] Interrupted interrupt(uint32_t slot) const;
    [[nodiscard]] Vector<uint32_t> add_newcomers(uint64_t seed);
    void rewrite_cast(std::span<const uint32_t> newcomers);
    [[nodiscard]] Vector<Fact> facts_applied(uint32_t slot,
                                             std::span<const uint32_t> newcomers) const;
    void rewrite(uint32_t slot);
    void take_up(const Interrupted& user);

    const Content& content_;
    const Clock& clock_;
    Ground& ground_;
    const Things& things_;
    People& people_;
    const Announcer& announcer_;
    Groups& groups_;
    Transitions& transitions_;
    const Positions& positions_;
    Journeys& journeys_;
    Population& population_;
    Usage& usage_;
    Routine& routine_;
    Orders& orders_;
    FactSetter& fact_setter_;
    Control& control_;
    PlaceControl& place_control_;
    News& news_;
    Estates& estates_;
    Statuses& statuses_;
    Offices& offices_;
    const Translation& translation_;
};

} // namespace thorp
