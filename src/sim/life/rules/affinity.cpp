#include "sim/life/rules/affinity.hpp"

#include "base/random.hpp"

namespace thorp {
namespace {

// What affinity is made of. The largest part is chemistry, which is fixed for each pair.
constexpr float chemistry_share = 0.6F;
constexpr float per_shared_interest = 0.25F;
constexpr float per_shared_trait = 0.1F;
constexpr float per_opposite_trait = -0.3F;
constexpr float same_faction = 0.1F;
constexpr float other_stage_of_life = -0.25F;

constexpr float usual_household_warmth = 0.85F;
constexpr float warmth_of_siblings = 0.35F;
constexpr float affinity_in_marriage = 0.7F;
constexpr Range<float> luck_of_a_year{-0.7F, 0.4F};

/// Without a processor's own instruction, std::popcount is a call.
constexpr float count_in(uint32_t set) {
    set -= set >> 1U & 0x55555555U;
    set = (set & 0x33333333U) + (set >> 2U & 0x33333333U);
    return static_cast<float>(
        static_cast<int32_t>(((set + (set >> 4U)) & 0x0F0F0F0FU) * 0x01010101U >> 24U));
}

} // namespace

float affinity(const CharacterRules& rules, const Person& first, const Person& second) {
    const Character& one = first.character;
    const Character& other = second.character;
    uint32_t opposites = 0;
    for_members(one.traits, [&](uint32_t row) { opposites |= rules.traits[row].opposites; });
    return Random(first.random_seed ^ second.random_seed, Purpose::friendship)
               .between(-chemistry_share, chemistry_share) +
           per_shared_interest * count_in(one.interests & other.interests) +
           per_shared_trait * count_in(one.traits & other.traits) +
           per_opposite_trait * count_in(opposites & other.traits) +
           (one.faction == other.faction && one.faction != no_row ? same_faction : 0) +
           (one.age_stage != other.age_stage ? other_stage_of_life : 0);
}

float household_warmth(const CharacterRules& rules, const Person& first, const Person& second) {
    const bool are_brood = are_siblings(first.character.descent, second.character.descent);
    return saturate(usual_household_warmth + affinity(rules, first, second) +
                    (are_brood ? warmth_of_siblings : 0));
}

float married_warmth(const Rules& rules, const Person& first, const Person& second, int64_t year) {
    const float luck = Random(first.random_seed ^ second.random_seed, Purpose::marriage,
                              static_cast<uint64_t>(year))
                           .between(luck_of_a_year.low, luck_of_a_year.high);
    const float lot = first.character.contentment - rules.tuning.contentment.usual;
    return std::clamp(affinity_in_marriage * affinity(rules.character, first, second) + luck + lot,
                      -1.0F, 1.0F);
}

} // namespace thorp
