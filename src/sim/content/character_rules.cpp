#include "sim/content/character_rules.hpp"

#include "sim/content/labels.hpp"
#include "sim/content/rules.hpp"

namespace thorp {

namespace {

constexpr uint32_t max_memory_subjects = 256;

void read_influence(const Node& node, const Rules& rules, Influence& influence) {
    read_amounts(node, "appeal", rules.activities, {-100, 100}, influence.appeal);
    if (const Node* factors = node.find("times")) {
        factors->allow_only(leaning_names);
        influence.factors.fill(1);
        for (size_t leaning = 0; leaning < leaning_names.size(); ++leaning) {
            factors->read(leaning_names[leaning], influence.factors[leaning], {0, 10});
        }
    }
}

void read_traits(std::span<const Node> documents, std::string_view name, const Rules& rules,
                 Vector<TraitRule>& traits) {
    static_assert(max_traits == max_interests);
    read_entries(documents, name, traits, max_traits, [&](const Node& node, TraitRule& trait) {
        node.allow_only({"key", "chance", "opposite", "appeal", "times"});
        node.read("chance", trait.chance, {0, 1});
        read_influence(node, rules, trait.influence);
        if (const Node* opposite = node.find("opposite")) {
            const uint32_t other = look_up(*opposite, traits, name);
            trait.opposites |= 1U << other;
            traits[other].opposites |= 1U << row_of(traits, trait.key);
        }
    });
}

void read_ages(std::span<const Node> documents, Rules& rules) {
    Vector<AgeRule>& ages = rules.character.ages;
    read_entries(documents, "age", ages, max_age_stages, [&](const Node& node, AgeRule& age) {
        node.allow_only({"key", "from", "works", "goes_out", "understands", "appeal", "times"});
        node.read("understands", age.understands);
        node.read("goes_out", age.goes_out);
        node.read("from", age.from_years, {0, oldest_years});
        node.read("works", age.works);
        read_influence(node, rules, age.influence);
    });
    std::sort(ages.begin(), ages.end(), [](const AgeRule& a, const AgeRule& b) {
        return std::tie(a.from_years, a.key) < std::tie(b.from_years, b.key);
    });
}

void read_skill(const Node& node, Rules& rules, SkillRule& skill) {
    node.allow_only({"key", "from", "ability", "hours"});
    read_row(node, "ability", rules.character.abilities, "ability", skill.ability);
    node.read("hours", skill.hours, {1, 1e6F});
    for (const Node& activity : node.items("from")) {
        rules.activities[look_up(activity, rules.activities, "activity")].skill =
            row_of(rules.character.skills, skill.key);
    }
}

void read_memory(const Node& node, const Rules& rules, MemoryRule& memory) {
    node.allow_only(
        {"key", "text", "weight", "days", "chance", "from", "subjects", "appeal", "times"});
    if (memory.text.empty() || node.find("text") != nullptr) {
        memory.text = node.need("text").as_key();
    }
    node.read("weight", memory.weight, {0, 100});
    node.read("days", memory.days, {0, 1e6F});
    node.read("chance", memory.chance, {0, 1});
    node.read("from", memory.from_years, {0, oldest_years});
    if (node.find("subjects") != nullptr) {
        memory.subjects = read_keys(node, "subjects", max_memory_subjects);
    }
    read_influence(node, rules, memory.influence);
}

void read_reason(const Node& node, Vector<ReasonRule>& reasons, ReasonRule& reason) {
    node.allow_only({"key", "amount", "most", "half_life", "tie", "kin", "returned_as", "grave"});
    node.read("grave", reason.is_grave);
    node.read("amount", reason.amount, {-strongest_reason, strongest_reason});
    node.read("most", reason.most, {0, strongest_reason});
    node.read("tie", reason.is_tie);
    node.read("kin", reason.is_kin);
    read_row(node, "returned_as", reasons, "reason", reason.returned_as);
    reason.is_tie = reason.is_tie || reason.is_kin || reason.returned_as != no_index;
    if (const Node* days = node.find("half_life")) {
        reason.halvings_per_hour = 1 / (days->as_float({0.01F, 1e6F}) * hours_per_day);
    }
    if (reason.is_tie && reason.halvings_per_hour > 0) {
        node.fail("'", reason.key,
                  "' is a tie, which does not fade, so it can have no 'half_life'");
    }
}

void read_faction(const Node& node, const Rules& rules, FactionRule& faction) {
    node.allow_only({"key", "share", "jobs"});
    node.read("share", faction.share, share_range);
    faction.jobs.resize(node.find("jobs") != nullptr ? 0 : faction.jobs.size());
    for (const Node& job : node.items("jobs")) {
        faction.jobs.push_back(look_up(job, rules.jobs, "job"));
    }
}

void find_own_entries(CharacterRules& rules) {
    constexpr std::array<std::string_view, 12> milestones{
        "born",  "arrived",  "married",    "had_child", "bereaved",  "new_job",
        "moved", "mastered", "befriended", "fell_out",  "inherited", "went_hungry"};
    constexpr std::array<std::string_view, 11> bonds{
        "spouse",     "parent",     "child",      "good_company",  "shared_interest", "quarrel",
        "old_friend", "old_grudge", "sweetheart", "foster_parent", "foster_child"};
    for (size_t index = 0; index < milestones.size(); ++index) {
        rules.milestones[index] = index_of(milestones[index], keys_of(rules.memories), "memory");
    }
    for (size_t index = 0; index < bonds.size(); ++index) {
        rules.bonds[index] = index_of(bonds[index], keys_of(rules.reasons), "reason");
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

void read_character_rules(std::span<const Node> documents, Rules& rules) {
    CharacterRules& own = rules.character;
    read_traits(documents, "trait", rules, own.traits);
    read_traits(documents, "interest", rules, own.interests);
    read_ages(documents, rules);
    read_entries(documents, "ability", own.abilities, max_abilities,
                 [&](const Node& node, AbilityRule& ability) {
                     node.allow_only({"key", "appeal", "times"});
                     read_influence(node, rules, ability.influence);
                 });
    read_entries(documents, "skill", own.skills, max_rule_entries,
                 [&](const Node& node, SkillRule& skill) { read_skill(node, rules, skill); });
    read_entries(documents, "memory", own.memories, max_memory_kinds,
                 [&](const Node& node, MemoryRule& memory) { read_memory(node, rules, memory); });
    read_entries(
        documents, "reason", own.reasons, max_rule_entries,
        [&](const Node& node, ReasonRule& reason) { read_reason(node, own.reasons, reason); });
    read_entries(
        documents, "faction", own.factions, max_rule_entries,
        [&](const Node& node, FactionRule& faction) { read_faction(node, rules, faction); });
    try {
        find_own_entries(own);
    } catch (const InputError& error) {
        refuse(documents.back().file,
               ": an entry that life relies on has been removed: ", std::string_view(error.what()));
    }
}

} // namespace thorp
