#include "sim/life/store/alarms.hpp"

#include "base/sorted.hpp"

namespace thorp {
namespace {

/// However long the day is, nobody's walk is lengthened by more than this.
constexpr Time longest_coarse_step = 4000;
/// A large town fills its batches on a finer grid, which spreads its work over more ticks: 25,000
/// people may have the longest step, and 100,000 have a second.
constexpr Time coarse_step_times_people = 100000000;

} // namespace

Alarms::Alarms(const Content& content, const Clock& clock, PagedTable<Person>& people)
    : content_(content), clock_(clock), people_(people) {
    fit_coarse_grid();
}

void Alarms::fit_coarse_grid() {
    const float hours = content_.rules.tuning.budget.unwatched_step_minutes / minutes_per_hour;
    const Time step = std::min({content_.calendar.span_of(hours), longest_coarse_step,
                                coarse_step_times_people / (Time{1} + people_.size())});
    coarse_step_ =
        static_cast<uint64_t>(std::max((step + life_step / 2) / life_step * life_step, life_step));
}

void Alarms::remind_at(uint32_t slot, Time time) {
    if (Person& person = people_[slot]; person.duties->remind_at != time) {
        person.duties.edit().remind_at = time;
        if (time != never) {
            reminders_.add(slot, time);
        }
    }
}

void Alarms::take_due(Vector<uint32_t>& due) {
    due.clear();
    by_clock_.take_until(clock_.life_now(), due);
    by_calendar_.take_until(clock_.calendar_now(), due);
    sort_and_thin_rows(due, people_.size(), sorting_);
    size_t kept = 0;
    visit_with_hints(
        due.size(),
        [&](size_t index) {
            const uint32_t slot = due[index];
            Person& person = people_[slot];
            const Time time = std::exchange(person.wake_at, never);
            const bool by_calendar = std::exchange(person.wakes_by_calendar, false);
            if (time <= (by_calendar ? clock_.calendar_now() : clock_.life_now())) {
                due[kept++] = slot;
            } else {
                set(slot, time, by_calendar);
            }
        },
        [&](size_t index) { prefetch(&people_[due[index]]); });
    due.resize(kept);
    rung_ += kept;
}

void Alarms::take_reminded(Vector<uint32_t>& due) {
    due.clear();
    reminders_.take_until(clock_.life_now(), due);
    sort_and_thin_rows(due, people_.size(), sorting_);
    std::erase_if(due, [&](uint32_t slot) {
        const Time time = people_[slot].duties->remind_at;
        remind_at(slot, never);
        remind_at(slot, time > clock_.life_now() ? time : never);
        return time > clock_.life_now();
    });
    rung_ += due.size();
}

void Alarms::take_stirred(Vector<uint32_t>& due) {
    due.clear();
    stirrings_.take_until(clock_.calendar_now(), due);
    sort_and_thin_rows(due, people_.size(), sorting_);
    std::erase_if(due, [&](uint32_t slot) {
        const Time time = std::exchange(people_[slot].stirs_at, never);
        stir_at(slot, time > clock_.calendar_now() ? time : never);
        return time > clock_.calendar_now();
    });
}

void Alarms::reset_caches() {
    by_clock_ = reminders_ = TimerWheel(clock_.life_now());
    by_calendar_ = stirrings_ = TimerWheel(clock_.calendar_now());
    for (uint32_t slot = 0; slot < people_.size(); ++slot) {
        const Person& person = people_[slot];
        const auto can_ring = [&](Time time, Time earliest) {
            return time == never || (time >= earliest && time % life_step == 0);
        };
        require(can_ring(person.wake_at, person.wakes_by_calendar ? 0 : clock_.life_now()) &&
                    can_ring(person.duties->remind_at, clock_.life_now()),
                "the alarm of '", person.key, "' is out of place");
        if (person.wake_at != never) {
            (person.wakes_by_calendar ? by_calendar_ : by_clock_).add(slot, person.wake_at);
        }
        if (person.stirs_at != never) {
            stirrings_.add(slot, person.stirs_at);
        }
        if (person.duties->remind_at != never) {
            reminders_.add(slot, person.duties->remind_at);
        }
    }
}

} // namespace thorp
