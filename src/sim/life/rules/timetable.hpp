#pragma once

#include "sim/life/store/circumstances.hpp"
#include "sim/things/places.hpp"

namespace thorp {

/// What the clock, the calendar and the weather allow one person: when things are open, when they
/// work, and when their household eats. Hours count from today's midnight, and so may pass 24.
class Timetable {
public:
    struct Work {
        uint32_t activity = no_index;
        uint32_t place = no_index;
    };

    /// One of the best hours of an activity that a household does together.
    struct Meal {
        float hour = far_away;
        uint32_t place = no_index;
        float appeal = 0; ///< It cuts short only what has less.
    };

    Timetable(const Content& content, const Places& places, const Circumstances& circumstances,
              const Person& person, Time time);

    [[nodiscard]] float hour() const { return hour_; }
    /// What their job asks of them today.
    [[nodiscard]] Work work() const { return work_; }
    [[nodiscard]] bool holds_at(const When& when, float hour) const {
        return when.is_always() || when.holds(date_at(hour), variables_);
    }

    // Each of these gives zero or less outside its hours.
    [[nodiscard]] float shift_left(float hour) const;
    [[nodiscard]] float best_hours_left(const ActivityRule& rule, float hour) const;
    /// `place` may be `no_index`.
    [[nodiscard]] float open_hours_left(uint32_t activity, uint32_t place, float hour) const;
    [[nodiscard]] float hours_left_at(uint32_t place, float hour) const {
        const Opening* opening = places_.opening_of(place);
        return opening != nullptr ? hours_left(*opening, hour) : far_away;
    }

    /// Until their next shift begins, if they are to work it; otherwise `far_away`.
    [[nodiscard]] float hours_to_shift() const;
    /// How much earlier than usual they go to bed, for their age or for the dark.
    [[nodiscard]] float early_night_hours() const;

    /// The first that has yet to begin.
    [[nodiscard]] Meal next_meal() const;
    /// Of the one that is under way, or else of the next.
    [[nodiscard]] uint32_t place_for(const ActivityRule& shared) const;

    /// How much later than usual they keep house, because of their job.
    [[nodiscard]] float home_hours() const { return job_ != nullptr ? job_->sleep_shift_hours : 0; }

private:
    [[nodiscard]] Date date_at(float hour) const;
    [[nodiscard]] float hours_left(const Opening& opening, float hour) const;
    [[nodiscard]] float daylight_left(float hour) const;
    [[nodiscard]] float household_hours() const;
    [[nodiscard]] uint32_t place_at(const ActivityRule& shared, float hour) const;
    [[nodiscard]] float start_of_shift(float hour, float left) const;

    const Rules& rules_;
    const Calendar& calendar_;
    const Places& places_;
    std::span<const float> variables_;
    const Person& person_;
    const JobRule* job_;
    int64_t day_;
    Date today_;
    float hour_;
    Work work_;
};

} // namespace thorp
