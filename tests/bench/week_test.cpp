// Each expected figure is worked by hand from a diary of a day or three.
#include "lives_week.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace bench {
namespace {

double or_nan(app::Statistic statistic) { return statistic.value_or(NAN); }

/// One day of a mother, her child of 3 and her child of 12.
Week family_day() {
    return {{{30,
              {1, 2},
              {{0, 7, "sleep", "hut"},
               {7, 8, "travel", "market"},
               {8, 12, "shop", "market"},
               {12, 13, "travel", "hut"},
               {13, 18, "keep_house", "hut"},
               {18, 19, "eat", "hut"},
               {19, 21, "rest", "hut"},
               {21, 22, "eat", "hut"},
               {22, 24, "sleep", "hut"}}},
             {3,
              {0, 2},
              {{0, 18.5, "play", "hut"}, {18.5, 20, "eat", "hut"}, {20, 24, "sleep", "hut"}}},
             {12, {0, 1}, {{0, 9, "sleep", "hut"}, {9, 24, "play", "green"}}}},
            1};
}

TEST(Week, MinutesAndTripsAreThoseOfAdults) {
    const Week week = family_day();
    EXPECT_DOUBLE_EQ(or_nan(week.minutes_a_day({"sleep"})), 9 * 60);
    EXPECT_DOUBLE_EQ(or_nan(week.minutes_a_day({"shop", "eat", "play"})), 6 * 60);
    EXPECT_DOUBLE_EQ(or_nan(week.trips_a_day()), 2);
    EXPECT_FALSE(Week().trips_a_day());
}

TEST(Week, TheWayHomeIsOutOfDoors) {
    // Of three times 8 hours, the mother is out for 4 and the elder child for 8.
    EXPECT_DOUBLE_EQ(or_nan(family_day().share_out_of_doors({"hut"}, 9, 17)), 0.5);
}

TEST(Week, AMealIsSharedOnlyIfAHousemateEatsToo) {
    EXPECT_DOUBLE_EQ(or_nan(family_day().share_of_meals_shared({"eat"}, 17, 22)), 0.5);
    EXPECT_DOUBLE_EQ(or_nan(family_day().share_of_meals_shared({"eat"}, 17, 20)), 1);
}

TEST(Week, TwoCarersAtOnceCountOnceAndOneOnTheWayNotAtAll) {
    // The little one is alone from 9 to 13, and without the mother from 7.
    EXPECT_DOUBLE_EQ(or_nan(family_day().share_of_time_minded(5, 10)), 20.0 / 24);
    EXPECT_DOUBLE_EQ(or_nan(family_day().share_of_time_minded(5, 15)), 18.0 / 24);
}

TEST(Week, HabitsAndRepeatsAreEachPersonsOwn) {
    const Week week{{{30,
                      {},
                      {{0, 1, "shop", "east"},
                       {1, 2, "travel", "west"},
                       {2, 3, "shop", "west"},
                       {3, 4, "rest", "hut"},
                       {4, 5, "shop", "east"}}},
                     {30, {}, {{0, 5, "shop", "west"}}}},
                    1};
    EXPECT_DOUBLE_EQ(or_nan(week.share_at_usual_place("shop", 3)), 2.0 / 3);
    EXPECT_DOUBLE_EQ(or_nan(week.share_at_usual_place("shop", 1)), 3.0 / 4);
    EXPECT_DOUBLE_EQ(or_nan(week.share_repeated({"shop"})), 1.0 / 4);
}

TEST(Week, WorkPastMidnightBelongsToTheNextDay) {
    // Three days from 06:00. The first weekday has 6 + 2 hours, the second 3, and the third 4.
    const Week week{{{30,
                      {},
                      {{6, 18, "rest", ""},
                       {18, 27, "work", ""},
                       {27, 68, "rest", ""},
                       {68, 74, "work", ""},
                       {74, 78, "rest", ""}}}},
                    3};
    EXPECT_DOUBLE_EQ(or_nan(week.lightest_day_over_usual({"work"})), 3.0 / 6);
    EXPECT_FALSE(family_day().lightest_day_over_usual({"shop"})); // It has no other day.
}

} // namespace
} // namespace bench
