#pragma once

#include "sim/content/content.hpp"
#include "sim/life/control/control.hpp"
#include "sim/life/control/orders.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/routine/gatherings.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/store/groups.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/nav/ground.hpp"
#include "sim/things/places.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// Places and things that the game adds and removes, and what becomes of those who used them.
class PlaceControl {
public:
    PlaceControl(const Content& content, const Ground& ground, Places& places, Things& things,
                 People& people, const Groups& groups, Journeys& journeys, Population& population,
                 Gatherings& gatherings, Routine& routine, Orders& orders, Control& control,
                 Estates& estates)
        : content_(content), ground_(ground), places_(places), things_(things), people_(people),
          groups_(groups), journeys_(journeys), population_(population), gatherings_(gatherings),
          routine_(routine), orders_(orders), control_(control), estates_(estates) {}

    void handle(const AddPlace& command, Ticket ticket);
    void handle(const RemovePlace& command, Ticket ticket);
    void handle(const RemoveThing& command, Ticket ticket);

    /// Everyone who is at a place or on the way there chooses again. It visits everyone.
    void turn_away_from(uint32_t place, Occasion occasion);
    void turn_away(uint32_t slot, uint32_t place, Occasion occasion);
    /// For a zone that has woken: a place that was added before it was loaded may lie in a wall.
    void find_floor_for_places_in(uint32_t zone);

private:
    const Content& content_;
    const Ground& ground_;
    Places& places_;
    Things& things_;
    People& people_;
    const Groups& groups_;
    Journeys& journeys_;
    Population& population_;
    Gatherings& gatherings_;
    Routine& routine_;
    Orders& orders_;
    Control& control_;
    Estates& estates_;
};

} // namespace thorp
