#include "sim/life/rules/stories.hpp"

namespace thorp {
namespace {

/// For one story, so that a search costs no more in a long life than in a short one.
constexpr uint32_t most_entries_tried = 256;
constexpr size_t most_entries_in_story = 24;
/// Each further story of a kind is worth this share of what it would be alone, over the last.
constexpr float weariness = 0.8F;

using StoryCast = std::array<PersonTag, max_story_roles>;

/// Matches a story's steps from a later one back to the first.
class StorySearch {
public:
    StorySearch(const Chronicle& chronicle, const StoryRule& rule)
        : chronicle_(chronicle), entries_(chronicle.entries()), story_{&rule} {}

    std::optional<Story> from(uint32_t step, uint32_t row) {
        if (!match(step, row, {})) {
            return std::nullopt;
        }
        story_.steps_taken = step + 1;
        return std::move(story_);
    }

private:
    static bool cast_in(StoryCast& cast, uint32_t role, PersonTag tag) {
        if (role == no_index || cast[role] != PersonTag::nobody) {
            return role == no_index || cast[role] == tag;
        }
        const bool is_free = std::ranges::count(cast, tag) == 0; // Nobody is in every empty role.
        cast[role] = tag;
        return is_free && tag != PersonTag::nobody;
    }

    bool match(uint32_t index, uint32_t row, const StoryCast& cast) {
        const StoryStep& step = story_.rule->steps[index];
        const ChronicleEntry& entry = entries_[row];
        if ((step.is_mistaken && !entry.is_mistaken) || (step.is_across && !entry.is_across) ||
            !chronicle_.is_of(entry, step.kinds)) {
            return false;
        }
        for (size_t first = 0; first < (step.is_either_way ? 2U : 1U); ++first) {
            if (StoryCast fuller = cast; cast_in(fuller, step.roles[0], entry.people[first]) &&
                                         cast_in(fuller, step.roles[1], entry.people[1 - first]) &&
                                         match_before(index, row, fuller)) {
                story_.rows.push_back(row);
                return true;
            }
        }
        return false;
    }

    bool match_before(uint32_t index, uint32_t row, const StoryCast& cast) {
        if (index == 0) {
            story_.cast = cast;
            return true;
        }
        const StoryStep& step = story_.rule->steps[index];
        const auto shared = std::ranges::find_if(step.roles, [&](uint32_t role) {
            return role != no_index &&
                   std::ranges::count(story_.rule->steps[index - 1].roles, role) > 0;
        });
        const PersonTag link = cast[*shared];
        for (uint32_t earlier = chronicle_.earlier_of(link, row);
             earlier != no_index && ++tried_ <= most_entries_tried &&
             chronicle_.years_in(entries_[row].time - entries_[earlier].time) <= step.within_years;
             earlier = chronicle_.earlier_of(link, earlier)) {
            if (match(index - 1, earlier, cast)) {
                return true;
            }
        }
        return false;
    }

    const Chronicle& chronicle_;
    std::span<const ChronicleEntry> entries_;
    Story story_;
    uint32_t tried_ = 0;
};

/// Adds what else befell its people meanwhile, and weighs the whole.
void fill_out(const Chronicle& chronicle, Story& story) {
    const std::span<const ChronicleEntry> entries = chronicle.entries();
    const uint32_t first = story.rows.front();
    const uint32_t last = story.rows.back();
    const auto is_among_them = [&](const ChronicleEntry& entry) {
        return std::ranges::all_of(entry.people, [&](PersonTag tag) {
            return tag == PersonTag::nobody || std::ranges::count(story.cast, tag) > 0;
        });
    };
    for (const PersonTag tag : story.rule->also.empty() ? StoryCast() : story.cast) {
        uint32_t row = chronicle.latest_of(tag);
        for (uint32_t tried = 0; row != no_index && row > first && tried < most_entries_tried;
             ++tried) {
            if (row < last && story.rows.size() < most_entries_in_story &&
                is_among_them(entries[row]) && chronicle.is_of(entries[row], story.rule->also)) {
                insert_sorted(story.rows, row);
            }
            row = chronicle.earlier_of(tag, row);
        }
    }
    for (const uint32_t row : story.rule->tells_causes ? story.rows : Vector<uint32_t>()) {
        for (const EntryId cause : entries[row].because) {
            if (const uint32_t earlier = chronicle.row_of(cause); earlier != no_index) {
                insert_sorted(story.rows, earlier);
            }
        }
    }
    for (const uint32_t row : story.rows) {
        story.worth += story.rule->weight * chronicle.weight_of(entries[row]);
    }
}

void sort_by_worth(std::span<Story> stories) {
    std::ranges::sort(stories, {}, [](const Story& story) {
        return std::tuple(!story.is_complete(), -story.worth, story.rows.back(), story.rule);
    });
}

} // namespace

std::optional<Story> story_ending_at(const Chronicle& chronicle, const StoryRule& rule,
                                     uint32_t row) {
    for (uint32_t step = count_of(rule.steps) - 1; step > 0; --step) {
        if (std::optional<Story> story = StorySearch(chronicle, rule).from(step, row)) {
            return story;
        }
    }
    return std::nullopt;
}

Vector<Story> find_stories(const Chronicle& chronicle, std::span<const StoryRule> rules) {
    Vector<Story> stories;
    for (const StoryRule& rule : rules) {
        Vector<Story> found;
        for (uint32_t row = 0; row < chronicle.entries().size(); ++row) {
            if (std::optional<Story> story = story_ending_at(chronicle, rule, row)) {
                found.push_back(std::move(*story));
            }
        }
        // Those that have got furthest have first claim to their entries.
        std::ranges::sort(found, {}, [](const Story& story) {
            return std::pair(~story.steps_taken, story.rows.back());
        });
        Vector<uint8_t> is_told(chronicle.entries().size());
        const size_t first = stories.size();
        for (Story& story : found) {
            if (std::ranges::none_of(story.rows, [&](uint32_t row) { return is_told[row] != 0; })) {
                fill_out(chronicle, story);
                std::ranges::for_each(story.rows, [&](uint32_t row) { is_told[row] = 1; });
                stories.push_back(std::move(story));
            }
        }
        sort_by_worth(std::span(stories).subspan(first));
        float share = 1;
        for (Story& story : std::span(stories).subspan(first)) {
            story.worth *= std::exchange(share, std::max(1e-6F, share * weariness));
        }
    }
    sort_by_worth(stories);
    return stories;
}

} // namespace thorp
