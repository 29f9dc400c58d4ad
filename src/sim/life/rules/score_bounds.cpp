#include "sim/life/rules/score_bounds.hpp"

namespace thorp {

ScoreBounds::ScoreBounds(const Rules& rules)
    : width_(rules.lanes.width), out_(slice_count * width_, no_chance), home_(out_), open_(out_),
      best_(width_, no_chance), friends_(3 * width_) {
    for (uint32_t activity = 0; activity < rules.activities.size(); ++activity) {
        if (rules.activities[activity].site != Site::work || activity == rules.fallback_activity) {
            add(rules, activity);
        }
    }
}

void ScoreBounds::add(const Rules& rules, uint32_t activity) {
    const ActivityRule& rule = rules.activities[activity];
    const size_t lane = rules.lanes.lane_of[activity];
    const bool is_fallback =
        activity == rules.fallback_activity; // It is done anywhere, at any hour.
    const float bonus = (rule.skill != no_index ? rules.tuning.society.skill_appeal : 0) +
                        std::max(0.0F, rule.extra_appeal);
    const float cost_per_hour = rules.tuning.choice.travel_cost_per_hour;
    best_[lane] = bonus + std::max(rule.appeal, rule.off_hours_appeal);
    for (uint32_t slice = 0; slice < slice_count; ++slice) {
        const size_t cell = slice * width_ + lane;
        float wait = is_fallback && rule.site != Site::here ? 0 : hours_per_day;
        for (const Hours& spell : rule.best.all()) {
            wait = std::min(wait, hours_until(spell, slice));
        }
        if (rule.site == Site::home && !is_fallback) {
            home_[cell] = wait == 0 ? best_[lane] : bonus + rule.off_hours_appeal;
        } else {
            out_[cell] =
                bonus + std::max(rule.off_hours_appeal, rule.appeal - cost_per_hour * wait);
        }
        open_[cell] =
            best_[lane] - (is_fallback ? 0 : cost_per_hour * hours_until(rule.open.hours, slice));
    }
    const float ties =
        rule.talk_chance > 0 && rule.site != Site::home ? rules.tuning.society.friend_appeal : 0;
    const float unless_in = rule.site == Site::friends_home && !is_fallback ? no_chance : 0;
    friends_[static_cast<size_t>(Friend::nowhere) * width_ + lane] = unless_in;
    friends_[static_cast<size_t>(Friend::out) * width_ + lane] = unless_in + ties;
    friends_[static_cast<size_t>(Friend::at_home) * width_ + lane] = ties;
}

float ScoreBounds::hours_until(const Hours& hours, uint32_t slice) {
    constexpr float slice_hours = 1.0F / slices_per_hour;
    // Each slice is taken to be this much longer at both ends, so that rounding cannot matter.
    constexpr float margin_hours = 0.01F;
    const float left = hours.left_at(static_cast<float>(slice) * slice_hours - margin_hours);
    return left > 0 ? 0
                    : std::max(0.0F, hours_per_day - hours.length + left - slice_hours -
                                         2 * margin_hours);
}

} // namespace thorp
