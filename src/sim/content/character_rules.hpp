// What makes one person unlike another, and what they can come to think of each other.
#pragma once

#include "sim/content/document.hpp"

#include <algorithm>
#include <array>

namespace thorp {

// So that a set of each is one word.
constexpr uint32_t max_traits = 32;
constexpr uint32_t max_interests = 32;
constexpr uint32_t max_memory_kinds = 64;
constexpr uint32_t max_abilities = 6;
constexpr uint32_t max_age_stages = 16;
constexpr float oldest_years = 10000;
/// One reason counts for this much at most, for or against.
constexpr float strongest_reason = 100;

/// The ways in which people differ by degree. Each is a factor, usually 1.
enum class Leaning : uint8_t {
    talk,
    gossip,
    temper,
    grudge,
    charm,
    senses,
    pace,
    learning,
    thrift
};

constexpr std::array<std::string_view, 9> leaning_names{
    "talk", "gossip", "temper", "grudge", "charm", "senses", "pace", "learning", "thrift"};

/// What a trait, an age, an interest, an ability or a memory does to whoever has it.
struct Influence {
    Vector<std::pair<uint32_t, float>> appeal; ///< (activity, what is added to its score)
    static constexpr std::array<float, leaning_names.size()> no_factors{1, 1, 1, 1, 1, 1, 1, 1, 1};
    std::array<float, leaning_names.size()> factors = no_factors;

    /// `degree` is from -1 to 1.
    [[nodiscard]] float factor(Leaning leaning, float degree = 1) const {
        return std::max(0.0F, 1 + (factors[static_cast<size_t>(leaning)] - 1) * degree);
    }
};

/// A trait or an interest.
struct TraitRule {
    String key;
    float chance = 0;
    uint32_t opposites = 0; ///< A set.
    Influence influence;
};

struct AgeRule {
    String key;
    float from_years = 0;
    bool works = true;
    float early_to_bed_hours = 0;
    float girth = 1;
    bool goes_out = true;
    bool understands = true; ///< If not, they learn of no incident and form no opinion.
    Influence influence;
};

/// Its influence holds in full for the ablest, and in reverse for the least able.
struct AbilityRule {
    String key;
    Influence influence;
};

struct SkillRule {
    String key;
    uint32_t ability = no_index;
    float hours = 4000; ///< Of practice, to be half way to perfect.
};

/// A kind of entry in someone's history.
struct MemoryRule {
    String key;
    String text;      ///< "{}" stands for its subject.
    float weight = 1; ///< The lightest is forgotten first.
    float days = 0;   ///< For which its influence lasts.
    float chance = 0; ///< Of being in a generated person's past.
    float from_years = 0;
    Vector<String> subjects;
    Influence influence;
    uint32_t effects = no_index; ///< A row of the rules' effects.
};

/// The memories that life itself gives. The built-in rules have one of each.
enum class Milestone : uint8_t {
    born,
    arrived,
    married,
    had_child,
    bereaved,
    new_job,
    moved,
    mastered,
    befriended,
    fell_out,
    inherited,
    went_hungry
};

/// Why someone thinks well or ill of another. A tie is a reason that does not fade.
struct ReasonRule {
    String key;
    float amount = 0;
    float most = strongest_reason; ///< That repeating it can come to.
    float halvings_per_hour = 0;
    bool is_tie = false;
    bool is_kin = false;
    bool is_impersonal = false; ///< Like kinship, it makes nobody a best friend or a companion.
    bool is_grave = false;      ///< Good turns make up for only a part of it.
    uint32_t returned_as = no_index; ///< The tie that the other has in turn.
};

/// The reasons that life itself gives. The built-in rules have one of each.
enum class Bond : uint8_t {
    spouse,
    parent,
    child,
    good_company,
    shared_interest,
    quarrel,
    old_friend,
    old_grudge,
    sweetheart,
    foster_parent,
    foster_child,
    shared_roof,
    married_life,
    long_quarrel,
    lost_love
};

struct FactionRule {
    String key;
    float share = 0;
    Vector<uint32_t> jobs; ///< Whoever has one of these belongs to it.
};

struct CharacterRules {
    Vector<TraitRule> traits;
    Vector<TraitRule> interests;
    Vector<AgeRule> ages; ///< The youngest first.
    Vector<AbilityRule> abilities;
    Vector<SkillRule> skills;
    Vector<MemoryRule> memories;
    Vector<ReasonRule> reasons;
    Vector<FactionRule> factions;
    std::array<uint32_t, 12> milestones{};
    std::array<uint32_t, 15> bonds{};

    [[nodiscard]] uint32_t row(Milestone milestone) const {
        return milestones[static_cast<size_t>(milestone)];
    }
    [[nodiscard]] uint32_t row(Bond bond) const { return bonds[static_cast<size_t>(bond)]; }
    [[nodiscard]] uint32_t stage_at(float years) const;
};

struct Rules;

/// Its activities and jobs must be complete.
void read_character_rules(const TownReader& town, Rules& rules);

} // namespace thorp
