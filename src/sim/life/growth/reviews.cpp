#include "sim/life/growth/reviews.hpp"

namespace thorp {

void Reviews::review_the_due(std::span<const uint32_t> choosing) {
    const auto today = static_cast<uint32_t>(clock_.today());
    const auto is_due = [&](uint32_t slot) {
        return people_[slot].character.reviewed_day != today && people_[slot].alive &&
               !people_[slot].is_held();
    };
    due_.clear();
    std::copy_if(choosing.begin(), choosing.end(), std::back_inserter(due_), is_due);
    for (const uint32_t slot : choosing) {
        if (const Person& person = people_[slot]; person.heard_decrees != circumstances_.decrees &&
                                                  person.character.reviewed_day == today &&
                                                  person.alive && !person.is_held()) {
            heed(slot, false);
        }
    }
    if (due_.empty()) {
        return;
    }
    reflect();
    for (size_t index = 0; index < due_.size(); ++index) {
        opinions_.announce(due_[index], new_favourites_[index]);
    }
    for (const uint32_t slot : due_) {
        if (is_due(slot)) { // What befalls one may befall another.
            heed(slot, true);
            growth_.review(slot);
            people_[slot].character.reviewed_day = today;
        }
    }
}

/// They take in how they are ruled, and come by the statuses that go with their lot.
void Reviews::heed(uint32_t slot, bool is_new_day) {
    people_[slot].heard_decrees = circumstances_.decrees;
    offices_.judge(slot);
    courses_.review(slot, is_new_day);
}

/// The part of a review that changes nobody else, and so is done side by side.
void Reviews::reflect() {
    constexpr size_t reflections_per_job = 32;
    new_favourites_.resize(due_.size());
    jobs_.for_slices(due_.size(), reflections_per_job, [&](size_t first, size_t count) {
        prefetcher_.for_reviewing(std::span(due_).subspan(first, count), [&](size_t index) {
            const uint32_t slot = due_[first + index];
            people_.update_moods(slot);
            new_favourites_[first + index] = opinions_.reflect(slot);
            news_.review(slot);
        });
    });
}

} // namespace thorp
