#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace thorp::testing {
namespace {

using Texts = std::vector<std::string>;

/// Two rooms, with a door of this kind at (10, 5) and, if asked, a gap at the far end of the wall.
std::string rooms(const std::string& kind, bool with_gap = false) {
    return level(box(0, 0, 20, 30),
                 box(9.9, 0, 10.1, 4.5) + "," + box(9.9, 5.5, 10.1, with_gap ? 28 : 30)) +
           "[[thing]]\nkey = 'gate'\nkind = '" + kind + "'\nspan = [[10, 4.5], [10, 5.5]]\n";
}

Texts outcomes_of(const Scene& scene) {
    std::map<std::string, std::string> by_person;
    for (const Happening& event : scene.events(THORP_EVENT_USED)) {
        by_person[event.who] += event.text;
    }
    Texts outcomes;
    for (const auto& [who, outcome] : by_person) {
        outcomes.push_back(outcome);
    }
    return outcomes;
}

Texts contest(const Shared<Town>& town, float second_x, double apart_s = 0, uint64_t seed = 0,
              bool reversed = false) {
    Driver::Settings settings;
    settings.seed = seed;
    Scene scene(town, settings);
    scene.add("a", at(9.2F, 4.7F));
    scene.add("b", at(second_x, 5.3F));
    scene.use(reversed ? "b" : "a", "gate", "open");
    scene.run(apart_s);
    scene.use(reversed ? "a" : "b", "gate", "open");
    scene.run(3);
    return outcomes_of(scene);
}

TEST(Claims, RivalsAtADoorGetWhatItsKindSays) {
    const Shared<Town> push = town_of(rooms("push_door"));
    EXPECT_EQ(contest(town_of(rooms("sliding_door")), 10.8F), (Texts{"done", "done"}));
    EXPECT_EQ(contest(push, 9.2F), (Texts{"done", "done"}));
    EXPECT_EQ(contest(push, 10.8F), (Texts{"refused", "refused"}));
    EXPECT_EQ(contest(push, 10.8F, 0.3), (Texts{"refused", "refused"}));
    EXPECT_EQ(contest(push, 10.8F, 0.6), (Texts{"done", "done"}));

    const Shared<Town> pull = town_of(rooms("pull_door"));
    std::set<Texts> seen;
    for (uint64_t seed = 0; seed < 30; ++seed) {
        seen.insert(contest(pull, 9.2F, 0, seed));
        EXPECT_EQ(contest(pull, 9.2F, 0, seed), contest(pull, 9.2F, 0, seed, true));
    }
    EXPECT_EQ(
        seen,
        (std::set<Texts>{
            {"done", "refused"}, {"done", "stumbled"}, {"refused", "done"}, {"stumbled", "done"}}));
}

TEST(Claims, APlayerWhoShutsADoorAsSomeoneOpensItGetsOneOutcome) {
    Scene scene(rooms("push_door"));
    scene.add("a", at(9.2F, 5));
    scene.add_player(at(10.8F, 5));
    scene.use("player", "gate", "close");
    scene.use("a", "gate", "open");
    scene.run(0.1);
    Scene loaded = scene.reloaded();
    loaded.run(3);
    EXPECT_EQ(outcomes_of(loaded), (Texts{"done", "refused"}));
    EXPECT_EQ(loaded.events(THORP_EVENT_THING_CHANGED).size(), 1U);
}

TEST(Claims, ADesignerAddsAKindWithNoCode) {
    Scene scene(level(box(0, 0, 20, 20)) + R"([[thing_kind]]
        key = "bell"
        states = [{ key = "still" }, { key = "ringing", then = "still", after = 5 }]
        verbs = [{ key = "ring", from = ["still"], to = "ringing" }])");
    scene.send(AddThing{"bell", "bell", at(10, 10)});
    scene.add("a", at(2, 2));
    scene.use("a", "bell", "ring");
    scene.use("a", "bell", "eat");
    scene.use("a", "gong", "ring");
    for (const double seconds : {10.0, 10.0, 2.0}) {
        scene.use("a", "bell", "ring", {.approaches = true});
        scene.run(seconds);
    }
    EXPECT_EQ(scene.endings(), (Texts{"a out_of_reach", "a no_such_verb", "a no_such_thing",
                                      "a done", "a refused", "a done"}));
}

TEST(Doors, AWalkerOpensOneBeforePassingAndItShutsAgain) {
    for (const char* kind : {"sliding_door", "push_door", "pull_door"}) {
        Scene scene(rooms(kind));
        scene.watch();
        scene.walker("a", at(9, 12), at(18, 8));
        scene.run(40, 0.05, [&] {
            EXPECT_FALSE(scene.world().things().blocks(0) &&
                         std::abs(scene.where("a").at.x - 10) < 0.1F);
        });
        EXPECT_EQ(scene.endings(), Texts{"a done"});
        EXPECT_EQ(outcomes_of(scene), Texts{"done"});
        EXPECT_TRUE(scene.world().things().blocks(0));
    }
}

TEST(Doors, APlayerWhoStandsFacingOneKeepsNobodyFromIt) {
    Scene scene(rooms("push_door"));
    scene.watch();
    scene.add_player(at(9, 5));
    scene.walker("a", at(10.2F, 4.8F), at(2, 1));
    scene.run(25);
    EXPECT_EQ(scene.endings(), Texts{"a done"});
}

TEST(Doors, CrowdsFromBothSidesGetThroughOneThatMustBePushed) {
    Scene scene(rooms("push_door"));
    scene.watch();
    for (int index = 0; index < 10; ++index) {
        scene.walker(concat("a", index), at(6, 1 + static_cast<float>(index)), at(18, 5), true);
        scene.walker(concat("b", index), at(14, 1 + static_cast<float>(index)), at(2, 5), true);
    }
    scene.run(90);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 20U);
}

TEST(Doors, OneThatIsShutStopsAPlayerWhoHasNoCollisionOfTheirOwn) {
    Scene scene(rooms("push_door"));
    scene.add_player(at(9, 5));
    const auto push_on = [&] {
        scene.run(2, 0.05, [&] {
            scene.send(Pose{named("player"), {scene.where("player").at + Vec2{0.07F, 0}}, 0, true});
        });
        return scene.where("player").at.x;
    };
    EXPECT_LT(push_on(), 9.9F);
    scene.use("player", "gate", "open");
    EXPECT_GT(push_on(), 10.5F);
}

TEST(Locks, NearAndFarPeopleWithoutAKeyGoRoundOrReportThatTheyCannot) {
    for (const auto& [radius_m, with_gap] :
         {std::pair{0.0F, false}, {0.0F, true}, {1000.0F, false}, {1000.0F, true}}) {
        Scene scene(rooms("push_door", with_gap));
        scene.watch({}, radius_m);
        scene.send(
            AddPerson{"guard", at(2, 4), 1.33F, 0, true, false, {}, share(Labels{{"watch"}})});
        scene.go("guard", at(18, 4));
        scene.walker("thief", at(1, 6), at(18, 6));
        scene.run(2);
        scene.send(SetLock{"gate", true, {"watch"}});
        scene.run(0.5);
        Scene loaded = scene.reloaded();
        loaded.run(17);
        EXPECT_EQ(loaded.events(THORP_EVENT_ORDER_DONE).size(), 1U);
        scene.run(60);
        EXPECT_EQ(scene.endings(), with_gap ? (Texts{"guard done", "thief done"})
                                            : (Texts{"thief no_route", "guard done"}));

        scene.send(Warp{named("thief"), at(9.2F, 5)});
        scene.use("thief", "gate", "open");
        scene.send(SetLock{"gate", false});
        scene.go("thief", at(12, 5));
        scene.run(6);
        const Texts endings = scene.endings();
        EXPECT_EQ(Texts(endings.begin() + 2, endings.end()), (Texts{"thief locked", "thief done"}));
    }
}

TEST(Locks, ALinkCanBeShutUnderThoseOnTheirWayToIt) {
    Scene scene(village());
    scene.walker("a", at(2, 2), at(35, 4, 1));
    scene.walker("b", at(2, 3), at(35, 4, 1));
    scene.run(5);
    scene.send(SetLock{"door", true, {"b"}});
    scene.run(120);
    EXPECT_EQ(scene.endings(), (Texts{"a no_route", "b done"}));
}

TEST(Seats, OneIsFreeInTheNextTickWhateverBefallsItsHolder) {
    for (int fate = 0; fate < 7; ++fate) {
        Scene scene(level(box(0, 0, 20, 20)) +
                    "[[thing]]\nkey = 'seat'\nkind = 'seat'\nat = [10, 10]\nfacing = 1");
        scene.watch();
        scene.send(AddPerson{"a", at(4, 4), 0, 0, false});
        scene.add("b", at(10, 11.2F));
        scene.use("a", "seat", "sit", {.approaches = true});
        scene.run(30);
        scene.use("b", "seat", "sit");
        scene.run(1);
        ASSERT_EQ(scene.endings(), (Texts{"a done", "b refused"}));
        EXPECT_LT(distance(scene.where("a").at, {10, 10}), 0.02F);
        EXPECT_NEAR(angle_of(scene.bodies().facing[scene.world().crowd().body_of(scene.slot("a"))]),
                    1, 0.01);
        if (fate < 3) {
            scene.send(SetCondition{named("a"), static_cast<Condition>(fate + 1)});
        } else if (fate < 5) {
            fate == 3 ? scene.send(TakeHold{named("a")}) : scene.send(Warp{named("a"), at(2, 2)});
        } else {
            fate == 5 ? scene.watch({}, 0) : scene.go("a", at(2, 2));
        }
        scene.run(0.05);
        EXPECT_EQ(scene.world().things()[0].occupants[0], no_index) << fate;
    }
}

TEST(Seats, ALeaseEndsAndTownspeopleSitByThemselves) {
    Scene scene("start = '18:00'\n" + level(box(0, 0, 30, 30)) +
                    "[[activity]]\nkey = 'stroll'\nappeal = 5\n[[place]]\nkey = 'green'\nkind = "
                    "'green'\nat = [15, 15]\n"
                    "[[thing]]\nkey = 'bench'\nkind = 'bench'\nat = [15, 15]\n[[thing]]\nkey = "
                    "'stall'\nkind = 'counter'\nat = [2, 2]",
                5);
    scene.watch();
    scene.add("buyer", at(3, 2));
    scene.use("buyer", "stall", "buy");
    scene.run(9);
    EXPECT_NE(scene.world().things()[1].occupants[0], no_index);
    scene.run(3);
    EXPECT_EQ(scene.world().things()[1].occupants[0], no_index);
    std::set<uint32_t> sitters;
    scene.run(400, 2, [&] {
        sitters.insert(scene.world().things()[0].occupants.begin(),
                       scene.world().things()[0].occupants.end());
    });
    EXPECT_GE(sitters.size(), 4U);
}

TEST(Places, WhenAShopGoesOrMovesAllWhoQueueOrWalkToItChooseAgainAndKnowWhy) {
    for (const Occasion occasion : {Occasion::place_removed, Occasion::place_changed}) {
        Scene scene("start = '12:00'\n" + level(box(0, 0, 120, 120)) +
                        "[[activity]]\nkey = 'shop'\nappeal = 9\n[[place_kind]]\nkey = "
                        "'market'\none_per = 0\ncounters = 1" +
                        only_adults,
                    35);
        scene.send(AddPlace{"shop", "market", at(110, 110)});
        scene.watch(at(110, 110), 30);
        scene.run(75);
        const uint32_t shop = scene.world().places().find("shop");
        std::vector<uint32_t> customers;
        uint32_t queueing = 0;
        for (uint32_t slot = 0; slot < 35; ++slot) {
            if (scene.people()[slot].place == shop) {
                customers.push_back(slot);
                queueing +=
                    scene.world().life().groups().kind_for(scene.people()[slot]) == RoleKind::queue
                        ? 1
                        : 0;
            }
        }
        ASSERT_GE(customers.size(), 30U);
        ASSERT_GE(queueing, 5U);
        occasion == Occasion::place_removed ? scene.send(RemovePlace{"shop"})
                                            : scene.send(AddPlace{"shop", "market", at(10, 10)});
        scene.run(1);
        for (const uint32_t slot : customers) {
            const Person& person = scene.people()[slot];
            EXPECT_EQ(person.situation.occasion, occasion);
            EXPECT_TRUE(person.place != shop || (occasion == Occasion::place_changed &&
                                                 person.journey.goal.at == Vec2{10, 10}));
        }
    }
}

TEST(Places, OfTwelveWorkersWithElevenPlacesOneDoesSomethingElseWithOneWarning) {
    Scene scene(level(box(0, 0, 40, 40)) +
                    "[[place]]\nkey = 'mill'\nkind = 'yard'\nat = [20, "
                    "20]\n[[job]]\nkey = 'labourer'\nshare = 1e6\n"
                    "[[activity]]\nkey = 'work'\nappeal = 9" +
                    only_adults,
                12);
    scene.send(AddPlace{"mill", "yard", at(20, 20), 11});
    scene.run(1000);
    EXPECT_EQ(scene.world().places()[0].workers, 12U);
    EXPECT_EQ(scene.world().places()[0].at_work, 11U);
    ASSERT_EQ(scene.events(THORP_EVENT_LOG).size(), 1U);
    EXPECT_EQ(scene.events(THORP_EVENT_LOG)[0].text, "'mill' has 12 workers but room for 11");
}

} // namespace

} // namespace thorp::testing
