// Who is in a position to notice an incident. It only reads.
#pragma once

#include "sim/life/life_parts.hpp"
#include "sim/life/society/incidents.hpp"

namespace thorp {

struct Witness {
    uint32_t slot = 0;
    Source source = Source::saw;
    bool knows_culprit = false;
    bool is_startled = false; ///< They heard it, and turn to look.
};

[[nodiscard]] bool is_awake(const LifeParts& life, const Person& person);

/// The building with no floor that a position lies in, or `no_index`. Its door stands for all of
/// it, unless `victim`, who may be `no_index`, shows on which side of the door it was.
[[nodiscard]] uint32_t building_at(const LifeParts& life, const Position& position,
                                   uint32_t victim);

/// Those who see or hear it as it happens or, if it `is_over`, who now come upon it. In order of
/// slot.
[[nodiscard]] Vector<Witness> find_witnesses(const LifeParts& life, const Incident& incident,
                                             bool is_over);

/// Null unless they know of it.
[[nodiscard]] inline const Known* find_known(const Person& person, IncidentId incident) {
    for (const Known& known : person.character.knowledge.items()) {
        if (known.incident == incident) {
            return &known;
        }
    }
    return nullptr;
}

} // namespace thorp
