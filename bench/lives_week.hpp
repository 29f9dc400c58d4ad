// What a week of diaries says about how people spend their days.
#pragma once

#include "common/statistics.hpp"

#include <set>
#include <string>

namespace bench {

using Keys = std::set<std::string>;

/// Times are in hours since a midnight, with 24 to a day whatever the town's own clock.
struct Episode {
    double start = 0;
    double end = 0;
    std::string activity;
    std::string place; ///< For a trip, where it leads. Empty if it is at none.

    [[nodiscard]] bool is_trip() const { return activity == "travel"; }
    [[nodiscard]] double hours_within(double from, double to) const;
};

struct Diarist {
    double age = 0;
    std::vector<size_t> housemates; ///< The others of their household.
    std::vector<Episode> episodes;  ///< In order, with no gaps.

    /// The ages that surveys of the use of time call adult.
    [[nodiscard]] bool is_of_working_age() const { return age >= 20 && age < 65; }
};

/// Unless they say otherwise, its figures are for those of working age.
struct Week {
    std::vector<Diarist> people;
    size_t day_count = 7;

    [[nodiscard]] app::Statistic minutes_a_day(const Keys& activities) const;
    [[nodiscard]] app::Statistic trips_a_day() const;
    /// Those that anyone did.
    [[nodiscard]] Keys activities() const;
    /// How long each stay at one of these lasted.
    [[nodiscard]] std::vector<double> minutes_of_stays(const Keys& activities) const;

    /// Of everyone's time between two hours of each day.
    [[nodiscard]] app::Statistic share_out_of_doors(const Keys& indoor_places, double from_hour,
                                                    double to_hour) const;
    /// Of the meals that begin between two hours, those at which a housemate eats too. People who
    /// live alone are left out.
    [[nodiscard]] app::Statistic share_of_meals_shared(const Keys& meals, double from_hour,
                                                       double to_hour) const;
    /// Of the time of children under one age, that spent with a housemate of at least another:
    /// both at one place, or both on the way to it.
    [[nodiscard]] app::Statistic share_of_time_minded(double child_age, double carer_age) const;
    /// Of visits for this activity, those to the place where that person most often does it. Those
    /// who go too seldom to have a habit are left out.
    [[nodiscard]] app::Statistic share_at_usual_place(const std::string& activity,
                                                      size_t fewest_visits) const;
    /// Of these errands, those that follow the same errand with only a walk between.
    [[nodiscard]] app::Statistic share_repeated(const Keys& errands) const;
    /// The time spent on these on the weekday with the least, over the median of the other days.
    [[nodiscard]] app::Statistic lightest_day_over_usual(const Keys& activities) const;
};

} // namespace bench
