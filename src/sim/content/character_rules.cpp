#include "sim/content/character_rules.hpp"

#include "sim/content/common_keys.hpp"

namespace thorp {

namespace {

constexpr uint32_t max_memory_subjects = 256;

constexpr TableInfo trait_table{
    "trait", "A part of someone's personality, such as `brave` or `thrifty`.", layered};
constexpr TableInfo interest_table{
    "interest",
    "Something that a person cares about, such as music. Two who share one get on better.",
    layered};
constexpr TableInfo age_table{"age", "A stage of life, such as `child` or `elder`.", layered};
constexpr TableInfo ability_table{
    "ability",
    "Something that people are born more or less good at, such as `wits`. Its `appeal` and `times` "
    "hold in full for the ablest, and in reverse for the least able.",
    layered};
constexpr TableInfo skill_table{"skill",
                                "Something that people get better at with practice. It raises "
                                "their pay, and how much they enjoy the work.",
                                layered};
constexpr TableInfo memory_table{
    "memory",
    "A kind of entry in someone's history. Its `appeal` and `times` shape them for its `days`.",
    layered};
constexpr TableInfo reason_table{
    "reason", "Why someone thinks well or ill of another. An opinion is a sum of reasons.",
    layered};
constexpr TableInfo faction_table{
    "faction",
    "A group that people belong to, such as a guild. Its members share some of their opinions.",
    layered};
void read_traits(const TownReader& town, const TableInfo& info, const Rules& rules,
                 Vector<TraitRule>& traits) {
    static_assert(max_traits == max_interests);
    town.entries(info, traits, max_traits, [&](TableReader& keys, TraitRule& trait) {
        keys.add("chance", "The chance that a generated person has it.")
            .number(trait.chance, {0, 1});
        if (uint32_t other = 0; keys.add("opposite", "Nobody has both this and its opposite.")
                                    .row(other, traits, info.name)) {
            trait.opposites |= 1U << other;
            traits[other].opposites |= 1U << row_of(traits, trait.key);
        }
        read_influence(keys, rules, trait.influence);
    });
}

void read_ages(const TownReader& town, Rules& rules) {
    Vector<AgeRule>& ages = rules.character.ages;
    town.entries(age_table, ages, max_age_stages, [&](TableReader& keys, AgeRule& age) {
        keys.add("from", "The age at which it begins.")
            .number(age.from_years, {0, oldest_years}, "years");
        if (const Given hours =
                keys.add("early_to_bed",
                         "People of this age go to bed so much earlier, and get up with the rest.")
                    .number(age.early_to_bed_hours, {0, 8}, "calendar hours")) {
            age.early_to_bed_hours *= hour_scale_of(*hours);
        }
        keys.add("girth", "The radius of their bodies, as a share of that of a grown one.")
            .number(age.girth, {0.25F, 1});
        keys.add("works", "People of this age can have a job.").flag(age.works);
        keys.add("goes_out",
                 "People of this age leave home by themselves, and can be called to gatherings.")
            .flag(age.goes_out);
        keys.add("understands", "If not, people of this age learn of no incident, and hold no "
                                "opinions but their ties.")
            .flag(age.understands);
        read_influence(keys, rules, age.influence);
    });
    std::sort(ages.begin(), ages.end(), [](const AgeRule& a, const AgeRule& b) {
        return std::tie(a.from_years, a.key) < std::tie(b.from_years, b.key);
    });
}

void read_skill(TableReader& keys, Rules& rules, SkillRule& skill) {
    const Given from = keys.add("from", "The activities that practise it.")
                           .of(types::list_of(types::key_of("activity")));
    for (const Node& activity : from.items()) {
        rules.activities[look_up(activity, rules.activities, "activity")].skill =
            row_of(rules.character.skills, skill.key);
    }
    keys.add("ability", "The ability that speeds its growth.")
        .row(skill.ability, rules.character.abilities, "ability");
    keys.add("hours", "How much practice takes someone half way to perfect.")
        .number(skill.hours, {1, 1e6F}, "calendar hours");
}

void read_memory(TableReader& keys, Rules& rules, MemoryRule& memory) {
    keys.add("text", "What players read, with `{}` for the subject.")
        .needed(memory.text.empty())
        .text(memory.text);
    keys.add("weight", "Of eight memories the lightest is forgotten first, though never one that "
                       "was written or that the game gave.")
        .number(memory.weight, {0, 100});
    keys.add("days", "How long it shapes whoever has it.").number(memory.days, {0, 1e6F}, "days");
    keys.add("chance", "The chance that it is in a generated person's past.")
        .number(memory.chance, {0, 1});
    keys.add("from", "The earliest age at which it can have happened, in a generated past.")
        .number(memory.from_years, {0, oldest_years}, "years");
    keys.add("subjects", "What it can be about, in a generated past.")
        .texts(memory.subjects, max_memory_subjects);
    read_influence(keys, rules, memory.influence);
    read_effects(
        keys.add("effects",
                 "What changes when it happens to someone in play, who is then the actor."),
        rules, memory.effects);
}

void read_reason(TableReader& keys, Vector<ReasonRule>& reasons, ReasonRule& reason) {
    keys.add("amount", "What it adds to an opinion.")
        .number(reason.amount, {-strongest_reason, strongest_reason});
    keys.add("most",
             "The most that repeating it comes to, for or against, by meetings or by incidents.")
        .number(reason.most, {0, strongest_reason});
    if (float days = 0;
        keys.add("half_life", "How long it takes to fade by half. A tie can have none.")
            .by_default("it never fades")
            .number(days, {0.01F, 1e6F}, "days")) {
        reason.halvings_per_hour = 1 / (days * hours_per_day);
    }
    keys.add("tie", "It is a tie: it does not fade, and is made or broken whole.")
        .flag(reason.is_tie);
    keys.add("kin", "It is a tie of family.").flag(reason.is_kin);
    keys.add("returned_as", "It is a tie, and the other person has this one in turn.")
        .row(reason.returned_as, reasons, "reason");
    keys.add("grave", "Gifts and other good turns make up for only a share of it, which is "
                      "`atonement` in `[society]`. Everyday reasons never push it out.")
        .flag(reason.is_grave);
    reason.is_tie = reason.is_tie || reason.is_kin || reason.returned_as != no_index;
    if (keys.node() != nullptr && reason.is_tie && reason.halvings_per_hour > 0) {
        keys.node()->fail("'", reason.key,
                          "' is a tie, which does not fade, so it can have no 'half_life'");
    }
}

void read_faction(TableReader& keys, const Rules& rules, FactionRule& faction) {
    keys.add("share", "Its weight among factions, when generated families are drawn into those.")
        .number(faction.share, share_range);
    const Given jobs = keys.add("jobs", "Whoever has one of these jobs is a member.")
                           .of(types::list_of(types::key_of("job")));
    faction.jobs.resize(jobs ? 0 : faction.jobs.size());
    for (const Node& job : jobs.items()) {
        faction.jobs.push_back(look_up(job, rules.jobs, "job"));
    }
}

void find_own_entries(CharacterRules& rules) {
    constexpr std::array<std::string_view, 12> milestones{
        "born",  "arrived",  "married",    "had_child", "bereaved",  "new_job",
        "moved", "mastered", "befriended", "fell_out",  "inherited", "went_hungry"};
    constexpr std::array<std::string_view, 15> bonds{
        "spouse",       "parent",      "child",        "good_company", "shared_interest",
        "quarrel",      "old_friend",  "old_grudge",   "sweetheart",   "foster_parent",
        "foster_child", "shared_roof", "married_life", "long_quarrel", "lost_love"};
    for (size_t index = 0; index < milestones.size(); ++index) {
        rules.milestones[index] = index_of(milestones[index], keys_of(rules.memories), "memory");
    }
    for (size_t index = 0; index < bonds.size(); ++index) {
        rules.bonds[index] = index_of(bonds[index], keys_of(rules.reasons), "reason");
    }
    for (const Bond bond : {Bond::shared_roof, Bond::married_life}) {
        rules.reasons[rules.row(bond)].is_impersonal = true;
    }
}

} // namespace

uint32_t CharacterRules::stage_at(float years) const {
    uint32_t stage = 0;
    while (stage + 1 < ages.size() && ages[stage + 1].from_years <= years) {
        ++stage;
    }
    return stage;
}

void read_character_rules(const TownReader& town, Rules& rules) {
    CharacterRules& own = rules.character;
    read_traits(town, trait_table, rules, own.traits);
    read_traits(town, interest_table, rules, own.interests);
    read_ages(town, rules);
    town.entries(ability_table, own.abilities, max_abilities,
                 [&](TableReader& keys, AbilityRule& ability) {
                     read_influence(keys, rules, ability.influence);
                 });
    town.entries(skill_table, own.skills, max_rule_entries,
                 [&](TableReader& keys, SkillRule& skill) { read_skill(keys, rules, skill); });
    town.entries(memory_table, own.memories, max_memory_kinds,
                 [&](TableReader& keys, MemoryRule& memory) { read_memory(keys, rules, memory); });
    town.entries(
        reason_table, own.reasons, max_rule_entries,
        [&](TableReader& keys, ReasonRule& reason) { read_reason(keys, own.reasons, reason); });
    town.entries(
        faction_table, own.factions, max_rule_entries,
        [&](TableReader& keys, FactionRule& faction) { read_faction(keys, rules, faction); });
    if (!town.is_reading()) {
        return;
    }
    try {
        find_own_entries(own);
    } catch (const InputError& error) {
        refuse(town.documents().back().file,
               ": an entry that life relies on has been removed: ", std::string_view(error.what()));
    }
}

} // namespace thorp
