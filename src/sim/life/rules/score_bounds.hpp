#pragma once

#include "sim/content/rules.hpp"

namespace thorp {

/// The most that the hour and a friend let each activity add to a score. Someone may arrive when
/// the hour suits it better, but only by a walk that takes that long and costs as much. Most
/// activities can be ruled out by this, without looking for a place to do them.
///
/// Its rows are by lane, and work has no chance in any of them.
class ScoreBounds {
public:
    /// Less than any score.
    static constexpr float no_chance = -1e20F;

    /// Where the friend is whom someone seeks out today.
    enum class Friend : uint8_t { nowhere, out, at_home };

    explicit ScoreBounds(const Rules& rules);

    /// For what is not done at home, going by its best hours. `hour` is on the person's own clock.
    [[nodiscard]] const float* on_going_out(float hour) const {
        return &out_[slice_at(hour) * width_];
    }
    /// For what is done at home, by someone who gets there at this hour, before the walk is paid
    /// for.
    [[nodiscard]] const float* on_coming_home(float hour) const {
        return &home_[slice_at(std::min(hour, 1e6F)) * width_];
    }
    /// Going by when it is open.
    [[nodiscard]] const float* by_open_hours(float hour) const {
        return &open_[slice_at(hour) * width_];
    }
    /// At any hour, before the walk is paid for.
    [[nodiscard]] const float* at_best() const { return best_.data(); }
    /// This is added to the others.
    [[nodiscard]] const float* with(Friend where) const {
        return &friends_[static_cast<size_t>(where) * width_];
    }

private:
    static constexpr uint32_t slices_per_hour = 4;
    static constexpr auto slice_count = static_cast<uint32_t>(hours_per_day) * slices_per_hour;

    /// `hour` may be up to two days early.
    static size_t slice_at(float hour) {
        return static_cast<uint32_t>(
                   static_cast<int32_t>((hour + 2 * hours_per_day) * slices_per_hour)) %
               slice_count;
    }
    /// The least time from this slice of the day until `hours`.
    [[nodiscard]] static float hours_until(const Hours& hours, uint32_t slice);
    void add(const Rules& rules, uint32_t activity);

    size_t width_;
    Vector<float> out_;
    Vector<float> home_;
    Vector<float> open_;
    Vector<float> best_;
    Vector<float> friends_;
};

} // namespace thorp
