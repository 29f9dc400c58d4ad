#include "sim/life/store/character.hpp"

#include "base/error.hpp"

namespace thorp {

namespace {

template <class Set>
void describe_set(Archive& archive, std::string_view name, Set& set, size_t count) {
    archive.field(name, set);
    require(static_cast<size_t>(std::bit_width(set)) <= count, "'", name,
            "' names something that the rules lack");
}

void describe_talents(Archive& archive, Character& character, const CharacterRules& rules) {
    archive.begin_record("abilities");
    for (size_t row = 0; row < rules.abilities.size(); ++row) {
        archive.field(rules.abilities[row].key, character.abilities[row],
                      {0, static_cast<uint8_t>(Character::ability_steps)});
    }
    archive.end_record();

    size_t count = skills_per_person;
    archive.begin_list("skills", count, skills_per_person);
    for (size_t index = 0; index < count; ++index) {
        archive.begin_record({});
        describe_row(archive, "skill", character.skills[index], rules.skills.size());
        archive.field("hours", character.practice_hours[index], {0, far_away});
        archive.end_record();
    }
    archive.end_list();
}

} // namespace

void describe_row(Archive& archive, std::string_view name, uint8_t& row, size_t count) {
    uint32_t index = index_of_row(row);
    archive.optional_index(name, index, count);
    if (archive.is_reading()) {
        row = static_cast<uint8_t>(index);
    }
}

void describe(Archive& archive, std::string_view name, PersonTag& tag) {
    archive.field(name, tag, PersonTag{UINT32_MAX});
}

void describe(Archive& archive, std::string_view name, IncidentId& id) {
    archive.field(name, id, IncidentId{UINT16_MAX});
}

void describe(Archive& archive, Name& name, uint32_t words) {
    archive.field("given", name.given, Word{words});
    archive.field("family", name.family, Word{words});
}

void describe(Archive& archive, Descent& descent) {
    describe(archive, "first_parent", descent.parents[0]);
    describe(archive, "second_parent", descent.parents[1]);
    describe(archive, "brood", descent.brood);
}

void describe(Archive& archive, Feeling& feeling, const Rules& rules) {
    uint32_t hour = feeling.hour;
    bool is_everyday = feeling.is_everyday != 0;
    uint32_t reason = feeling.reason;
    describe(archive, "about", feeling.about);
    archive.index("reason", reason, rules.character.reasons.size());
    archive.field("hour", hour, {0, Feeling::hour_mask});
    archive.field("is_everyday", is_everyday);
    archive.field("steps", feeling.steps);
    describe(archive, "incident", feeling.incident);
    if (archive.is_reading()) {
        feeling.hour = hour & Feeling::hour_mask;
        feeling.is_everyday = is_everyday ? 1U : 0U;
        feeling.reason = static_cast<uint8_t>(reason);
    }
}

void describe(Archive& archive, Belief& known) {
    describe(archive, "incident", known.incident);
    describe(archive, "from", known.from);
    archive.field("source", known.source, Source::reported);
    if (!archive.has_format(2)) {
        bool knows_culprit = false;
        archive.field("knows_culprit", knows_culprit);
        known.culprit =
            knows_culprit ? PersonTag::largest : PersonTag::nobody; // The migration says who.
        return;
    }
    describe(archive, "culprit", known.culprit);
    describe(archive, "origin", known.origin);
    archive.field("hours_after", known.hours_after);
    archive.field("sureness", known.sureness, {0, static_cast<uint8_t>(Belief::sureness_steps)});
    archive.field("retellings", known.retellings);
    const auto flag = [&](std::string_view name, bool is_set) {
        archive.field(name, is_set);
        return is_set;
    };
    const std::array flags{flag("has_place", known.has_place), flag("has_time", known.has_time),
                           flag("has_looks", known.has_looks), flag("is_lie", known.is_lie)};
    if (archive.is_reading()) {
        known.has_place = flags[0];
        known.has_time = flags[1];
        known.has_looks = flags[2];
        known.is_lie = flags[3];
    }
}

void describe(Archive& archive, Memory& memory, const Rules& rules, uint32_t words) {
    int32_t day = memory.day();
    uint32_t kind = memory.kind();
    archive.index("kind", kind, rules.character.memories.size());
    archive.field("day", day, {Memory::earliest_day, -Memory::earliest_day - 1});
    archive.field("subject", memory.subject, Word{words});
    bool is_kept = memory.is_kept();
    if (archive.has_format(2)) {
        archive.field("is_kept", is_kept);
    }
    if (archive.is_reading()) {
        memory = Memory::of(kind, day, memory.subject, is_kept);
    }
}

void describe_nature(Archive& archive, Character& character, const Rules& rules, uint32_t words) {
    const CharacterRules& own = rules.character;
    archive.record("name", character.name, words);
    archive.field("age_days", character.age_days);
    archive.field("contentment", character.contentment, {0, 1});
    archive.field("hunger", character.hunger, {0, 1});
    archive.field("age_stage", character.age_stage, {0, static_cast<uint8_t>(own.ages.size() - 1)});
    archive.field("sex", character.sex, Sex::male);
    describe_row(archive, "faction", character.faction, own.factions.size());
    describe_set(archive, "traits", character.traits, own.traits.size());
    describe_set(archive, "interests", character.interests, own.interests.size());
    describe_set(archive, "moods", character.moods, own.memories.size());
    describe_set(archive, "likes", character.likes, rules.activities.size());
    describe_set(archive, "dislikes", character.dislikes, rules.activities.size());
    describe_talents(archive, character, own);
    archive.field("money", character.money, money_range);
    archive.optional_index("reviewed_day", character.reviewed_day, no_index);
    describe(archive, "best_friend", character.best_friend);
    describe(archive, "worst_rival", character.worst_rival);
    describe(archive, "companion", character.companion);
}

void describe(Archive& archive, Character& character, const Rules& rules, uint32_t words) {
    describe_nature(archive, character, rules, words);
    archive.record("descent", character.descent);
    archive.field("arrival_age_days", character.arrival_age_days);
    archive.optional_index("wedding_age_days", character.wedding_age_days, no_index);
}

Looks looks_of(const Content& content, const Character& character) {
    // As shares of the age at which people are grown, so that they hold for any species.
    constexpr std::array ends_of_ages{0.85F, 1.8F, 3.2F};
    const float grown = character.years(content.calendar) /
                        std::max(1.0F, content.rules.tuning.upbringing.grown_years);
    return {character.sex, static_cast<Looks::Age>(std::ranges::upper_bound(ends_of_ages, grown) -
                                                   ends_of_ages.begin())};
}

bool are_siblings(const Descent& first, const Descent& second) {
    const auto is_shared = [&](PersonTag parent) {
        return parent != PersonTag::nobody &&
               (parent == second.parents[0] || parent == second.parents[1]);
    };
    return std::any_of(first.parents.begin(), first.parents.end(), is_shared) ||
           (first.brood != PersonTag::nobody && first.brood == second.brood);
}

} // namespace thorp
