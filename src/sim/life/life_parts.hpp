#pragma once

#include "sim/life/circumstances.hpp"
#include "sim/life/doing.hpp"
#include "sim/life/economy.hpp"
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
    Economy& economy;

    /// Sends an event about someone.
    void emit(uint32_t slot, const Event& event) const {
        events.emit(clock.now(), people.event_about(slot, event));
    }

    /// Call this whenever what someone is doing may have changed.
    void tell_doing(uint32_t slot) const {
        if (!events.is_muted(EventKind::doing)) {
            const Doing doing = doing_of(content.rules, people[slot]);
            emit(slot,
                 {.kind = EventKind::doing,
                  .text = doing.what,
                  .place = doing.place,
                  .subject =
                      doing.place != no_index ? std::string_view(places[doing.place].key) : ""});
        }
    }

    /// Tells the game of a turn in someone's life.
    void announce(uint32_t slot, std::string_view milestone, uint32_t other = no_index,
                  std::string_view subject = {}) const {
        emit(slot, {.kind = EventKind::milestone,
                    .text = milestone,
                    .other = other != no_index ? people.id_of(other) : PersonId{},
                    .subject = subject});
    }

    /// Null unless their faction is of some kind, and runs for them.
    [[nodiscard]] const FactionKindRule* faction_kind_of(const Person& person) const {
        const uint8_t faction = person.character.faction;
        const uint32_t kind =
            faction != no_row ? content.growth.kind_of_faction[faction] : no_index;
        return kind != no_index && circumstances.runs(System::factions, person)
                   ? &content.growth.faction_kinds[kind]
                   : nullptr;
    }

    [[nodiscard]] float years_of(uint32_t slot) const {
        return people[slot].character.years(content.calendar);
    }
    [[nodiscard]] bool is_grown(uint32_t slot) const {
        return years_of(slot) >= content.rules.tuning.upbringing.grown_years;
    }
    [[nodiscard]] const AgeRule& stage_of(uint32_t slot) const {
        return content.rules.character.ages[people[slot].character.age_stage];
    }
    [[nodiscard]] bool understands(uint32_t slot) const { return stage_of(slot).understands; }
    /// `no_index` if they have no such tie with anyone in the town.
    [[nodiscard]] uint32_t tied_by(uint32_t slot, Bond bond) const {
        return opinions.tied_by(slot, content.rules.character.row(bond));
    }
    /// It counts someone who is away, too.
    [[nodiscard]] bool has_tie(uint32_t slot, Bond bond) const {
        return opinions.has_tie(slot, content.rules.character.row(bond));
    }
    /// Whether something that happens so often in a year happens today.
    [[nodiscard]] bool happens(Random& random, float per_year) const {
        return random.share() * static_cast<float>(content.calendar.days_per_year) < per_year;
    }
    /// A new town is left as it was written for a while.
    [[nodiscard]] bool has_settled() const {
        return static_cast<float>(today()) >= content.rules.tuning.fate.quiet_days;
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
