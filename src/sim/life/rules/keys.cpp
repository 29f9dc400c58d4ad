#include "sim/life/rules/keys.hpp"

namespace thorp {

bool Keys::admits(uint32_t slot, std::span<const String> names, uint32_t other) const {
    return is_named(slot, names) || std::ranges::any_of(names, [&](const String& name) {
               return matcher_.fits_named(slot, name, other);
           });
}

bool Keys::is_named(uint32_t slot, std::span<const String> names) const {
    const Person& person = people_[slot];
    const CharacterRules& rules = content_.rules.character;
    const Character& character = person.character;
    return std::any_of(names.begin(), names.end(), [&](const String& name) {
        const auto has_key = [&](uint32_t place) {
            return place != no_index && places_[place].key == name;
        };
        bool has_trait = false;
        for_members(character.traits,
                    [&](uint32_t row) { has_trait = has_trait || rules.traits[row].key == name; });
        const bool is_their_sort =
            has_trait || rules.ages[character.age_stage].key == name ||
            (character.faction != no_row && rules.factions[character.faction].key == name) ||
            (person.job != no_index && content_.rules.jobs[person.job].key == name);
        return is_their_sort || person.key == name || has_tag(person.labels(), name) ||
               has_key(person.home) || has_key(person.workplace) || matcher_.has_title(slot, name);
    });
}

} // namespace thorp
