#pragma once

#include "sim/content/translation.hpp"
#include "sim/life/person.hpp"

namespace thorp {

/// What the game has set for the whole town.
struct Circumstances {
    explicit Circumstances(const Content& content) : systems(content.systems) {
        for (const VariableRule& rule : content.variables.entries) {
            variables.push_back(rule.value);
        }
    }

    SystemSet systems;
    Vector<float> variables; ///< In the content's order.

    /// A system runs for someone only if it is on both for them and for the town.
    [[nodiscard]] bool runs(System system, const Person& person) const {
        return (systems & person.systems).has(system);
    }

    void take_over(const Circumstances& old, const Translation& translation);
    void describe_state(Archive& archive, const Content& content) {
        archive.field("systems", systems.bits);
        archive.begin_record("variables");
        for (size_t index = 0; index < variables.size(); ++index) {
            archive.field(content.variables.entries[index].key, variables[index],
                          content.variables.entries[index].range);
        }
        archive.end_record();
    }
};

} // namespace thorp
