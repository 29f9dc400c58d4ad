#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace thorp::testing {
namespace {

constexpr double hour_s = 180;

std::map<std::string, uint32_t> doing_now(const Scene& scene) {
    std::map<std::string, uint32_t> counts;
    for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
        ++counts[std::string(
            scene.world().town().content.rules.activities[scene.people()[slot].activity].key)];
    }
    return counts;
}

TEST(Life, BirkaWorksByDayAndSleepsByNight) {
    Scene scene(birka(), Scene::with_people(800));
    scene.run(28 * hour_s);
    EXPECT_LT(doing_now(scene)["sleep"], 60U);
    EXPECT_GT(doing_now(scene)["farm"], 30U);
    scene.run(17 * hour_s);
    EXPECT_GT(doing_now(scene)["sleep"], 720U);
    std::map<std::string, std::set<std::string>> kinds;
    for (const Happening& event : scene.events(THORP_EVENT_ACTIVITY)) {
        kinds[event.who].insert(event.text);
    }
    ASSERT_EQ(kinds.size(), 800U);
    for (const auto& [who, done] : kinds) {
        const bool is_infant = scene.person(who).character.age_stage == 0;
        EXPECT_GE(done.size(), is_infant ? 3U : 4U) << who;
    }
}

TEST(Life, PlacesAreLaidOutWhereTheyCanBeReached) {
    const Scene scene(level(box(0, 0, 100, 60), box(30, 0, 31, 60)), 300);
    ASSERT_GT(scene.world().places().count(), 75U);
    for (uint32_t place = 0; place < scene.world().places().count(); ++place) {
        EXPECT_GT(scene.world().places()[place].position.at.x, 31);
    }
}

TEST(Life, SomeoneWithNothingElseToDoHasTheFallback) {
    Scene scene(level(box(0, 0, 60, 9), box(30, 0, 31, 9)) +
                "[[place]]\nkey = 'beyond'\nkind = 'market'\nat = [50, 5]");
    scene.send(AddPerson{"a", at(5, 5)});
    scene.run(24 * hour_s);
    EXPECT_GT(scene.events(THORP_EVENT_ACTIVITY).size(), 40U);
    for (const Happening& event : scene.events(THORP_EVENT_ACTIVITY)) {
        EXPECT_EQ(event.text, "idle");
    }
}

TEST(Life, NoPlaceTakesMoreGuestsThanItHolds) {
    Scene scene(level(box(0, 0, 60, 60)) + "[[place_kind]]\nkey = 'tavern'\ncapacity = 3", 100);
    const Places& places = scene.world().places();
    bool filled = false;
    scene.run(24 * hour_s, 20, [&] {
        for (uint32_t place = 0; place < places.count(); ++place) {
            ASSERT_LE(places[place].guests, places[place].capacity);
            filled = filled || (places[place].key == "tavern-1" && places[place].guests == 3);
        }
    });
    EXPECT_TRUE(filled);
}

TEST(Life, AStillTownIsPassedOverUntilTheNextHour) {
    Scene scene("planner = [{ key = 'housing', days = 0 }, { key = 'parties', days = 0 }]\n" +
                level(box(0, 0, 9, 9)));
    scene.add("a", at(5, 5));
    scene.run(1);
    EXPECT_EQ(scene.world().quiet_until(), from_seconds(hour_s));
}

TEST(Orders, EachEndsOnceWithItsReason) {
    Scene scene(level(box(0, 0, 60, 9), box(30, 0, 31, 9)));
    scene.walker("a", at(2, 2), at(20, 2));
    scene.go("a", at(10, 2), true);
    scene.go("a", at(10, 50));
    scene.go("nobody", at(10, 2));
    scene.walker("b", at(2, 5), at(50, 5));
    scene.add("b", at(2, 5));
    scene.add("c", at(2, 50));
    scene.run(30);
    std::vector<std::string> reasons;
    for (const Happening& event : scene.events(THORP_EVENT_ORDER_FAILED)) {
        reasons.push_back(event.text);
    }
    EXPECT_EQ(reasons,
              (std::vector<std::string>{"displaced", "off_floor", "no_such_person", "no_route"}));
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
    EXPECT_EQ(scene.events(THORP_EVENT_COMMAND_FAILED).size(), 2U);
    EXPECT_EQ(scene.people().alive_count(), 1U);
}

TEST(Orders, TwoThousandAtOnceStayWithinTheSearchBudgetAndAllGetAnAnswer) {
    constexpr uint64_t longest_search = 400;
    Scene scene(level(box(0, 0, 120, 60), box(50, 0, 52, 55) + "," + box(100, 0, 101, 60)) +
                "[budget]\nsearch_steps = 3000");
    for (int index = 0; index < 2000; ++index) {
        const Position start =
            at(1 + static_cast<float>(index % 40), 1 + static_cast<float>(index) / 40);
        scene.walker(concat(index), start, at(index % 10 == 0 ? 110 : 90, 5));
    }
    const SearchBudget& budget = scene.world().life().budget();
    uint64_t before = 0;
    scene.run(200, 0.2, [&] {
        ASSERT_LE(budget.total() - std::exchange(before, budget.total()),
                  budget.allowance() + longest_search);
    });
    EXPECT_GT(before, 10U * budget.allowance());
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1800U);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_FAILED).size(), 200U);
}

TEST(Orders, NearAndFarPeopleGoRoundACartOrReportThatTheyCannot) {
    for (const float radius : {0.0F, 1000.0F}) {
        Scene scene(village());
        scene.watch({}, radius);
        scene.walker("a", at(2, 2), at(58, 2));
        scene.run(3);
        scene.block("south", box_outline(29, -1, 31, 5));
        Scene shut_in = (scene.run(0), scene.reloaded());
        shut_in.block("north", box_outline(29, 25, 31, 31));
        scene.run(150);
        shut_in.run(150);
        ASSERT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 1U);
        EXPECT_GT(scene.events(THORP_EVENT_ORDER_DONE)[0].seconds, 60);
        EXPECT_EQ(shut_in.events(THORP_EVENT_ORDER_FAILED).size(), 1U);
    }
}

} // namespace
} // namespace thorp::testing
