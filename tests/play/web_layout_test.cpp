#include "command/report/web_layout.hpp"

#include <gtest/gtest.h>

#include <set>

namespace thorp::testing {
namespace {

/// Households of these sizes, numbered in order.
app::Census town_of_households(const std::vector<uint32_t>& sizes,
                               const std::vector<app::Web::Tie>& friendships) {
    app::Census census;
    for (const uint32_t size : sizes) {
        std::vector<uint32_t>& household = census.households.emplace_back();
        while (household.size() < size) {
            household.push_back(static_cast<uint32_t>(census.here_count++));
        }
    }
    census.friends = app::Web(census.here_count, friendships);
    return census;
}

std::set<uint32_t> people_in_web(const app::WebLayout& layout) {
    std::set<uint32_t> people;
    for (const app::WebLayout::Disc& disc : layout.discs) {
        people.insert(disc.members.begin(), disc.members.end());
    }
    return people;
}

TEST(WebOfFriends, NoHouseholdOverlapsAnotherEvenIfAllKnowOnePerson) {
    std::vector<uint32_t> sizes(60);
    std::vector<app::Web::Tie> ties;
    for (uint32_t home = 0; home < sizes.size(); ++home) {
        sizes[home] = 1 + home % 12;
    }
    for (uint32_t person = 1; person < 390; ++person) {
        ties.emplace_back(0, person);
    }
    const app::WebLayout layout = app::lay_out_web(town_of_households(sizes, ties), 1000);
    EXPECT_EQ(people_in_web(layout).size(), 390U);
    for (size_t index = 0; index < layout.discs.size(); ++index) {
        const app::WebLayout::Disc& disc = layout.discs[index];
        for (const app::WebLayout::Disc& other : std::span(layout.discs).first(index)) {
            EXPECT_GT(std::abs(disc.middle - other.middle), disc.radius() + other.radius());
        }
        for (size_t member = 0; member < disc.members.size(); ++member) {
            EXPECT_LT(std::abs(disc.spot_of_member(member) - disc.middle), disc.radius());
        }
    }
}

TEST(WebOfFriends, FriendsLieNearerThanStrangers) {
    constexpr uint32_t count = 24;
    constexpr uint32_t circles = 4;
    std::vector<app::Web::Tie> ties;
    for (uint32_t one = 0; one < count; ++one) {
        for (uint32_t other = one % circles; other < one; other += circles) {
            ties.emplace_back(one, other);
        }
    }
    const app::WebLayout layout =
        app::lay_out_web(town_of_households(std::vector<uint32_t>(count, 1), ties), 1000);
    std::vector<double> friends;
    std::vector<double> strangers;
    for (const app::WebLayout::Disc& one : layout.discs) {
        for (const app::WebLayout::Disc& other : layout.discs) {
            const bool are_friends = one.members[0] % circles == other.members[0] % circles;
            if (&one != &other) {
                (are_friends ? friends : strangers).push_back(std::abs(one.middle - other.middle));
            }
        }
    }
    EXPECT_LT(app::mean_of(friends).value_or(1e9), app::mean_of(strangers).value_or(0) / 2);
}

TEST(WebOfFriends, ALargeTownShowsHouseholdsThatFriendshipsConnect) {
    // The first two households know only each other. The last four form a chain: 2, 5, 4, 3.
    const app::Census census =
        town_of_households({2, 2, 2, 2, 2, 2}, {{0, 2}, {4, 10}, {11, 8}, {9, 6}});
    EXPECT_EQ(people_in_web(app::lay_out_web(census, 6)), (std::set<uint32_t>{4, 5, 10, 11, 8, 9}));
    EXPECT_EQ(people_in_web(app::lay_out_web(census, 12)).size(), 12U);
    EXPECT_EQ(people_in_web(app::lay_out_web(town_of_households({50}, {}), 6)).size(), 6U);
}

TEST(WebOfFriends, SomeoneWithoutAHomeHasNoHousehold) {
    app::Census census = town_of_households({2, 1}, {});
    census.households.pop_back();
    const app::WebLayout layout = app::lay_out_web(census, 10);
    ASSERT_EQ(layout.discs.size(), 2U);
    EXPECT_TRUE(layout.discs[0].is_household);
    EXPECT_FALSE(layout.discs[1].is_household);
}

} // namespace
} // namespace thorp::testing
