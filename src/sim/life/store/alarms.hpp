#pragma once

#include "sim/life/store/person.hpp"
#include "sim/life/store/timer_wheel.hpp"
#include "sim/protocol/clock.hpp"

namespace thorp {

/// Wakes people. Each has one alarm, which keeps either simulation time or the calendar, and a
/// reminder. The times lie in their records; the wheels are caches.
class Alarms {
public:
    Alarms(const Content& content, const Clock& clock, PagedTable<Person>& people);

    /// Each replaces the alarm or the reminder; `never` cancels it.
    void wake_at(uint32_t slot, Time time) { set(slot, time, false); }
    void wake_by_calendar_at(uint32_t slot, Time time) { set(slot, time, time != never); }
    void remind_at(uint32_t slot, Time time);
    /// A third, on the calendar, for what happens in the middle of a stay.
    void stir_at(uint32_t slot, Time time) {
        if (std::exchange(people_[slot].stirs_at, time) != time && time != never) {
            stirrings_.add(slot, time);
        }
    }

    /// Those who are unwatched wake on a coarser grid, so that a step has a batch to work on. This
    /// is the nearest line of it after `now`.
    [[nodiscard]] Time on_coarse_grid(Time time, Time now) const {
        const auto line_at_or_before = [&](Time before) {
            return before - static_cast<Time>(static_cast<uint64_t>(before) % coarse_step_);
        };
        return line_at_or_before(std::max(time + static_cast<Time>(coarse_step_ / 2),
                                          now + static_cast<Time>(coarse_step_)));
    }

    /// Likewise for someone who is abstract, and otherwise the first line of life's own at or after
    /// `time`.
    [[nodiscard]] Time on_grid_for(const Person& person, Time time, Time now) const {
        return person.detail == Detail::abstract ? on_coarse_grid(time, now)
                                                 : round_up(time, life_step);
    }

    /// Those who wake now, in order of slot. Their alarms are spent.
    void take_due(Vector<uint32_t>& due);
    /// Likewise.
    void take_reminded(Vector<uint32_t>& due);
    /// Likewise.
    void take_stirred(Vector<uint32_t>& due);
    /// A grid line before which nothing rings.
    [[nodiscard]] Time quiet_until() const {
        return std::min({by_clock_.quiet_until(), reminders_.quiet_until(),
                         clock_.when_calendar_reaches(
                             std::min(by_calendar_.quiet_until(), stirrings_.quiet_until()))});
    }
    /// Since the world was made or loaded.
    [[nodiscard]] uint64_t rung() const { return rung_; }

    /// Call this when the table of people has grown.
    void fit_coarse_grid();
    void reset_caches();

private:
    void set(uint32_t slot, Time time, bool by_calendar) {
        Person& person = people_[slot];
        if (time != never && (time != person.wake_at || by_calendar != person.wakes_by_calendar)) {
            (by_calendar ? by_calendar_ : by_clock_).add(slot, time);
        }
        person.wake_at = time;
        person.wakes_by_calendar = by_calendar;
    }

    const Content& content_;
    const Clock& clock_;
    PagedTable<Person>& people_;
    uint64_t coarse_step_ = life_step;
    TimerWheel by_clock_;
    TimerWheel by_calendar_;
    TimerWheel reminders_;
    TimerWheel stirrings_;
    Vector<uint32_t> sorting_;
    uint64_t rung_ = 0;
};

} // namespace thorp
