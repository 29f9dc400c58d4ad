#include "sim/life/rules/score_bounds.hpp"

namespace thorp {

namespace {

/// Each slice is taken to be this much longer at both ends, so that rounding cannot matter.
constexpr float slice_margin_hours = 0.01F;

float skill_bound_of(const Rules& rules, const ActivityRule& rule) {
    return rule.skill != no_index ? rules.tuning.society.skill_appeal : 0;
}

} // namespace

ScoreBounds::ScoreBounds(const Rules& rules)
    : rules_(rules), width_(padded_activity_count(rules)), best_(slice_count * width_, no_chance),
      open_(best_), arrival_(best_), any_(width_, no_chance) {
    for (uint32_t slice = 0; slice < slice_count; ++slice) {
        for (uint32_t activity = 0; activity < rules.activities.size(); ++activity) {
            const ActivityRule& rule = rules.activities[activity];
            const bool is_fallback = activity == rules.fallback_activity; // It is never closed.
            any_[activity] = bound_of(activity, {}, slice);
            arrival_[slice * width_ + activity] =
                hours_until(rule.best, slice) == 0
                    ? any_[activity]
                    : rule.off_hours_appeal + skill_bound_of(rules, rule);
            if (rule.site != Site::work || is_fallback) {
                best_[slice * width_ + activity] =
                    bound_of(activity, rule.site == Site::work ? Hours{} : rule.best, slice);
                open_[slice * width_ + activity] =
                    any_[activity] - (is_fallback ? 0 : cost_of_waiting(rule.open, slice));
            }
        }
        for (const JobRule& job : rules.jobs) {
            const bool keeps_shift = rules.activities[job.activity].site == Site::work &&
                                     job.activity != rules.fallback_activity;
            shifts_.push_back(bound_of(job.activity, {}, slice) -
                              (keeps_shift ? cost_of_waiting(job.shift, slice) : 0));
        }
    }
}

float ScoreBounds::cost_of_waiting(const Hours& hours, uint32_t slice) const {
    return rules_.tuning.choice.travel_cost_per_hour * hours_until(hours, slice);
}

float ScoreBounds::hours_until(const Hours& hours, uint32_t slice) {
    constexpr float slice_hours = 1.0F / slices_per_hour;
    const float left = hours.left_at(static_cast<float>(slice) * slice_hours - slice_margin_hours);
    const float until_next =
        hours_per_day - hours.length + left - slice_hours - 2 * slice_margin_hours;
    return left > 0 ? 0 : std::max(0.0F, until_next);
}

float ScoreBounds::bound_of(uint32_t activity, const Hours& best, uint32_t slice) const {
    const ActivityRule& rule = rules_.activities[activity];
    return skill_bound_of(rules_, rule) +
           std::max(rule.off_hours_appeal, rule.appeal - cost_of_waiting(best, slice));
}

} // namespace thorp
