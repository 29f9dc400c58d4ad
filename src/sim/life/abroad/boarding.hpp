#pragma once

#include "sim/life/abroad/strangers.hpp"
#include "sim/life/store/incidents.hpp"

namespace thorp {

/// Writes people into passages. It changes nothing.
class Boarding {
public:
    Boarding(const Content& content, const Clock& clock, const People& people,
             const Incidents& incidents, const Strangers& strangers)
        : content_(content), clock_(clock), people_(people), incidents_(incidents),
          strangers_(strangers) {}

    /// As few as hold them, in their order. Someone who is too much for a passage of their own
    /// leaves the last of their memories, beliefs and feelings behind, and their ties last of all.
    [[nodiscard]] Vector<Passage> pack(std::span<const uint32_t> slots) const;

private:
    /// A passage, and what the rows of its tables stand for in this town.
    struct Draft {
        Passage passage;
        Vector<PersonTag> people;
        Vector<IncidentId> incidents;
        size_t longest_list = 0;
    };

    [[nodiscard]] Passage pack_together(std::span<const uint32_t> slots, size_t longest_list) const;
    [[nodiscard]] uint32_t row_for(Draft& draft, PersonTag tag) const;
    [[nodiscard]] uint32_t row_for(Draft& draft, IncidentId id) const;
    void pack_nature(const Person& person, Passage::Traveller& traveller) const;
    void pack_condition(uint32_t slot, Passage::Traveller& traveller) const;
    void pack_feelings(Draft& draft, uint32_t slot, Passage::Traveller& traveller) const;
    void pack_past(Draft& draft, uint32_t slot, Passage::Traveller& traveller) const;

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    const Incidents& incidents_;
    const Strangers& strangers_;
    const CharacterRules& rules_ = content_.rules.character;
};

} // namespace thorp
