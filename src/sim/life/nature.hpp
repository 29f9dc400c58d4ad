// What follows from someone's character, and the few ways in which it changes by itself.
#pragma once

#include "sim/life/character.hpp"

#include <bit>

namespace thorp {

/// Calls `visit(row)` for each member of a set, the lowest first.
template <class Set, class Visit> void for_members(Set set, const Visit& visit) {
    for (; set != 0; set &= set - 1) {
        visit(static_cast<uint32_t>(std::countr_zero(set)));
    }
}

/// Calls `visit(influence, degree)` for all that shapes someone. The degree is from -1 to 1.
template <class Visit>
void for_influences(const CharacterRules& rules, const Character& character, const Visit& visit) {
    visit(rules.ages[character.age_stage].influence, 1.0F);
    for_members(character.traits, [&](uint32_t row) { visit(rules.traits[row].influence, 1.0F); });
    for_members(character.interests,
                [&](uint32_t row) { visit(rules.interests[row].influence, 1.0F); });
    for_members(character.moods, [&](uint32_t row) { visit(rules.memories[row].influence, 1.0F); });
    for (uint32_t row = 0; row < rules.abilities.size(); ++row) {
        visit(rules.abilities[row].influence, 2 * character.ability(row) - 1);
    }
}

[[nodiscard]] inline float leaning_of(const CharacterRules& rules, const Character& character,
                                      Leaning leaning) {
    float product = 1;
    for_influences(rules, character, [&](const Influence& influence, float degree) {
        product *= influence.factor(leaning, degree);
    });
    return product;
}

/// From 0 towards 1. `skill` may be `no_index`.
[[nodiscard]] float skill_level(const CharacterRules& rules, const Character& character,
                                uint32_t skill);
/// A new skill takes the place of the least practised.
void set_practice(Character& character, uint32_t skill, float hours);
void practise(const CharacterRules& rules, Character& character, uint32_t skill, float hours);

/// A new stage of life changes their pace, by the factor that this returns.
[[nodiscard]] float set_age(const Content& content, Character& character, uint32_t days);

/// When the history is full the lightest memory goes, but a kept one only for another that is kept.
void remember(const CharacterRules& rules, Character& character, Memory memory, int64_t today);
void update_moods(const CharacterRules& rules, Character& character, int64_t today);

} // namespace thorp
