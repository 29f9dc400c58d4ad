#include "sim/life/nature.hpp"

namespace thorp {

namespace {

float practice_of(const Character& character, uint32_t skill) {
    for (size_t index = 0; index < skills_per_person; ++index) {
        if (character.skills[index] == skill) {
            return character.practice_hours[index];
        }
    }
    return 0;
}

} // namespace

float skill_level(const CharacterRules& rules, const Character& character, uint32_t skill) {
    const float hours = practice_of(character, skill);
    return hours > 0 ? hours / (hours + rules.skills[skill].hours) : 0;
}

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
    set_practice(character, skill,
                 practice_of(character, skill) +
                     hours * aptitude * leaning_of(rules, character, Leaning::learning));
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

void remember(const CharacterRules& rules, Character& character, Memory memory, int64_t today) {
    const std::span<Memory> history = character.history.items();
    const auto rank = [&](const Memory& entry) {
        return std::tuple(entry.is_kept(), rules.memories[entry.kind()].weight, entry.stamp,
                          entry.subject);
    };
    const auto same = std::find_if(history.begin(), history.end(), [&](const Memory& entry) {
        return entry.kind() == memory.kind() && entry.subject == memory.subject &&
               (memory.is_kept() || !entry.is_kept());
    });
    const auto lived = std::count_if(history.begin(), history.end(),
                                     [](const Memory& entry) { return !entry.is_kept(); });
    if (same != history.end()) {
        *same = memory;
    } else if (history.size() < max_memories && (memory.is_kept() || lived < History::usual_size)) {
        character.history.push_back(memory);
    } else if (Memory& lightest = *std::min_element(
                   history.begin(), history.end(),
                   [&](const Memory& a, const Memory& b) { return rank(a) < rank(b); });
               memory.is_kept() || rank(lightest) < rank(memory)) {
        lightest = memory;
    }
    update_moods(rules, character, today);
}

void update_moods(const CharacterRules& rules, Character& character, int64_t today) {
    character.moods = 0;
    for (const Memory& memory : character.history.items()) {
        if (static_cast<float>(today - memory.day()) < rules.memories[memory.kind()].days) {
            character.moods |= uint64_t{1} << memory.kind();
        }
    }
}

} // namespace thorp
