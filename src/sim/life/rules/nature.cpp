#include "sim/life/rules/nature.hpp"

namespace thorp {

void set_practice(Character& character, uint32_t skill, float hours) {
    auto index = std::find(character.skills.begin(), character.skills.end(), skill) -
                 character.skills.begin();
    if (index == skills_per_person) {
        index = std::min_element(character.practice_hours.begin(), character.practice_hours.end()) -
                character.practice_hours.begin();
    }
    character.skills[index] = static_cast<uint8_t>(skill);
    character.practice_hours[index] = hours;
}

void practise(const CharacterRules& rules, Character& character, uint32_t skill, float hours) {
    const uint32_t ability = rules.skills[skill].ability;
    const float aptitude = ability != no_index ? 0.5F + character.ability(ability) : 1;
    set_practice(character, skill, practice_of(character, skill) + hours * aptitude);
}

float set_age(const Content& content, Character& character, uint32_t days) {
    const CharacterRules& rules = content.rules.character;
    const auto pace = [&] {
        return std::max(0.1F, rules.ages[character.age_stage].influence.factor(Leaning::pace));
    };
    const float before = pace();
    // The time that they have lived in the town stays as it is.
    character.arrival_age_days =
        days - std::min(days, character.age_days - character.arrival_age_days);
    character.age_days = days;
    character.age_stage = static_cast<uint8_t>(rules.stage_at(character.years(content.calendar)));
    return pace() / before;
}

} // namespace thorp
