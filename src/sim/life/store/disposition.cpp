#include "sim/life/store/disposition.hpp"

namespace thorp {
namespace {

/// Calls `visit(influence, degree)` for all that shapes someone. The degree is from -1 to 1.
template <class Visit>
void for_influences(const Rules& all, const Character& character, const Visit& visit) {
    const CharacterRules& rules = all.character;
    for_members(character.statuses,
                [&](uint32_t row) { visit(all.statuses[row].influence, 1.0F); });
    visit(rules.ages[character.age_stage].influence, 1.0F);
    for_members(character.traits, [&](uint32_t row) { visit(rules.traits[row].influence, 1.0F); });
    for_members(character.interests,
                [&](uint32_t row) { visit(rules.interests[row].influence, 1.0F); });
    for_members(character.moods, [&](uint32_t row) { visit(rules.memories[row].influence, 1.0F); });
    for (uint32_t row = 0; row < rules.abilities.size(); ++row) {
        visit(rules.abilities[row].influence, 2 * character.ability(row) - 1);
    }
}

} // namespace

Leanings fold_disposition(const Rules& rules, const Character& character,
                          std::span<Appeal> appeals) {
    constexpr float most_factor = UINT16_MAX / Leanings::steps_per_unit;
    const auto& lane_of = rules.lanes.lane_of;
    std::array<float, max_activities> sums;
    std::fill_n(sums.begin(), appeals.size(), 0.0F);
    std::array<float, leaning_names.size()> factors = Influence::no_factors;
    for_influences(rules, character, [&](const Influence& influence, float degree) {
        for (const auto& [activity, appeal] : influence.appeal) {
            sums[lane_of[activity]] += appeal * degree;
        }
        for (size_t index = 0; index < factors.size(); ++index) {
            if (influence.factors[index] != 1) {
                factors[index] = std::min(
                    most_factor,
                    factors[index] * influence.factor(static_cast<Leaning>(index), degree));
            }
        }
    });
    const float taste = rules.tuning.society.like_appeal;
    for_members(character.likes, [&](uint32_t activity) { sums[lane_of[activity]] += taste; });
    for_members(character.dislikes, [&](uint32_t activity) { sums[lane_of[activity]] -= taste; });
    for (size_t lane = 0; lane < appeals.size(); ++lane) {
        const float steps =
            std::clamp<float>(sums[lane] * appeal_steps_per_point, -INT16_MAX, INT16_MAX);
        appeals[lane] = static_cast<Appeal>(steps + std::copysign(0.5F, steps));
    }
    Leanings leanings;
    for (size_t index = 0; index < factors.size(); ++index) {
        leanings.steps[index] = static_cast<uint16_t>(factors[index] * Leanings::steps_per_unit);
    }
    return leanings;
}

uint64_t moods_from(const CharacterRules& rules, std::span<const Memory> memories, int64_t today) {
    uint64_t moods = 0;
    for (const Memory& memory : memories) {
        moods |= static_cast<uint64_t>(static_cast<float>(today - memory.day()) <
                                       rules.memories[memory.kind()].days)
                 << memory.kind();
    }
    return moods;
}

void add_memory(const CharacterRules& rules, Memories memories, Memory memory) {
    const auto rank = [&](const Memory& entry) {
        return std::tuple(entry.is_kept(), rules.memories[entry.kind()].weight, entry.stamp,
                          entry.subject);
    };
    Memory* same = std::find_if(memories.begin(), memories.end(), [&](const Memory& entry) {
        return entry.kind() == memory.kind() && entry.subject == memory.subject &&
               (memory.is_kept() || !entry.is_kept());
    });
    const auto lived = std::count_if(memories.begin(), memories.end(),
                                     [](const Memory& entry) { return !entry.is_kept(); });
    if (same != memories.end()) {
        *same = memory;
    } else if (memories.size() < max_memories &&
               (memory.is_kept() || std::cmp_less(lived, usual_memories))) {
        memories.push_back(memory);
    } else if (Memory& lightest = *std::min_element(
                   memories.begin(), memories.end(),
                   [&](const Memory& a, const Memory& b) { return rank(a) < rank(b); });
               memory.is_kept() || rank(lightest) < rank(memory)) {
        lightest = memory;
    }
}

} // namespace thorp
