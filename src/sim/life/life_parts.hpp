#pragma once

#include "sim/life/circumstances.hpp"
#include "sim/life/groups.hpp"
#include "sim/life/journeys.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// What the parts of life share.
struct LifeParts {
    const Content& content;
    const Clock& clock;
    const Ground& ground;
    Places& places;
    Things& things;
    EventSink& events;
    People& people;
    Journeys& journeys;
    Groups& groups;
    Circumstances& circumstances;

    /// Sends an event about someone.
    void emit(uint32_t slot, Event event) const {
        event.who = people.id_of(slot);
        event.key = people[slot].key;
        event.person_number = number_of(people[slot].labels);
        events.emit(clock.now(), event);
    }

    [[nodiscard]] Position position_of(uint32_t slot) const {
        return journeys.position_of(slot, clock.life_now());
    }

    /// The earliest alarm that is sure to ring: the grid line that life stands on may have been
    /// run.
    [[nodiscard]] Time next_step() const { return clock.life_now() + life_step; }

    /// The first grid line that is at least `span` ahead, and sure to ring.
    [[nodiscard]] Time after(Time span) const {
        return round_up(clock.life_now() + std::max(span, life_step), life_step);
    }

    /// Numbers about one person and this moment.
    [[nodiscard]] Random random_for(uint32_t slot, Purpose purpose) const {
        return {people[slot].luck, purpose, static_cast<uint64_t>(clock.life_now())};
    }
};

} // namespace thorp
