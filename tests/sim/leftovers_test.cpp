// What refers to a person or a place must follow them when they move, and end when they go.
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(Leftovers, APlayerIsFoundHoweverFarTheyHaveWalked) {
    Scene scene(level(box(0, 0, 200, 10)));
    scene.add_player(at(2, 5));
    scene.watch(at(2, 5), 5);
    scene.walk_player({2, 5}, {190, 5}, 10, 0, [] {});
    const auto finds_player = [](const Scene& in) {
        const Position there = in.where("player");
        return std::ranges::count(in.people().whereabouts().find(0, Box::around(there.at, 1)),
                                  in.slot("player")) == 1;
    };
    EXPECT_TRUE(finds_player(scene));
    EXPECT_TRUE(finds_player(scene.reloaded()));
}

TEST(Leftovers, SomeoneWhoStandsUnwatchedIsMovedOutOfANewObstacle) {
    Scene scene(level(box(0, 0, 30, 20)));
    scene.add("idler", at(11, 10));
    scene.block("cart", box_outline(10, 5, 20, 15));
    scene.run(0);
    EXPECT_NEAR(scene.where("idler").at.x, 9.75, 0.1);
}

TEST(Leftovers, SomeoneWhoWasPutInAWallOfASleepingZoneIsMovedOutWhenItWakes) {
    Scene scene(village());
    scene.add("idler", at(19.2F, 4, 1));
    scene.run(1);
    scene.send(PinZone{1, true});
    scene.run(0);
    EXPECT_NEAR(scene.where("idler").at.x, 18.75, 0.1);
}

TEST(Leftovers, SomeoneWhoWasSentIntoAWallOfASleepingZoneStopsBesideItIfThatHasWoken) {
    Scene scene(village());
    scene.walker("walker", at(57, 28), at(19.2F, 4, 1));
    scene.run(1);
    scene.send(PinZone{1, true});
    scene.run(60);
    EXPECT_NEAR(scene.where("walker").at.x, 18.75, 0.1);
}

TEST(Leftovers, ANewcomerIsAskedAboutAfresh) {
    Scene scene(level(box(0, 0, 30, 20)));
    scene.send(SetAsking{60000, true});
    scene.watch();
    scene.add("first", at(5, 5));
    scene.run(0.5);
    scene.send(SetCondition{named("first"), Condition::removed});
    scene.add("second", at(9, 5));
    scene.run(0.5);
    ASSERT_EQ(scene.events(THORP_EVENT_QUESTION).size(), 2U);
    EXPECT_EQ(scene.events(THORP_EVENT_QUESTION)[1].who, "second");
}

TEST(Leftovers, ADoorForgetsSomeoneWhoIsWarpedAwayAndRemovedWhileOpeningIt) {
    Scene scene(level(box(0, 0, 200, 2)) +
                "[[thing]]\nkey = 'gate'\nkind = 'push_door'\nspan = [[10, 0], [10, 2]]");
    scene.watch();
    scene.walker("walker", at(5, 1), at(15, 1));
    for (int tick = 0; tick < 200 && scene.world().things()[0].claims.empty(); ++tick) {
        scene.run(0.05);
    }
    ASSERT_EQ(scene.world().things()[0].claims.size(), 1U);
    scene.send(Warp{named("walker"), at(190, 1)});
    scene.send(SetCondition{named("walker"), Condition::removed});
    scene.run(0);
    EXPECT_TRUE(scene.world().things()[0].claims.empty());
}

TEST(Leftovers, AGatheringEndsWhenItsBuildingIsPulledDown) {
    Scene scene(village_leader + village() + village_growth(), 20);
    scene.send(Build{"plot", Work::build});
    scene.send(Gather{"wake", 0, 0, "plot", {}, {}});
    scene.run(5);
    ASSERT_EQ(scene.events(THORP_EVENT_GATHERING_BEGAN).size(), 1U);
    scene.send(Build{"plot", Work::pull_down});
    scene.run(1);
    EXPECT_EQ(scene.events(THORP_EVENT_GATHERING_ENDED).size(), 1U);
}

} // namespace
} // namespace thorp::testing
