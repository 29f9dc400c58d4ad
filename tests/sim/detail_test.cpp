#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <set>

namespace thorp::testing {
namespace {

TEST(Detail, AJourneySurvivesEverySwitchAndTakesAsLong) {
    const std::string bends =
        level(box(0, 0, 400, 200), box(100, 0, 104, 180) + "," + box(250, 20, 254, 200));
    Scene unwatched(bends);
    Scene switching(bends);
    std::set<Detail> levels;
    switching.watch(at(180, 100), 30, "fixed");
    for (Scene* scene : {&unwatched, &switching}) {
        scene->walker("a", at(5, 5), at(395, 195));
    }
    unwatched.run(700);
    int round = 0;
    Position last = at(5, 5);
    switching.run(700, 5, [&] {
        levels.insert(switching.person("a").detail);
        EXPECT_LT(distance(std::exchange(last, switching.where("a")).at, last.at), 7.5);
        switching.watch(last, ++round % 3 == 0 ? 10 : 0);
    });
    EXPECT_EQ(levels.size(), 3U);
    ASSERT_EQ(switching.events(THORP_EVENT_ORDER_DONE).size(), 1U);
    EXPECT_NEAR(switching.events(THORP_EVENT_ORDER_DONE)[0].seconds /
                    unwatched.events(THORP_EVENT_ORDER_DONE).at(0).seconds,
                1, 0.04);
}

TEST(Detail, EveryoneOutOfDoorsNearAnyObserverHasABodyAndNobodyFarAway) {
    Scene scene(birka(), Scene::with_people(800));
    scene.run(200);
    const std::array observers{at(40, 0), at(110, 60)};
    scene.watch(observers[0], 30, "one");
    scene.watch(observers[1], 30, "two");
    scene.run(0);
    uint32_t near = 0;
    const auto check = [&] {
        for (uint32_t slot = 0; slot < 800; ++slot) {
            const Person& person = scene.people()[slot];
            const Vec2 where = scene.where(person.key).at;
            const float apart =
                std::min(distance(where, observers[0].at), distance(where, observers[1].at));
            const bool must = apart <= 30 && !scene.world().life().positions().is_indoors(person);
            near += must ? 1 : 0;
            ASSERT_TRUE(person.detail == Detail::embodied ? apart < 36 : !must)
                << person.key.view() << " at " << apart;
        }
        ASSERT_EQ(scene.events(THORP_EVENT_SHOWN).size() - scene.events(THORP_EVENT_HIDDEN).size(),
                  scene.bodies().count());
    };
    check();
    scene.run(100, 10, check);
    EXPECT_GT(near, 300U);
}

TEST(Detail, ASkipTakesTheBodiesAwayAndBringsThemBack) {
    Scene scene(village());
    scene.watch();
    scene.walker("a", at(2, 2), at(58, 2));
    scene.send(Skip{20000});
    scene.run(10);
    EXPECT_EQ(scene.bodies().count(), 0U);
    scene.run(10);
    ASSERT_EQ(scene.bodies().count(), 1U);
    EXPECT_NEAR(scene.bodies().at[0].x, 2 + 20 * 1.33, 0.5);
    EXPECT_NEAR(scene.bodies().velocity[0].x, 1.33, 0.01);
}

TEST(Detail, LosingABodyOnALadderDoesNotLengthenTheClimb) {
    Scene scene(level(box(0, 0, 20, 10)) + "[[level.storey]]\nz = 3\nfloor = [" +
                box(0, 0, 20, 10) +
                "]\n[[link]]\nkey = 'ladder'\nfrom = [10, 5]\nto = [10, 5.01, 3]\nseconds = 10");
    scene.watch();
    scene.walker("a", at(8, 5), at(12, 5, 0, 3));
    scene.run(5);
    scene.watch({}, 0);
    scene.run(9);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
}

TEST(Zones, AnOrderGivenInsideADoorIsTakenUpOnTheOtherSide) {
    Scene scene(village());
    scene.watch();
    scene.watch(at(0, 0, 1), 100, "inside");
    scene.walker("a", at(57, 28), at(35, 4, 1));
    scene.run(1.5);
    scene.go("a", at(4, 1, 1));
    scene.run(6);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
}

TEST(Zones, RepeatingAnOrderInOneThatIsAsleepHoldsNobodyBack) {
    Scene scene(village());
    scene.add("a", at(1, 10, 1));
    scene.run(16, 2, [&] { scene.go("a", at(15, 10, 1)); });
    EXPECT_FALSE(scene.events(THORP_EVENT_ORDER_DONE).empty());
}

TEST(Zones, SomeoneWalksIntoOneThatIsAsleepAndBack) {
    Scene scene(village());
    const Ground& ground = scene.world().ground();
    scene.watch();
    scene.walker("a", at(55, 20), at(35, 4, 1));
    scene.let_zones_sleep();
    EXPECT_FALSE(ground.is_awake(1));
    EXPECT_FALSE(ground.mesh().locate(at(35, 4, 1), 1)); // Nothing can have read its mesh.
    EXPECT_EQ(scene.where("a").zone, 1U);
    EXPECT_EQ(scene.bodies().count(), 0U);
    scene.run(19);
    ASSERT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
    EXPECT_NEAR(scene.events(THORP_EVENT_ORDER_DONE)[0].seconds, (8.5 + 36.5) / 1.33 + 2, 4);

    scene.go("a", at(55, 20));
    scene.run(10);
    scene.watch(at(0, 0, 1), 100, "inside");
    scene.run(0);
    EXPECT_TRUE(ground.is_awake(1));
    EXPECT_EQ(scene.bodies().count(), 1U);
    scene.run(45, 0.5, [&] { ASSERT_TRUE(scene.is_everyone_on_the_floor()); });
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 2U);
    EXPECT_LT(distance(scene.bodies().at.at(0), {55, 20}), 0.3);
    scene.watch({}, 0, "inside");
    scene.run(0);
    EXPECT_FALSE(ground.is_awake(1));
}

} // namespace
} // namespace thorp::testing
