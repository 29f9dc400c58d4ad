#include "support/follower.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

using Endings = std::vector<std::string>;

/// Each of these runs unwatched and watched.
class Ordering : public ::testing::TestWithParam<bool> {
protected:
    static Scene field(const std::string& toml = level(box(0, 0, 100, 60)), uint32_t people = 0) {
        Scene scene(toml, people);
        scene.watch({}, GetParam() ? 1000 : 0);
        return scene;
    }
};

TEST_P(Ordering, RunningIsQuickerAndADeadlineCanBeMissed) {
    Scene scene = field();
    for (const auto& [key, terms] :
         {std::pair{"runner", OrderTerms{.goal = at(62, 10), .runs = true}},
          std::pair{"late", OrderTerms{.goal = at(62, 20), .span = 30000}}}) {
        scene.add(key, at(2, terms.goal.at.y));
        scene.send(GiveOrder{OrderKind::go, {named(key)}, terms});
    }
    scene.run(60);
    EXPECT_EQ(scene.endings(), (Endings{"runner done", "late too_late"}));
    EXPECT_NEAR(scene.events(THORP_EVENT_ORDER_DONE).at(0).seconds, 60 / (1.33 * 2.5), 1.5);
}

TEST_P(Ordering, SomeoneFollowsPlayerTwoThoughPlayerOneIsNearer) {
    Scene scene = field();
    scene.add("dog", at(5, 5));
    scene.send(AddPerson{"one", at(6, 6), 0, 0, true, true});
    scene.add_player(at(20, 5));
    scene.order_about(OrderKind::follow, "dog", "player");
    scene.walk_player({20, 5}, {40, 5}, 1.4F, 0, [] {});
    scene.walk_player({40, 5}, {40, 40}, 1.4F, pi / 2, [&] {
        EXPECT_LT(distance(scene.where("dog").at, scene.where("player").at), 4.5F);
    });
    scene.run(5);
    EXPECT_NEAR(distance(scene.where("dog").at, {40, 40}), 1.6F, 1);
    EXPECT_TRUE(scene.endings().empty());
    scene.send(SetCondition{named("player"), Condition::removed});
    scene.run(2);
    EXPECT_EQ(scene.endings(), Endings{"dog target_gone"});
}

TEST_P(Ordering, AFollowerKeepsUpWithAPlayerWhoRuns) {
    for (const float speed_mps : {3.5F, 5.5F, 7.0F}) {
        Scene scene = field(level(box(0, 0, 100, 60)));
        scene.add("dog", at(3, 5));
        scene.add_player(at(5, 5));
        scene.order_about(OrderKind::follow, "dog", "player");
        scene.walk_player({5, 5}, {65, 5}, speed_mps, 0, [] {});
        EXPECT_LT(distance(scene.where("dog").at, scene.where("player").at), 6) << speed_mps;
        scene.run(6);
        EXPECT_NEAR(distance(scene.where("dog").at, {65, 5}), 1.6F, 1) << speed_mps;
    }
}

TEST_P(Ordering, SomeoneFleesOutOfACornerOrIsCornered) {
    Scene scene = field(level(box(0, 0, 100, 60) + "," + box(110, 0, 115, 5)));
    scene.add("a", at(1, 1));
    scene.add("b", at(112, 2));
    scene.order_about(OrderKind::flee, "a", "", {.goal = at(4, 4), .distance_m = 15});
    scene.order_about(OrderKind::flee, "b", "", {.goal = at(113, 3)});
    scene.run(15);
    EXPECT_EQ(scene.endings(), (Endings{"b cornered", "a done"}));
    EXPECT_GE(distance(scene.where("a").at, {4, 4}), 14.9F);
}

TEST_P(Ordering, TwoPatrolSideBySideForTheirLapsAcrossASave) {
    Scene scene = field();
    scene.add("a", at(5, 5), 1.1F);
    scene.add("b", at(5, 6), 1.6F);
    scene.send(GiveOrder{OrderKind::patrol,
                         {named("b"), named("a")},
                         {.span = 2000, .points = {at(25, 5), at(25, 25), at(5, 5)}, .laps = 2}});
    float furthest_y = 0;
    scene.run(100, 1, [&] {
        EXPECT_LT(distance(scene.where("a").at, scene.where("b").at), 2);
        furthest_y = std::max(furthest_y, scene.where("a").at.y);
    });
    EXPECT_GT(furthest_y, 24);
    EXPECT_TRUE(scene.endings().empty());
    Scene loaded = scene.reloaded();
    loaded.run(60);
    EXPECT_EQ(loaded.endings(), (Endings{"a done", "b done"}));
}

TEST_P(Ordering, SomeoneFacesAndWaits) {
    Scene scene = field();
    scene.add("a", at(5, 5));
    scene.order_about(OrderKind::face, "a", "", {.goal = at(5, 20)});
    scene.run(2);
    scene.order_about(OrderKind::wait, "a", "", {.span = 10000});
    scene.run(9.5);
    EXPECT_EQ(scene.endings(), Endings{"a done"});
    scene.watch();
    scene.run(1);
    EXPECT_EQ(scene.endings().size(), 2U);
    EXPECT_GT(scene.bodies().facing[0].y, 0.99F);
}

TEST_P(Ordering, AWarpKeepsTheOrderAndTheBody) {
    Scene scene = field();
    scene.walker("a", at(2, 2), at(90, 2));
    scene.run(5);
    scene.send(Warp{named("a"), at(80, 8)});
    scene.send(Warp{named("a"), at(500, 8)});
    scene.run(12);
    EXPECT_EQ(scene.endings(), (Endings{"a off_floor", "a done"}));
    EXPECT_LT(distance(scene.where("a").at, {90, 2}), 0.3F);
    EXPECT_TRUE(scene.events(THORP_EVENT_HIDDEN).empty());
}

TEST_P(Ordering, TheHighestHoldIsInEffectAndTheOthersWaitTheirTurn) {
    Scene scene = field(level(box(0, 0, 100, 60)), 10);
    const auto send_for = [&](const char* owner) {
        GiveOrder order = Scene::order(OrderKind::wait, {"citizen-1"});
        order.owner = owner;
        scene.send(order);
        scene.run(1);
    };
    scene.send(TakeHold{named("citizen-1"), {"quest", 1}});
    send_for("quest");
    scene.send(TakeHold{named("citizen-1"), {"cutscene", 9}});
    scene.send(TakeHold{named("citizen-1"), {"ambient", 0}});
    send_for("quest");
    send_for("cutscene");
    scene.send(Release{named("citizen-1"), "cutscene"});
    send_for("quest");
    EXPECT_EQ(scene.endings(),
              (Endings{"citizen-1 displaced", "citizen-1 held", "citizen-1 released"}));
    Endings owners;
    for (const Happening& event : scene.events(THORP_EVENT_HELD)) {
        owners.push_back(event.text);
    }
    EXPECT_EQ(owners, (Endings{"quest", "cutscene", "quest"}));
}

TEST_P(Ordering, AHeldPersonGoesHungryUnlessTheHoldAllowsItAndThenComesBack) {
    for (const bool allowed : {false, true}) {
        Scene scene = field("day_seconds = 2400\n" + level(box(0, 0, 30, 30)), 2);
        scene.send(TakeHold{named("citizen-1"), {"", 0, allowed, false}});
        scene.go("citizen-1", at(15, 15));
        scene.run(40);
        scene.order_about(OrderKind::wait, "citizen-1", "", {.span = 1700000});
        scene.run(1710); // To past eleven at night.
        const std::vector<Happening> begun = scene.events(THORP_EVENT_ACTIVITY);
        const auto meals = std::count_if(begun.begin(), begun.end(), [](const Happening& event) {
            return event.who == "citizen-1" && (event.text == "eat" || event.text == "snack");
        });
        EXPECT_EQ(meals > 0, allowed);
        if (scene.person("citizen-1").activity == no_index &&
            scene.person("citizen-1").is_at_rest()) {
            EXPECT_LT(distance(scene.where("citizen-1").at, {15, 15}), 0.5F);
            EXPECT_EQ(scene.endings().size(), 2U);
        }
        scene.send(Release{named("citizen-1")});
        scene.run(200);
        EXPECT_EQ(scene.world()
                      .town()
                      .content.rules.activities.at(scene.person("citizen-1").activity)
                      .key,
                  "sleep");
    }
}

TEST_P(Ordering, TheKnockedOutLieStillAndTheDeadFreeTheirHomes) {
    Scene scene = field(level(box(0, 0, 100, 60)), 1);
    scene.go("citizen-1", at(50, 30));
    scene.run(3);
    scene.send(SetCondition{named("citizen-1"), Condition::knocked_out, 60000});
    scene.go("citizen-1", at(50, 30));
    scene.run(2);
    const Vec2 lies = scene.where("citizen-1").at;
    scene.run(55);
    EXPECT_LT(distance(scene.where("citizen-1").at, lies), 0.1F);
    scene.run(200);
    EXPECT_EQ(scene.events(THORP_EVENT_REVIVED).size(), 1U);
    EXPECT_FALSE(scene.events(THORP_EVENT_ACTIVITY).empty());

    const uint32_t home = scene.person("citizen-1").home;
    scene.go("citizen-1", at(50, 30));
    scene.send(SetCondition{named("citizen-1"), Condition::dead});
    scene.run(1);
    Scene loaded = scene.reloaded();
    loaded.go("citizen-1", at(50, 30));
    loaded.run(1);
    EXPECT_EQ(scene.endings(),
              (Endings{"citizen-1 knocked_out", "citizen-1 knocked_out", "citizen-1 dead"}));
    EXPECT_EQ(loaded.endings(), Endings{"citizen-1 dead"});
    EXPECT_EQ(scene.world().places()[home].residents, 0U);
}

TEST_P(Ordering, SomeoneStoppedOnAFerryIsPutOffAtAnEndAndCanGoOn) {
    for (const double seconds : {15.0, 50.0}) {
        Scene scene = field(level(box(0, 0, 20, 10) + "," + box(220, 0, 240, 10)) +
                            "[[link]]\nkey = 'ferry'\nfrom = [19, 5]\nto = [221, 5]\nseconds = 60");
        scene.walker("a", at(18, 5), at(230, 5));
        scene.run(seconds);
        scene.order_about(OrderKind::wait, "a", "", {.span = 1000});
        scene.run(2);
        EXPECT_NEAR(scene.where("a").at.x, seconds < 30 ? 19 : 221, 0.6);
        scene.go("a", at(230, 5));
        scene.run(80);
        EXPECT_EQ(scene.endings(), (Endings{"a displaced", "a done", "a done"}));
    }
}

TEST_P(Ordering, NobodyFollowsFleesOrSitsThroughAWallOrALock) {
    Scene scene =
        field(level(box(0, 0, 48, 32), box(15.9, 0, 16.1, 15) + "," + box(15.9, 17, 16.1, 32)) +
              "[[thing]]\nkey = 'door'\nkind = 'push_door'\nspan = [[16, 15], [16, 17]]\nlocked_to "
              "= ['dog']\n"
              "[[thing]]\nkey = 'seat'\nkind = 'seat'\nat = [16.6, 25]");
    scene.add("hare", at(14, 16));
    scene.add("dog", at(15, 3));
    scene.add("owner", at(17, 3));
    scene.add("sitter", at(15.4F, 25));
    scene.use("sitter", "seat", "sit");
    scene.order_about(OrderKind::flee, "hare", "", {.goal = at(12, 16), .distance_m = 12});
    scene.order_about(OrderKind::follow, "dog", "owner");
    scene.send(Scene::order(OrderKind::wait, {"nobody", "nobody"}));
    scene.run(40);
    EXPECT_EQ(scene.endings(),
              (Endings{"sitter out_of_reach", "nobody no_such_person", "hare done"}));
    EXPECT_GT(scene.where("dog").at.x, 16);
}

TEST_P(Ordering, ATalkWithAPlayerEndsWhenTheyAreGone) {
    Scene scene = field();
    scene.add_player(at(25, 20));
    scene.send(AddPerson{"a", at(30, 20)});
    scene.send(Scene::order(OrderKind::talk, {"a", "player"}));
    scene.run(20);
    EXPECT_EQ(scene.person("a").activity, no_index);
    scene.send(Pose{named("player"), at(90, 50)});
    scene.run(5);
    EXPECT_NE(scene.person("a").activity, no_index);
}

INSTANTIATE_TEST_SUITE_P(Watched, Ordering, ::testing::Bool());

TEST(Removal, SomeoneAddedInTheTickOfADeathGetsABodyOfTheirOwn) {
    Scene scene(level(box(0, 0, 40, 20)));
    scene.watch();
    scene.add("old", at(5, 5));
    scene.run(1);
    scene.send(SetCondition{named("old"), Condition::dead});
    scene.add("new", at(30, 5));
    scene.run(1);
    ASSERT_EQ(scene.bodies().count(), 1U);
    EXPECT_EQ(scene.bodies().at[0], (Vec2{30, 5}));
    EXPECT_EQ(scene.events(THORP_EVENT_HIDDEN).at(0).who, "old");
}

TEST(Holds, AFriendStopsAHeldPersonOnlyIfTheHoldAllowsIt) {
    for (const bool allowed : {false, true}) {
        Scene scene(level(box(0, 0, 40, 20)) +
                        "[manners]\nglance_chance = 1\n[company]\nstop_chance = 1\nchat = 8",
                    2);
        scene.watch();
        scene.send(TakeHold{named("citizen-1"), {"", 0, false, allowed}});
        scene.send(TakeHold{named("citizen-2"), {"", 0, false, true}});
        scene.send(Warp{named("citizen-1"), at(20, 10)});
        scene.send(Warp{named("citizen-2"), at(5, 11.5F)});
        scene.go("citizen-2", at(35, 11.5F));
        bool talked = false;
        scene.run(70, 0.5, [&] {
            talked = talked || scene.person("citizen-1").membership.group != no_index;
        });
        EXPECT_EQ(scene.events(THORP_EVENT_REMARK).at(0).text, "greeting");
        EXPECT_EQ(talked, allowed);
        EXPECT_LT(distance(scene.where("citizen-1").at, {20, 10}), 0.3F);
        EXPECT_EQ(scene.endings(), Endings{"citizen-2 done"});
    }
}

TEST(HandOver, ABodyThatTheEngineMovesSlowlyAndKnocksBackStillArrivesAndPeersAgree) {
    SealLog log;
    Driver::Settings settings;
    settings.listener = &log;
    const Shared<Town> town = town_of(level(box(0, 0, 30, 20), box(14, 0, 16, 15)));
    Scene scene(town, settings);
    Follower peer(town, save_state(scene.world()));
    scene.walker("a", at(2, 2), at(28, 2));
    scene.send(HandOver{named("a")});
    scene.run(2);
    EXPECT_EQ(scene.where("a").at, (Vec2{2, 2}));
    for (int tick = 0; tick < 1200; ++tick) {
        const Vec2 knock = tick == 300 ? Vec2{-2, 0} : Vec2{};
        scene.send(Pose{named("a"),
                        {scene.bodies().at[0] + scene.bodies().wanted[0] * (0.8F * 0.05F) + knock},
                        0});
        scene.run(0.05);
    }
    ASSERT_EQ(scene.endings(), Endings{"a done"});
    EXPECT_GT(scene.events(THORP_EVENT_ORDER_DONE)[0].seconds, 36);
    scene.send(HandOver{named("a"), false});
    scene.go("a", at(28, 18));
    scene.run(15);
    EXPECT_EQ(scene.endings().size(), 2U);
    for (const Bytes& seal : log.seals) {
        peer.follow(seal, false);
    }
    EXPECT_EQ(hash_state(peer.world()), hash_state(scene.world()));
}

TEST(Asking, ABodyWaitsForAYesOrForItsDeadline) {
    Scene scene(level(box(0, 0, 30, 20)));
    scene.send(SetAsking{2000, true});
    scene.watch();
    for (const auto& [key, x] : {std::pair{"yes", 5.0F}, {"no", 10.0F}, {"silent", 15.0F}}) {
        scene.add(key, at(x, 5));
    }
    scene.run(0.5);
    const std::vector<Happening> questions = scene.events(THORP_EVENT_QUESTION);
    ASSERT_EQ(questions.size(), 3U);
    EXPECT_EQ(scene.bodies().count(), 0U);
    Scene loaded = scene.reloaded();
    loaded.send(Reply{questions[0].question, true});
    loaded.send(Reply{questions[1].question, false});
    loaded.run(5);
    std::vector<std::pair<std::string, double>> shown;
    for (const Happening& event : loaded.events(THORP_EVENT_SHOWN)) {
        shown.emplace_back(event.who, event.seconds);
    }
    EXPECT_EQ(shown, (decltype(shown){{"yes", 0.5}, {"silent", 2}, {"no", 4}}));
}

TEST(Skipping, ItCanBeStoppedAndFindsTheTownInMidStride) {
    Scene scene(village(), 60);
    scene.watch();
    scene.send(Skip{1000000});
    scene.run(200);
    EXPECT_EQ(scene.bodies().count(), 0U);
    EXPECT_EQ(scene.driver().newest_view().view.skip_end_milliseconds, 1000000);
    scene.send(StopSkip{});
    scene.run(0);
    const Vector<Vec2>& velocities = scene.bodies().velocity;
    EXPECT_GT(std::count_if(velocities.begin(), velocities.end(),
                            [](Vec2 velocity) { return length(velocity) > 0.6F; }),
              2);
}

} // namespace

} // namespace thorp::testing
