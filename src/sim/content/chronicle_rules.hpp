// What the town's chronicle keeps, and which chains in it are stories.
#pragma once

#include "sim/content/document.hpp"

namespace thorp {

constexpr uint32_t max_chronicle_entries = 1U << 20U;
constexpr uint32_t max_story_steps = 16;
constexpr uint32_t max_story_roles = 8;

/// For whatever has this key: a turn in a life, a kind of incident, a deed, a status or a memory.
struct EntryRule {
    String key;
    String text; ///< Empty for that of the incident or the memory.
    Vector<std::pair<String, String>> texts_by_subject;
    float weight = 1;
    Vector<String> after;       ///< Its cause is the latest of these kinds between the same two,
    Vector<String> after_own;   ///< or else of which its first person was one,
    Vector<String> after_other; ///< or its second.
    float within_years = 5;
};

struct StoryStep {
    Vector<String> kinds;
    std::array<uint32_t, 2> roles{no_index, no_index}; ///< Of the entry's two people.
    bool is_either_way = false;
    bool is_mistaken = false;
    bool is_across = false;
    float within_years = 10; ///< Of the step before.
};

struct StoryRule {
    String key;
    String title;
    Vector<String> roles;
    Vector<StoryStep> steps;
    Vector<String> also;
    bool tells_causes = false;
    float weight = 1;
    String defined_at;
    bool is_built_in = false; ///< As its steps last were given.
};

struct ChronicleRules {
    uint32_t most_entries = 0;
    Vector<EntryRule> entries;
    Vector<StoryRule> stories;
};

void read_chronicle_rules(const TownReader& town, ChronicleRules& rules);

} // namespace thorp
