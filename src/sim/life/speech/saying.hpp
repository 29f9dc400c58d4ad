#pragma once

#include "sim/life/store/incidents.hpp"

namespace thorp {

/// All that someone has to say, before a line is picked for it. It is as they tell it, true or
/// not, and is used at once.
struct Saying {
    uint32_t occasion = 0;
    uint32_t speaker = 0;
    uint32_t listener = no_index;
    CaseSet cases = 0;
    std::array<std::string_view, 2> topics{}; ///< What a line's `about` may name.

    PersonTag about = PersonTag::nobody;
    const Incident* incident = nullptr;
    Belief account{};
    std::optional<Memory> memory{};
    uint32_t place = no_index;
    bool is_beside_place = false;
    std::optional<Time> time{}; ///< On the calendar.
    std::optional<Vec2> way{};  ///< From the speaker to the place.
    std::string_view subject{}; ///< A key.
    float value = 0;            ///< How sure they are, an opinion, or a price.

    void add(Case one) { cases |= case_bit(one); }
    [[nodiscard]] bool has(Case one) const { return (cases & case_bit(one)) != 0; }
};

} // namespace thorp
