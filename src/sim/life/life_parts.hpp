#pragma once

#include "sim/life/circumstances.hpp"
#include "sim/life/groups.hpp"
#include "sim/life/journeys.hpp"
#include "sim/life/nature.hpp"
#include "sim/life/opinions.hpp"
#include "sim/things/things.hpp"

namespace thorp {

/// A moment at which people exchange what they know. It is acted on at the next grid line, since
/// learning something may send them running.
struct Encounter {
    enum class Kind : uint8_t { joined, has_news, reports };

    Kind kind = Kind::joined;
    PersonTag who = PersonTag::nobody;
    PersonTag to = PersonTag::nobody; ///< For a report. Otherwise it is their circle.
    IncidentId incident = IncidentId::none;
};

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
    Opinions& opinions;
    Vector<Encounter>& encounters;

    /// Sends an event about someone.
    void emit(uint32_t slot, const Event& event) const {
        events.emit(clock.now(), people.event_about(slot, event));
    }

    [[nodiscard]] int64_t today() const { return content.calendar.day_at(clock.life_now()); }

    [[nodiscard]] float leaning(uint32_t slot, Leaning which) const {
        return leaning_of(content.rules.character, people[slot].character, which);
    }

    void note_milestone(uint32_t slot, Milestone milestone, Word subject = Word::none) const {
        const CharacterRules& rules = content.rules.character;
        remember(rules, people[slot].character, Memory::of(rules.row(milestone), today(), subject),
                 today());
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
