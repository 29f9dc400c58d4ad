// Each expected figure is worked by hand, in the comment beside it.
#include "common/census.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace thorp::testing {
namespace {

double or_nan(app::Statistic statistic) { return statistic.value_or(NAN); }

double gini_among(std::vector<double> means) {
    return or_nan(app::gini_of(app::lorenz_curve(std::move(means))));
}

app::Web web_among(size_t count, const std::vector<app::Web::Tie>& ties) { return {count, ties}; }

/// Each line gives only what differs from a woman of 30 who came at 20, and is here.
app::Census census_from(std::string_view lines) {
    app::CensusParser parser;
    for (const app::Json& given : app::Json::parse(lines)) {
        app::Json line = app::Json::parse(R"({"name": "", "sex": "female", "state": "here",
            "born_day": 0, "age": 30, "age_on_arrival": 20, "means": 0, "friends": [], "rivals": []})");
        line.update(given);
        parser.add(line);
    }
    return parser.finish();
}

TEST(Statistics, NothingIsMeasuredOfNobody) {
    EXPECT_FALSE(app::mean_of({}));
    EXPECT_FALSE(app::quantile_of({}, 0.5));
    EXPECT_FALSE(app::ratio_of(1, 0));
    EXPECT_FALSE(app::gini_of(app::lorenz_curve({})));
    EXPECT_FALSE(app::gini_of(app::lorenz_curve({0, -2})));
    EXPECT_FALSE(web_among(2, {{0, 1}}).clustering());
    EXPECT_FALSE(app::survival_of({}, 1, 10));
    EXPECT_FALSE(census_from("[]").mean_household());
}

TEST(Statistics, AQuantileLiesBetweenTheTwoNearest) {
    const std::vector<double> values{40, 10, 30, 20};
    EXPECT_DOUBLE_EQ(or_nan(app::mean_of(values)), 25);
    EXPECT_DOUBLE_EQ(or_nan(app::quantile_of(values, 0)), 10);
    EXPECT_DOUBLE_EQ(or_nan(app::quantile_of(values, 0.5)), 25);
    EXPECT_DOUBLE_EQ(or_nan(app::quantile_of(values, 0.9)), 37); // 2.7 of the 3 steps.
    EXPECT_DOUBLE_EQ(or_nan(app::quantile_of(values, 1)), 40);
    EXPECT_DOUBLE_EQ(or_nan(app::quantile_of({7}, 0.5)), 7);
}

TEST(Statistics, TheGiniRunsFromEqualSharesToOneWithAll) {
    EXPECT_EQ(app::lorenz_curve({3, -5, 1}), (std::vector<double>{0, 0, 0.25, 1}));
    EXPECT_NEAR(gini_among({5, 5, 5}), 0, 1e-12);
    EXPECT_NEAR(gini_among({0, 0, 8, 0}), 0.75, 1e-12);
    // The 16 ordered pairs differ by 20 in all. Their mean, 1.25, over twice the mean of 2.5.
    EXPECT_NEAR(gini_among({4, 1, 3, 2}), 0.25, 1e-12);
}

TEST(Statistics, ClusteringIsAveragedOverThoseWithTwoFriends) {
    // A triangle, with a tail from its corner 2, and a loner.
    const app::Web web = web_among(5, {{0, 1}, {1, 0}, {1, 2}, {2, 0}, {3, 2}, {4, 4}});
    EXPECT_EQ(web.tie_counts(), (std::vector<double>{2, 2, 3, 1, 0}));
    EXPECT_DOUBLE_EQ(or_nan(web.clustering()), (1 + 1 + 1.0 / 3) / 3);
    EXPECT_DOUBLE_EQ(or_nan(web_among(4, {{0, 1}, {0, 2}, {0, 3}}).clustering()), 0);
}

TEST(Statistics, SurvivalComesFromDeathsForEachYearLived) {
    const std::vector<app::LifeSpan> lives{
        {0, 25, true}, {20, 45, false}, {25, 35, true}, {35, 38, false}, {0, 19, true}};
    // The twenties have 1 death in 5 + 10 + 5 years, and the thirties 1 in 10 + 5 + 3.
    EXPECT_DOUBLE_EQ(or_nan(app::survival_of(lives, 20, 30)), std::exp(-10.0 / 20));
    EXPECT_NEAR(or_nan(app::survival_of(lives, 20, 40)), std::exp(-10.0 / 20 - 10.0 / 18), 1e-12);
    EXPECT_DOUBLE_EQ(or_nan(app::survival_of(lives, 1, 10)), 1);
    EXPECT_FALSE(app::survival_of(lives, 20, 60)); // Nobody was seen at 50.
}

TEST(Statistics, TiesHomesAndMeansAreOfThoseWhoAreHere) {
    const app::Census census = census_from(R"([
        {"key": "a", "home": "hut", "means": 3, "friends": ["b", "a-player", "gone"], "rivals": ["c"]},
        {"key": "b", "home": "hut", "means": 9, "age": 17, "rivals": ["c"]},
        {"key": "c", "home": "hall", "means": 1},
        {"key": "d"},
        {"key": "gone", "state": "left", "home": "hall", "married_at": 24},
        {"key": "b", "state": "dead"}])");
    EXPECT_EQ(census.here_count, 4U);
    EXPECT_EQ(census.friends.tie_counts(), (std::vector<double>{1, 1, 0, 0}));
    EXPECT_EQ(census.rivals.of(2), (std::vector<uint32_t>{0, 1}));
    EXPECT_DOUBLE_EQ(or_nan(census.mean_household()), 1.5);
    EXPECT_EQ(census.adults_means(), (std::vector<double>{3, 1, 0}));
    EXPECT_DOUBLE_EQ(or_nan(census.share_of_adults_with_rival()), 1.0 / 3);
    EXPECT_EQ(census.ages_at_first_marriage(), std::vector<double>{24});
}

TEST(Statistics, BirthsAreSpacedForEachMother) {
    const app::Census census = census_from(R"([
        {"key": "third", "mother": "a", "age_on_arrival": 0, "born_day": 1500},
        {"key": "twin", "mother": "a", "age_on_arrival": 0, "born_day": 1500},
        {"key": "first", "mother": "a", "age_on_arrival": 0, "born_day": 100},
        {"key": "came with her", "mother": "a", "age_on_arrival": 2, "born_day": -730},
        {"key": "only", "mother": "b", "age_on_arrival": 0, "born_day": 2000},
        {"key": "a"}, {"key": "b"},
        {"key": "second", "mother": "a", "age_on_arrival": 0, "born_day": 900, "state": "dead"}])");
    EXPECT_EQ(census.days_between_births(), (std::vector<double>{800, 600}));
}

TEST(Statistics, TheWidowedAreKnownByTheSpousesOfTheDead) {
    const app::Census census = census_from(R"([
        {"key": "alone"}, {"key": "wed again", "spouse": "new"}, {"key": "new", "spouse": "wed again"},
        {"key": "twice widowed"},
        {"key": "1", "state": "dead", "spouse": "alone"},
        {"key": "2", "state": "dead", "spouse": "wed again"},
        {"key": "3", "state": "dead", "spouse": "twice widowed"},
        {"key": "4", "state": "dead", "spouse": "twice widowed"},
        {"key": "5", "state": "left", "spouse": "6"}, {"key": "6", "state": "left"}])");
    EXPECT_DOUBLE_EQ(or_nan(census.share_of_widowed_remarried()), 2.0 / 3);
}

} // namespace
} // namespace thorp::testing
