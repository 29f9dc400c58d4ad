#pragma once

// What someone's age, traits, interests, abilities, tastes and moods come to. It is folded into a
// few numbers whenever one of those changes, so that nothing else need add them up.

#include "sim/life/store/character.hpp"

#include <bit>

namespace thorp {

/// Calls `visit(row)` for each member of a set, the lowest first.
template <class Set, class Visit> void for_members(Set set, const Visit& visit) {
    for (; set != 0; set &= set - 1) {
        visit(static_cast<uint32_t>(std::countr_zero(set)));
    }
}

/// Each is a factor from 0 to 64, and usually 1.
struct Leanings {
    static constexpr float steps_per_unit = 1024;

    std::array<uint16_t, leaning_names.size()> steps{};

    [[nodiscard]] float operator[](Leaning leaning) const {
        return static_cast<float>(steps[static_cast<size_t>(leaning)]) * (1 / steps_per_unit);
    }
};

/// What someone's nature adds to the score of one activity, from -256 to 256.
using Appeal = int16_t;
constexpr float appeal_steps_per_point = 128;

/// Fills `appeals`, which has one for each lane.
[[nodiscard]] Leanings fold_disposition(const Rules& rules, const Character& character,
                                        std::span<Appeal> appeals);

/// The kinds of memory whose influence still lasts.
[[nodiscard]] uint64_t moods_from(const CharacterRules& rules, std::span<const Memory> memories,
                                  int64_t today);

/// When the list is full the lightest memory goes, but a kept one only for another that is kept.
void add_memory(const CharacterRules& rules, Memories memories, Memory memory);

} // namespace thorp
