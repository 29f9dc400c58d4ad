#include "sim/life/rules/timetable.hpp"

#include "base/random.hpp"

namespace thorp {
namespace {

/// Added to the start of some hours, so that rounding cannot put midnight in the day before.
constexpr float moment_hours = 0.001F;
/// A meal is eaten at work only if they have been there this long, and are to stay as long again.
constexpr float least_work_round_a_meal_hours = 1;

/// Until `hours` next begin, given how much is left of them.
float hours_to_start(const Hours& hours, float left) { return hours_per_day - hours.length + left; }

} // namespace

Timetable::Timetable(const Content& content, const Places& places,
                     const Circumstances& circumstances, const Person& person, Time time)
    : rules_(content.rules), calendar_(content.calendar), places_(places),
      variables_(circumstances.variables), person_(person),
      job_(person.job != no_index ? &rules_.jobs[person.job] : nullptr),
      day_(calendar_.day_at(time)), today_(calendar_.date_of(day_)),
      hour_(calendar_.hours_in(time - calendar_.time_of(day_, 0))) {
    const StatusSets& statuses = rules_.status_sets;
    if (job_ == nullptr ||
        (person.character.statuses & (statuses.idle | statuses.confining)) != 0) {
        return;
    }
    work_ = {job_->activity, person.workplace};
    if (!job_->when.is_always()) {
        const float left = job_->shift.left_at(hour_ - person.clock_offset_hours);
        const float start = left > 0 ? start_of_shift(hour_, left)
                                     : hour_ + hours_to_start(job_->shift, left) -
                                           person.clock_offset_hours + moment_hours;
        if (!holds_at(job_->when, start)) {
            work_ = person.home != no_index && job_->otherwise != no_index
                        ? Work{job_->otherwise, person.home}
                        : Work();
        }
    }
}

Date Timetable::date_at(float hour) const {
    const auto days_ahead = static_cast<int64_t>(std::floor(std::min(hour, 1e6F) / hours_per_day));
    return days_ahead == 0 ? today_ : calendar_.date_of(std::max<int64_t>(0, day_ + days_ahead));
}

float Timetable::hours_left(const Opening& opening, float hour) const {
    const float left = opening.hours.left_at(hour);
    if (left <= 0 || opening.when.is_always()) {
        return left;
    }
    if (!opening.hours.is_all_day()) {
        return holds_at(opening.when, hour + left - opening.hours.length + moment_hours) ? left : 0;
    }
    if (!holds_at(opening.when, hour)) {
        return 0;
    }
    const float midnight = hours_per_day * (std::floor(hour / hours_per_day) + 1);
    return midnight - hour + (holds_at(opening.when, midnight + moment_hours) ? hours_per_day : 0);
}

float Timetable::daylight_left(float hour) const {
    const float length = calendar_.seasons[date_at(hour).season].daylight * hours_per_day;
    return Hours{(hours_per_day - length) / 2, length}.left_at(hour);
}

/// By the town's clock, so that it falls on the day that the job's files mean.
float Timetable::start_of_shift(float hour, float left) const {
    return job_->shift.is_all_day()
               ? hour
               : hour - person_.clock_offset_hours + left - job_->shift.length + moment_hours;
}

float Timetable::shift_left(float hour) const {
    if (work_.activity == no_index) {
        return 0;
    }
    const float left = job_->shift.left_at(hour - person_.clock_offset_hours);
    if (left <= 0) {
        return left;
    }
    if (job_->rests && person_.cast == no_index &&
        (calendar_.rest_days >> date_at(start_of_shift(hour, left)).weekday & 1U) != 0) {
        return 0;
    }
    const bool is_at_workplace = work_.place == person_.workplace;
    return job_->needs_daylight && is_at_workplace ? std::min(left, daylight_left(hour)) : left;
}

float Timetable::hours_to_shift() const {
    if (work_.activity == no_index || job_->shift.is_all_day()) {
        return far_away;
    }
    const float wait =
        hours_to_start(job_->shift, job_->shift.left_at(hour_ - person_.clock_offset_hours));
    return shift_left(hour_ + wait + moment_hours) > 0 ? wait : far_away;
}

float Timetable::early_night_hours() const {
    const float long_night_hours =
        std::max(0.0F, 0.5F - calendar_.seasons[today_.season].daylight) * hours_per_day;
    return std::max(rules_.character.ages[person_.character.age_stage].early_to_bed_hours,
                    rules_.tuning.choice.long_nights * long_night_hours);
}

/// Early and late households, as there are early and late people.
float Timetable::household_hours() const {
    const float spread_hours = rules_.tuning.choice.clock_spread_hours / 2;
    return Random(person_.home, Purpose::habit).between(-spread_hours, spread_hours) + home_hours();
}

float Timetable::best_hours_left(const ActivityRule& rule, float hour) const {
    if (rule.site == Site::work && job_ != nullptr) {
        return shift_left(hour);
    }
    const float own_hours =
        person_.clock_offset_hours + (rule.site == Site::home ? home_hours() : 0);
    float left = rule.best.left_at(hour - (rule.is_shared ? household_hours() : own_hours));
    if (left <= 0 && rule.is_asleep && rule.site == Site::home) {
        const float early = early_night_hours();
        const float later = rule.best.left_at(hour - own_hours + early);
        left = later > 0 ? later + early : left;
    }
    return left;
}

float Timetable::open_hours_left(uint32_t activity, uint32_t place, float hour) const {
    const ActivityRule& rule = rules_.activities[activity];
    if (rule.site == Site::work && activity != rules_.fallback_activity &&
        (activity != work_.activity || place != work_.place)) {
        return 0;
    }
    float left = hours_left(rule.open, hour);
    if (rule.needs_daylight) {
        left = std::min(left, daylight_left(hour));
    }
    const bool is_guest_or_worker =
        rule.site == Site::place || rule.site == Site::work || rule.site == Site::parents_work;
    return place != no_index && is_guest_or_worker && left > 0
               ? std::min(left, hours_left_at(place, hour))
               : left;
}

uint32_t Timetable::place_at(const ActivityRule& shared, float hour) const {
    const bool is_at_work = shared.may_be_at_work &&
                            shift_left(hour) > least_work_round_a_meal_hours &&
                            shift_left(hour - least_work_round_a_meal_hours) > 0 &&
                            hours_left_at(work_.place, hour) > 0;
    return is_at_work ? work_.place : person_.home;
}

Timetable::Meal Timetable::next_meal() const {
    if (person_.home == no_index || rules_.shared_activities == 0) {
        return {};
    }
    const float own_hour = hour_ - household_hours();
    std::pair<float, const ActivityRule*> first{far_away, nullptr};
    for_members(rules_.shared_activities, [&](uint32_t activity) {
        for (const Hours& spell : rules_.activities[activity].best.all()) {
            if (const float wait = hours_to_start(spell, spell.left_at(own_hour));
                wait < first.first) {
                first = {wait, &rules_.activities[activity]};
            }
        }
    });
    const float hour = hour_ + first.first;
    return first.second != nullptr ? Meal{hour, place_at(*first.second, hour), first.second->appeal}
                                   : Meal();
}

uint32_t Timetable::place_for(const ActivityRule& shared) const {
    if (!shared.may_be_at_work || work_.activity == no_index) {
        return person_.home;
    }
    const float own_hour = hour_ - household_hours();
    float wait = far_away;
    for (const Hours& spell : shared.best.all()) {
        const float left = spell.left_at(own_hour);
        wait = std::min(wait, left > 0 ? left - spell.length : hours_to_start(spell, left));
    }
    // Long before it, they have yet to go to work, or will be home in between.
    return place_at(shared, wait < least_work_round_a_meal_hours ? hour_ + wait : hour_);
}

} // namespace thorp
