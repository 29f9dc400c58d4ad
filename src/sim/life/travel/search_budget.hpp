#pragma once

#include "sim/content/content.hpp"
#include "sim/life/store/people.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// The steps of search that life may take on each grid line. One search is never split, so the last
/// may overspend; the following lines pay that back.
class SearchBudget {
public:
    SearchBudget(const Content& content, const Clock& clock, const People& people)
        : content_(content), clock_(clock), people_(people) {}

    [[nodiscard]] int64_t allowance() const {
        const BudgetTuning& budget = content_.rules.tuning.budget;
        return static_cast<int64_t>(budget.search_steps +
                                    budget.search_steps_per_person *
                                        static_cast<float>(people_.alive_count()));
    }
    /// Zero or less once this grid line's are spent.
    [[nodiscard]] int64_t steps_left() const { return allowance() - spent_now(); }
    void charge(uint32_t steps) {
        spent_ = spent_now() + steps;
        spent_at_ = clock_.life_now();
        total_ += steps;
    }
    /// Since the world was made or loaded.
    [[nodiscard]] uint64_t total() const { return total_; }

    void describe_state(Archive& archive) {
        archive.field("search_spent", spent_, {0, latest_time});
        archive.field("search_time", spent_at_, {0, clock_.life_now()});
    }

private:
    [[nodiscard]] int64_t spent_now() const {
        const int64_t each = allowance();
        return std::max<int64_t>(
            0, spent_ -
                   each * std::min((clock_.life_now() - spent_at_) / life_step, spent_ / each + 1));
    }

    const Content& content_;
    const Clock& clock_;
    const People& people_;
    int64_t spent_ = 0;
    Time spent_at_ = 0;
    uint64_t total_ = 0;
};

} // namespace thorp
