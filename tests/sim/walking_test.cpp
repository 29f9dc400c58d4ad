#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// Runs until all orders could have ended, and returns the closest that two bodies came.
float run_and_watch(Scene& scene, double seconds) {
    float closest = far_away;
    scene.watch();
    scene.run(seconds, 0.1, [&] {
        closest = std::min(closest, scene.closest());
        ASSERT_TRUE(scene.is_everyone_on_the_floor());
    });
    return closest;
}

/// The `index`th point of a lattice that is `rows` high.
Vec2 lattice_point(int index, int rows, float spacing_m) {
    const int column = index / rows;
    return Vec2{static_cast<float>(column), static_cast<float>(index % rows)} * spacing_m;
}

TEST(Walking, TwoWhoMeetHeadOnPassWithoutTouching) {
    Scene scene(level(box(0, 0, 20, 10)));
    scene.walker("a", at(5, 5), at(15, 5));
    scene.walker("b", at(15, 5), at(5, 5));
    EXPECT_GT(run_and_watch(scene, 1.5 * 10 / 1.33), 0.45);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 2U);
}

TEST(Walking, AHundredRoundACornerFromBothSides) {
    Scene scene(level("[[0, 0], [30, 0], [30, 30], [26, 30], [26, 4], [0, 4]]"));
    for (int index = 0; index < 50; ++index) {
        const Vec2 start = Vec2{3, 0.8F} + lattice_point(index, 3, 1.1F);
        scene.walker(concat("a", index), {start}, at(28, 29), true);
        scene.walker(concat("b", index), at(30 - start.y, 30 - start.x), at(1, 2), true);
    }
    EXPECT_GT(run_and_watch(scene, 100), 0.33);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 100U);
}

TEST(Walking, TwentyOnEachSideOfAOnePersonDoorAllPass) {
    Scene scene(level(box(0, 0, 20, 10), box(9.9, 0, 10.1, 4.65) + "," + box(9.9, 5.35, 10.1, 10)));
    for (int index = 0; index < 20; ++index) {
        const Vec2 start = Vec2{3, 3.5F} + lattice_point(index, 4, 1);
        scene.walker(concat("a", index), {start}, at(19, 5), true);
        scene.walker(concat("b", index), at(20 - start.x, start.y), at(1, 5), true);
    }
    EXPECT_GT(run_and_watch(scene, 120), 0.33);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 40U);
}

TEST(Walking, SomeoneWhoArrivesInAStreamArrivesOnceAndStays) {
    Scene scene(level(box(0, 0, 40, 6)));
    scene.walker("a", at(15, 3), at(20, 3));
    for (int index = 0; index < 20; ++index) {
        const Vec2 start = Vec2{1, 2} + lattice_point(index, 2, 1.3F);
        scene.walker(concat(index), {start}, at(39, start.y), true);
    }
    run_and_watch(scene, 45);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 21U);
    EXPECT_LT(distance(scene.where("a").at, {20, 3}), 0.3);
}

TEST(Walking, EvenASlowWalkerGetsPastSomeoneWhoStandsInTheDoor) {
    Scene scene(level(box(0, 0, 20, 10), box(9.9, 0, 10.1, 4.5) + "," + box(9.9, 5.5, 10.1, 10)));
    scene.add("plug", at(10, 5));
    scene.add("a", at(7, 7), 0.5F);
    scene.go("a", at(13, 7));
    run_and_watch(scene, 40);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
}

TEST(Walking, AnObstacleMovesNobodyThroughAWall) {
    Scene scene(level(box(0, 0, 20, 10), box(9.9, 0, 10.1, 10)));
    scene.add("a", at(9.5F, 5));
    run_and_watch(scene, 1);
    scene.block("crate", box_outline(8, 4, 9.9F, 6));
    run_and_watch(scene, 1);
    EXPECT_LT(scene.where("a").at.x, 9.9);
}

TEST(Walking, NobodyDodgesSomeoneAStoreyUp) {
    Scene scene(level(box(0, 0, 20, 10)) + "[[level.storey]]\nz = 3\nfloor = [" +
                box(0, 0, 20, 10) + "]");
    scene.watch();
    scene.walker("below", at(5, 5), at(15, 5));
    scene.walker("above", at(15, 5, 0, 3), at(5, 5, 0, 3));
    scene.run(10, 0.1, [&] { ASSERT_EQ(scene.where("below").at.y, 5); });
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 2U);
}

TEST(Walking, PeopleOnOneSpotAreMovedApart) {
    Scene scene(level(box(0, 0, 20, 10)));
    for (int index = 0; index < 30; ++index) {
        scene.add(concat(index), at(5, 5));
    }
    run_and_watch(scene, 10);
    EXPECT_EQ(scene.bodies().count(), 30U);
    EXPECT_GT(scene.closest(), 0.38);
}

TEST(Walking, WhoeverIsUnderANewObstacleIsMovedOutAndGoesOn) {
    Scene scene(level(box(0, 0, 40, 20)));
    scene.walker("a", at(2, 10), at(38, 10));
    run_and_watch(scene, 10);
    scene.block("crates", box_outline(13, 6, 24, 14));
    run_and_watch(scene, 30);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
}

} // namespace
} // namespace thorp::testing
