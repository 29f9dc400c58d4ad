#include "sim/content/occasions.hpp"

#include "base/sorted.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace thorp {

namespace {

using Rivals = Vector<const When*>;

/// Covering a condition with others is as hard as satisfiability, so the search has a limit.
constexpr int64_t most_search_steps = 1 << 18;

const When::Test* test_on(const When& when, uint32_t variable) {
    const auto found =
        std::find_if(when.tests.begin(), when.tests.end(),
                     [&](const When::Test& test) { return test.variable == variable; });
    return found != when.tests.end() ? &*found : nullptr;
}

bool lets_pass(const When& when, uint32_t variable, float value) {
    const When::Test* test = test_on(when, variable);
    return test == nullptr || test->passes(value);
}

class OccasionSearch {
public:
    OccasionSearch(const When& when, std::span<const When* const> rivals, const Calendar& calendar,
                   const VariableRules& variables)
        : when_(when), rivals_(rivals), calendar_(calendar), variables_(variables) {}

    bool run() {
        const auto can_pass = [&](const When::Test& test) {
            return !values_to_try(test.variable, {}).empty();
        };
        if (!std::all_of(when_.tests.begin(), when_.tests.end(), can_pass)) {
            return false;
        }
        // Of this many days in a row, one of each weekday is no rival's date. The rest of the
        // season is like those.
        const uint32_t week = count_of(calendar_.weekdays);
        size_t telling_days = week;
        for (const When* rival : rivals_) {
            telling_days += week * rival->days_of_year.size();
        }
        uint32_t first = 0;
        for (uint32_t season = 0; season < calendar_.seasons.size(); ++season) {
            const uint32_t end = first + calendar_.seasons[season].days;
            Vector<uint32_t> days = when_.days_of_year;
            if (days.empty()) {
                days.resize(std::min<size_t>(end - first, telling_days));
                std::iota(days.begin(), days.end(), first);
            }
            if (std::any_of(days.begin(), days.end(), [&](uint32_t day) {
                    return day >= first && day < end && wins_on(season, day);
                })) {
                return true;
            }
            first = end;
        }
        return false;
    }

private:
    /// Tries each weekday that this day of the year ever falls on.
    bool wins_on(uint32_t season, uint32_t day_of_year) {
        const uint32_t week = count_of(calendar_.weekdays);
        const uint32_t drift = std::gcd(week, calendar_.days_per_year);
        const uint32_t days_until =
            day_of_year + calendar_.days_per_year - calendar_.first_day_of_year;
        for (uint32_t weekday = (calendar_.first_weekday + days_until) % drift; weekday < week;
             weekday += drift) {
            const Date date{.season = season, .day_of_year = day_of_year, .weekday = weekday};
            if (!when_.allows(date)) {
                continue;
            }
            Rivals rivals;
            std::copy_if(rivals_.begin(), rivals_.end(), std::back_inserter(rivals),
                         [&](const When* rival) { return rival->allows(date); });
            if (wins_against(std::move(rivals))) {
                return true;
            }
        }
        return false;
    }

    /// Gives one variable after another a value, in the order of their rows.
    bool wins_against(Rivals all) {
        Vector<std::pair<uint32_t, Rivals>> open; // (the first row without a value, who still hold)
        open.emplace_back(0, std::move(all));
        while (!open.empty()) {
            const auto [first_unset, rivals] = std::move(open.back());
            open.pop_back();
            steps_ += count_of(rivals);
            if (rivals.empty() || steps_ > most_search_steps) {
                return true;
            }
            const uint32_t variable = next_variable(rivals, first_unset);
            for (const float value :
                 variable != no_index ? values_to_try(variable, rivals) : Vector<float>()) {
                Rivals& left = open.emplace_back(variable + 1, rivals).second;
                std::erase_if(
                    left, [&](const When* rival) { return !lets_pass(*rival, variable, value); });
                steps_ += count_of(rivals);
                if (steps_ > most_search_steps) {
                    return true;
                }
            }
        }
        return false;
    }

    /// `no_index` if a rival tests nothing further, and so is sure to hold.
    static uint32_t next_variable(const Rivals& rivals, uint32_t first_unset) {
        uint32_t next = no_index;
        for (const When* rival : rivals) {
            uint32_t own = no_index;
            for (const When::Test& test : rival->tests) {
                own = test.variable >= first_unset ? std::min(own, test.variable) : own;
            }
            if (own == no_index) {
                return no_index;
            }
            next = std::min(next, own);
        }
        return next;
    }

    /// The lowest of each stretch of values that `when_` allows and the rivals treat alike.
    [[nodiscard]] Vector<float> values_to_try(uint32_t variable, Rivals testers) const {
        const Range<float> allowed = variables_.entries[variable].range;
        Vector<float> values{allowed.low};
        testers.push_back(&when_);
        for (const When* tester : testers) {
            if (const When::Test* test = test_on(*tester, variable)) {
                for (const Range<float> range : test->any_of) {
                    values.insert(values.end(), {range.low, std::nextafter(range.high, far_away)});
                }
            }
        }
        std::erase_if(values, [&](float value) {
            return value < allowed.low || value > allowed.high ||
                   !lets_pass(when_, variable, value);
        });
        sort_and_thin(values);
        return values;
    }

    const When& when_;
    std::span<const When* const> rivals_;
    const Calendar& calendar_;
    const VariableRules& variables_;
    int64_t steps_ = 0;
};

} // namespace

bool has_occasion(const When& when, std::span<const When* const> rivals, const Calendar& calendar,
                  const VariableRules& variables) {
    return OccasionSearch(when, rivals, calendar, variables).run();
}

} // namespace thorp
