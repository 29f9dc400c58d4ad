// thorp's figures for lives, and the real ones that they stand beside. The bands are for Birka.
// They are wide, since the sources come from other times and places, and since Birka's clock runs
// faster than its people walk.
#include "common/words.hpp"
#include "lives.hpp"

#include <cmath>

namespace bench {
namespace {

/// What was seen among real people.
struct RealFigure {
    std::string_view seen;
    std::string_view source;
    std::optional<std::array<double, 2>> band{};
};

constexpr std::string_view time_use_surveys = "Harmonised European Time Use Surveys, 2010";
constexpr std::string_view karnataka = "two villages in Karnataka (Banerjee and others, 2013)";
constexpr std::string_view halley = "Halley's table for Breslau, 1693";

constexpr RealFigure real_sleep{"481-523 by country", time_use_surveys, {{450, 560}}};
constexpr RealFigure real_eating{"81-133 by country", time_use_surveys, {{65, 150}}};
constexpr RealFigure real_work{"374 on average", time_use_surveys, {{300, 540}}};
constexpr RealFigure real_travel{"60-131 by country", time_use_surveys, {{50, 150}}};
constexpr RealFigure real_trips{"2.5", "England's National Travel Survey", {{2.5, 6}}};
constexpr RealFigure real_ties{"7.0 and 8.1", karnataka, {{5, 14}}};
constexpr RealFigure real_clustering{"0.64", karnataka, {{0.35, 0.75}}};
constexpr RealFigure real_household{"4.4-4.8", "English parish listings", {{4, 5.5}}};
constexpr RealFigure real_childhood{"0.66", halley, {{0.55, 0.82}}};
constexpr RealFigure real_adulthood{"0.40", halley, {{0.28, 0.58}}};
constexpr RealFigure real_marriage{"25", "parish registers of northern Sweden", {{21, 29}}};
constexpr RealFigure real_gini{
    "0.44 or more, of income", "Tuscany's census of 1427", {{0.44, 0.75}}};
constexpr RealFigure real_birth_gap{
    "most often 24-36", "three English parishes of the 1600s (McLaren, Medical History, 1979)"};

class FigureList {
public:
    /// For the figures that follow. `suffix` ends their keys.
    void begin_part(std::string title, std::string suffix = "") {
        title_ = std::move(title);
        suffix_ = std::move(suffix);
    }

    void add(const std::string& key, std::string_view measure, app::Statistic value,
             const RealFigure& real = {}) {
        Json figure{
            {"key", key + suffix_}, {"part", title_}, {"measure", measure}, {"thorp", nullptr}};
        if (value) {
            figure["thorp"] = std::round(*value * 1000) / 1000;
        }
        if (!real.source.empty()) {
            figure["seen"] = real.seen;
            figure["source"] = real.source;
        }
        if (real.band) {
            const auto [low, high] = *real.band;
            figure["band"] = {low, high};
            figure["inside"] = value && *value >= low && *value <= high;
        }
        json_.push_back(std::move(figure));
    }

    [[nodiscard]] const Json& json() const { return json_; }

private:
    Json json_ = Json::array();
    std::string title_;
    std::string suffix_;
};

void add_days(FigureList& list, const LivesSeen& seen) {
    constexpr size_t visits_for_habit = 3;
    const Keys meals{"eat", "snack"};
    const Keys errands{"shop", "fetch_water"};
    const Week& week = seen.week;
    list.add("sleep_minutes", "Sleep, minutes a day", week.minutes_a_day({"sleep"}), real_sleep);
    list.add("eating_minutes", "Eating, minutes a day", week.minutes_a_day(meals), real_eating);
    list.add("work_minutes", "Paid work and housework, minutes a day",
             week.minutes_a_day(seen.work), real_work);
    list.add("travel_minutes", "Travel, minutes a day", week.minutes_a_day({"travel"}),
             real_travel);
    list.add("trips", "Trips a day", week.trips_a_day(), real_trips);
    list.add("drinking_minutes", "Drinking, minutes a day", week.minutes_a_day({"drink"}));
    list.add("out_of_doors", "Share of people of any age out of doors, 09:00 to 17:00",
             week.share_out_of_doors(seen.indoor_places, 9, 17));
    list.add("shared_evening_meals", "Share of meals from 17:00 to 22:00 eaten with a housemate",
             week.share_of_meals_shared(meals, 17, 22));
    list.add("children_minded", "Share of under-fives' time with a housemate of 10 or more",
             week.share_of_time_minded(5, 10));
    list.add("usual_tavern", "Share of drinks at one's most visited tavern",
             week.share_at_usual_place("drink", visits_for_habit));
    list.add("usual_well", "Share of water fetched from one's most visited well",
             week.share_at_usual_place("fetch_water", visits_for_habit));
    list.add("repeated_errands", "Share of errands that are the same one twice running",
             week.share_repeated(errands));
    // An errand that is repeated on the spot is one row of a diary, so it shows only in this.
    list.add("long_errand_minutes", "Minutes of an errand, 90th percentile",
             app::quantile_of(week.minutes_of_stays(errands), 0.9));
    list.add("rest_day_work", "Work on the week's lightest day, over a usual day's",
             week.lightest_day_over_usual(seen.work));
}

void add_society(FigureList& list, const app::Census& census) {
    const std::vector<double> ties = census.friends.tie_counts();
    list.add("people", "People", static_cast<double>(census.here_count));
    list.add("ties", "Close ties for each person, kin included", app::mean_of(ties), real_ties);
    list.add("clustering", "Clustering: the share of someone's friends who are each other's",
             census.friends.clustering(), real_clustering);
    list.add("spread_of_ties", "Close ties, 90th percentile over median",
             app::ratio_of(app::quantile_of(ties, 0.9), app::quantile_of(ties, 0.5)));
    list.add("with_rival", "Share of adults with a rival", census.share_of_adults_with_rival());
    list.add("household", "People in a household", census.mean_household(), real_household);
    list.add("gini", "Inequality of adults' means, Gini",
             app::gini_of(app::lorenz_curve(census.adults_means())), real_gini);
}

void add_generations(FigureList& list, const LivesSeen& seen) {
    constexpr double months_in_year = 12;
    constexpr double short_gap_months = 15;
    const app::Census& census = seen.last;
    std::vector<double> months = census.days_between_births();
    double short_gaps = 0;
    for (double& gap : months) {
        gap *= months_in_year / seen.days_in_year;
        short_gaps += gap < short_gap_months ? 1 : 0;
    }
    list.add("survival_1_to_10", "Of those aged 1, the share who reach 10", census.survival(1, 10),
             real_childhood);
    list.add("survival_20_to_60", "Of those aged 20, the share who reach 60",
             census.survival(20, 60), real_adulthood);
    list.add("marriage_age", "Median age at a first marriage",
             app::quantile_of(census.ages_at_first_marriage(), 0.5), real_marriage);
    list.add("birth_gap_months", "Median months between births to one mother",
             app::quantile_of(months, 0.5), real_birth_gap);
    list.add("short_birth_gaps", "Share of those gaps under 15 months",
             app::ratio_of(short_gaps, static_cast<double>(months.size())));
    list.add("widowed_remarried", "Share of the widowed who have married again",
             census.share_of_widowed_remarried());
}

} // namespace

Json figures_of_lives(const LivesSeen& seen) {
    const std::string years = app::counted(seen.years, "year");
    FigureList list;
    list.begin_part("A week of those aged 20 to 64");
    add_days(list, seen);
    list.begin_part("After the first day", "_at_first");
    add_society(list, seen.first);
    list.begin_part("After " + years, "_at_last");
    add_society(list, seen.last);
    list.begin_part("Over " + years);
    add_generations(list, seen);
    return list.json();
}

} // namespace bench
