#pragma once

#include "sim/content/content.hpp"
#include "sim/life/economy/livelihood.hpp"
#include "sim/life/population/population.hpp"
#include "sim/life/routine/routine.hpp"
#include "sim/life/store/announcer.hpp"
#include "sim/life/store/opinions.hpp"
#include "sim/life/store/people.hpp"
#include "sim/life/travel/cut_off.hpp"
#include "sim/life/travel/journeys.hpp"
#include "sim/protocol/clock.hpp"
#include "sim/protocol/life_commands.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// Sets the facts about a person that a town file or the game states.
class FactSetter {
public:
    FactSetter(const Content& content, const Clock& clock, const Places& places, People& people,
               const Announcer& announcer, Opinions& opinions, Journeys& journeys, CutOff& cut_off,
               Livelihood& livelihood, Population& population, Routine& routine)
        : content_(content), clock_(clock), places_(places), people_(people), announcer_(announcer),
          opinions_(opinions), journeys_(journeys), cut_off_(cut_off), livelihood_(livelihood),
          population_(population), routine_(routine) {}

    /// Gives one of the cast all that is written of them. Anyone whom that names must be there.
    void apply_written(uint32_t slot, std::span<const Fact> applied_before = {});
    /// Takes back those of the facts that are no longer written of them.
    void retract_unwritten(uint32_t slot, std::span<const Fact> applied_before);
    /// Gives the cast the opinions that are written for them, of someone who has just been added.
    void greet_awaited(uint32_t newcomer);

    void handle(const SetFact& command, Ticket ticket);
    void handle(const AddStanding& command, Ticket ticket);

private:
    void apply_if_there(uint32_t slot, const Fact& fact);
    void apply(uint32_t slot, const Fact& fact, uint32_t other);
    void set_nature(Character& character, const Fact& fact, uint32_t row) const;
    void set_livelihood(uint32_t slot, const Fact& fact, uint32_t job);
    void set_regard(uint32_t slot, const Fact& fact, uint32_t reason, uint32_t other);

    const Content& content_;
    const Clock& clock_;
    const Places& places_;
    People& people_;
    const Announcer& announcer_;
    Opinions& opinions_;
    Journeys& journeys_;
    CutOff& cut_off_;
    Livelihood& livelihood_;
    Population& population_;
    Routine& routine_;
    const CharacterRules& rules_ = content_.rules.character;
};

} // namespace thorp
