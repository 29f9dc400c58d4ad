#pragma once

// The few ways in which someone's character changes by itself.

#include "base/random.hpp"
#include "sim/content/content.hpp"
#include "sim/life/store/disposition.hpp"

namespace thorp {

[[nodiscard]] inline float practice_of(const Character& character, uint32_t skill) {
    float hours = 0;
    for (size_t index = 0; index < skills_per_person; ++index) {
        hours = character.skills[index] == skill ? character.practice_hours[index] : hours;
    }
    return hours;
}

/// From 0 towards 1.
[[nodiscard]] inline float skill_level(const CharacterRules& rules, const Character& character,
                                       uint32_t skill) {
    const float hours = practice_of(character, skill);
    return hours > 0 ? hours / (hours + rules.skills[skill].hours) : 0;
}

/// A new skill takes the place of the least practised.
void set_practice(Character& character, uint32_t skill, float hours);
/// `hours` count for more with the ability that the skill takes.
void practise(const CharacterRules& rules, Character& character, uint32_t skill, float hours);

/// A new stage of life changes their pace, by the factor that this returns.
[[nodiscard]] float set_age(const Content& content, Character& character, uint32_t days);

/// Whether something that happens so often in a year happens today.
[[nodiscard]] inline bool happens(const Calendar& calendar, Random& random, float per_year) {
    return random.share() * static_cast<float>(calendar.days_per_year) < per_year;
}

} // namespace thorp
