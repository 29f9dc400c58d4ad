#pragma once

#include "sim/life/store/disposition.hpp"

namespace thorp {

/// The most that the hour lets each activity add to a score. Someone may arrive when the hour suits
/// it better, but only by a walk that takes that long and costs as much. Most activities can be
/// ruled out by this, without looking for a place to do them.
///
/// Its rows are whole blocks of activities, in which work has no chance.
class ScoreBounds {
public:
    /// Less than any score.
    static constexpr float no_chance = -1e20F;

    explicit ScoreBounds(const Rules& rules);

    /// By activity, going by its best hours. `hour` is on the person's own clock.
    [[nodiscard]] const float* by_best_hours(float hour) const {
        return &best_[slice_at(hour) * width_];
    }
    /// By activity, going by when it is open.
    [[nodiscard]] const float* by_open_hours(float hour) const {
        return &open_[slice_at(hour) * width_];
    }
    /// By activity, for someone who arrives at this hour of their own clock, before the walk is
    /// paid for.
    [[nodiscard]] const float* on_arrival(float hour) const {
        return &arrival_[slice_at(std::min(hour, 1e6F)) * width_];
    }
    /// Likewise, whenever they arrive.
    [[nodiscard]] const float* at_any_hour() const { return any_.data(); }
    /// For the activity of someone's job, which keeps the job's hours.
    [[nodiscard]] float at_work(uint32_t job, float hour) const {
        return shifts_[slice_at(hour) * rules_.jobs.size() + job];
    }

private:
    static constexpr uint32_t slices_per_hour = 4;
    static constexpr auto slice_count = static_cast<uint32_t>(hours_per_day) * slices_per_hour;

    /// `hour` may be up to a day early or late.
    static size_t slice_at(float hour) {
        return static_cast<uint32_t>(
                   static_cast<int32_t>((hour + 2 * hours_per_day) * slices_per_hour)) %
               slice_count;
    }
    /// The least time from this slice of the day until `hours`.
    [[nodiscard]] static float hours_until(const Hours& hours, uint32_t slice);
    /// The least that it costs to arrive within `hours`, setting off in this slice of the day.
    [[nodiscard]] float cost_of_waiting(const Hours& hours, uint32_t slice) const;
    [[nodiscard]] float bound_of(uint32_t activity, const Hours& best, uint32_t slice) const;

    const Rules& rules_;
    size_t width_;
    Vector<float> best_;
    Vector<float> open_;
    Vector<float> arrival_;
    Vector<float> any_;
    Vector<float> shifts_;
};

} // namespace thorp
