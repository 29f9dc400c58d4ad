#include "lives_week.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace bench {
namespace {

using app::ratio_of;
using app::Statistic;

constexpr double diary_day_hours = 24;
constexpr double minutes_in_hour = 60;

template <class Visit> void for_adults_episodes(const Week& week, const Visit& visit) {
    for (const Diarist& person : week.people) {
        if (person.is_of_working_age()) {
            for (const Episode& episode : person.episodes) {
                visit(person, episode);
            }
        }
    }
}

double adults_days(const Week& week) {
    double hours = 0;
    for_adults_episodes(week, [&](const Diarist& /*person*/, const Episode& episode) {
        hours += episode.end - episode.start;
    });
    return hours / diary_day_hours;
}

/// Calls `visit(day, midnight)` for each day that the episode has a part in.
template <class Visit> void for_days_of(const Episode& episode, const Visit& visit) {
    for (auto day = static_cast<size_t>(episode.start / diary_day_hours);
         static_cast<double>(day) * diary_day_hours < episode.end; ++day) {
        visit(day, static_cast<double>(day) * diary_day_hours);
    }
}

/// The episodes of `other` that overlap this one, at its place, or on the way there if it is a
/// trip.
std::vector<const Episode*> episodes_beside(const Episode& episode, const Diarist& other) {
    std::vector<const Episode*> found;
    auto next =
        std::partition_point(other.episodes.begin(), other.episodes.end(),
                             [&](const Episode& each) { return each.end <= episode.start; });
    for (; next != other.episodes.end() && next->start < episode.end; ++next) {
        if (!episode.place.empty() && next->place == episode.place &&
            next->is_trip() == episode.is_trip()) {
            found.push_back(&*next);
        }
    }
    return found;
}

/// How much of the episode lies within at least one of the others.
double hours_covered(const Episode& episode, std::vector<const Episode*> others) {
    std::sort(others.begin(), others.end(),
              [](const Episode* one, const Episode* other) { return one->start < other->start; });
    double hours = 0;
    double counted_to = episode.start;
    for (const Episode* other : others) {
        hours += other->hours_within(counted_to, episode.end);
        counted_to = std::max(counted_to, other->end);
    }
    return hours;
}

} // namespace

double Episode::hours_within(double from, double to) const {
    return std::max(0.0, std::min(end, to) - std::max(start, from));
}

Statistic Week::minutes_a_day(const Keys& activities) const {
    double minutes = 0;
    for (const double stay : minutes_of_stays(activities)) {
        minutes += stay;
    }
    return ratio_of(minutes, adults_days(*this));
}

Statistic Week::trips_a_day() const {
    return ratio_of(static_cast<double>(minutes_of_stays({"travel"}).size()), adults_days(*this));
}

Keys Week::activities() const {
    Keys keys;
    for_adults_episodes(*this, [&](const Diarist& /*person*/, const Episode& episode) {
        keys.insert(episode.activity);
    });
    return keys;
}

std::vector<double> Week::minutes_of_stays(const Keys& activities) const {
    std::vector<double> minutes;
    for_adults_episodes(*this, [&](const Diarist& /*person*/, const Episode& episode) {
        if (activities.contains(episode.activity)) {
            minutes.push_back((episode.end - episode.start) * minutes_in_hour);
        }
    });
    return minutes;
}

Statistic Week::share_out_of_doors(const Keys& indoor_places, double from_hour,
                                   double to_hour) const {
    double all = 0;
    double outside = 0;
    for (const Diarist& person : people) {
        for (const Episode& episode : person.episodes) {
            const bool is_outside = episode.is_trip() || !indoor_places.contains(episode.place);
            for_days_of(episode, [&](size_t /*day*/, double midnight) {
                const double hours = episode.hours_within(midnight + from_hour, midnight + to_hour);
                all += hours;
                outside += is_outside ? hours : 0;
            });
        }
    }
    return ratio_of(outside, all);
}

Statistic Week::share_of_meals_shared(const Keys& meals, double from_hour, double to_hour) const {
    double all = 0;
    double shared = 0;
    for_adults_episodes(*this, [&](const Diarist& person, const Episode& episode) {
        const double hour = std::fmod(episode.start, diary_day_hours);
        if (!meals.contains(episode.activity) || person.housemates.empty() || hour < from_hour ||
            hour >= to_hour) {
            return;
        }
        bool is_shared = false;
        for (const size_t housemate : person.housemates) {
            for (const Episode* theirs : episodes_beside(episode, people[housemate])) {
                is_shared = is_shared || meals.contains(theirs->activity);
            }
        }
        ++all;
        shared += is_shared ? 1 : 0;
    });
    return ratio_of(shared, all);
}

Statistic Week::share_of_time_minded(double child_age, double carer_age) const {
    double all = 0;
    double minded = 0;
    for (const Diarist& child : people) {
        if (child.age >= child_age) {
            continue;
        }
        for (const Episode& episode : child.episodes) {
            std::vector<const Episode*> company;
            for (const size_t housemate : child.housemates) {
                if (people[housemate].age >= carer_age) {
                    const auto theirs = episodes_beside(episode, people[housemate]);
                    company.insert(company.end(), theirs.begin(), theirs.end());
                }
            }
            all += episode.end - episode.start;
            minded += hours_covered(episode, std::move(company));
        }
    }
    return ratio_of(minded, all);
}

Statistic Week::share_at_usual_place(const std::string& activity, size_t fewest_visits) const {
    size_t all = 0;
    size_t at_usual = 0;
    for (const Diarist& person : people) {
        std::map<std::string, size_t> by_place;
        size_t visits = 0;
        size_t most = 0;
        for (const Episode& episode : person.episodes) {
            if (episode.activity == activity && !episode.place.empty()) {
                ++visits;
                most = std::max(most, ++by_place[episode.place]);
            }
        }
        if (person.is_of_working_age() && visits >= fewest_visits) {
            all += visits;
            at_usual += most;
        }
    }
    return ratio_of(static_cast<double>(at_usual), static_cast<double>(all));
}

Statistic Week::share_repeated(const Keys& errands) const {
    double all = 0;
    double repeated = 0;
    for (const Diarist& person : people) {
        std::string_view before;
        for (const Episode& episode : person.episodes) {
            if (person.is_of_working_age() && errands.contains(episode.activity)) {
                ++all;
                repeated += episode.activity == before ? 1 : 0;
            }
            if (!episode.is_trip()) {
                before = episode.activity;
            }
        }
    }
    return ratio_of(repeated, all);
}

Statistic Week::lightest_day_over_usual(const Keys& activities) const {
    // A week that begins in the morning has the rest of that weekday at its end.
    std::vector<double> hours(day_count);
    for_adults_episodes(*this, [&](const Diarist& /*person*/, const Episode& episode) {
        if (activities.contains(episode.activity)) {
            for_days_of(episode, [&](size_t day, double midnight) {
                hours[day % day_count] +=
                    episode.hours_within(midnight, midnight + diary_day_hours);
            });
        }
    });
    std::sort(hours.begin(), hours.end());
    return ratio_of(hours.front(), app::quantile_of({hours.begin() + 1, hours.end()}, 0.5));
}

} // namespace bench
