#pragma once

#include "sim/content/translation.hpp"
#include "sim/life/store/person.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Someone's time in an office.
struct Term {
    PersonTag holder =
        PersonTag::nobody; ///< They may have gone, until the succession has been run.
    uint32_t since_day = 0;
    bool is_players = false;
    uint32_t sought_on = no_index; ///< The last day on which the succession found nobody.
};

/// What holds for the whole town: its seed, its switches and variables, and who holds its offices.
class Circumstances {
public:
    Circumstances(const Content& content, const Clock& clock);

    /// A system runs for someone only if it is on both for them and for the town.
    [[nodiscard]] bool runs(System system, const Person& person) const {
        return (systems & person.systems).has(system);
    }
    /// Null unless their faction is of some kind, and runs for them.
    [[nodiscard]] const FactionKindRule* faction_kind_of(const Person& person) const {
        const uint8_t faction = person.character.faction;
        const uint32_t kind =
            faction != no_row ? content_.growth.kind_of_faction[faction] : no_index;
        return kind != no_index && runs(System::factions, person)
                   ? &content_.growth.faction_kinds[kind]
                   : nullptr;
    }
    /// A new town is left as it was written for a while.
    [[nodiscard]] bool has_settled() const {
        return static_cast<float>(clock_.today()) >= content_.rules.tuning.fate.quiet_days;
    }

    [[nodiscard]] bool holds(const When& when) const {
        return when.is_always() || when.holds(content_.calendar.date_of(clock_.today()), variables);
    }
    [[nodiscard]] bool holds_office(PersonTag tag) const {
        return std::ranges::find(terms, tag, &Term::holder) != terms.end();
    }

    void take_over(const Circumstances& old, const Translation& translation);
    /// But for the seed, which comes first in a save.
    void describe_state(Archive& archive);

    uint64_t seed = 0;
    float planned_pace = 1; ///< Of the calendar, by which people have reckoned when to set off.
    SystemSet systems;
    Vector<float> variables; ///< In the content's order, like the next.
    Vector<Term> terms;
    uint8_t decrees = 0; ///< It changes whenever people must think again about who rules them.

private:
    const Content& content_;
    const Clock& clock_;
};

} // namespace thorp
