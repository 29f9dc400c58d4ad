// Who is in a position to notice an incident. It only reads.
#pragma once

#include "sim/life/life_parts.hpp"
#include "sim/life/society/incidents.hpp"

namespace thorp {

struct Witness {
    uint32_t slot = 0;
    Source source = Source::saw;
    bool knows_culprit = false;
};

[[nodiscard]] bool is_awake(const LifeParts& life, const Person& person);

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
