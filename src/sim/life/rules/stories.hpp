// Finding stories in the chronicle.
#pragma once

#include "sim/life/store/chronicle.hpp"

namespace thorp {

struct Story {
    const StoryRule* rule = nullptr;
    std::array<PersonTag, max_story_roles> cast{};
    uint32_t steps_taken = 0;
    Vector<uint32_t> rows{}; ///< Of the chronicle, in order.
    float worth = 0;

    [[nodiscard]] bool is_complete() const { return steps_taken == rule->steps.size(); }
};

/// The longest beginning of a story that ends with this entry, if that has two steps or more.
[[nodiscard]] std::optional<Story> story_ending_at(const Chronicle& chronicle,
                                                   const StoryRule& rule, uint32_t row);

/// The best first, but with the kinds taking turns. No entry is a step in two of one kind.
[[nodiscard]] Vector<Story> find_stories(const Chronicle& chronicle,
                                         std::span<const StoryRule> rules);

} // namespace thorp
