#pragma once

#include "sim/life/livelihood.hpp"
#include "sim/life/population.hpp"
#include "sim/life/routine.hpp"
#include "sim/protocol/life_commands.hpp"

namespace thorp {

/// Sets the facts about a person that a town file or the game states.
class Particulars {
public:
    Particulars(const LifeParts& life, Population& population, Routine& routine,
                Livelihood& livelihood)
        : life_(life), rules_(life.content.rules.character), population_(population),
          routine_(routine), livelihood_(livelihood) {}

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

    LifeParts life_;
    const CharacterRules& rules_;
    Population& population_;
    Routine& routine_;
    Livelihood& livelihood_;
};

} // namespace thorp
