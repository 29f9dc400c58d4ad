// Who comes to know of an incident, and what they do about it. Each scene is run watched and not.

#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

class Witnessing : public ::testing::TestWithParam<float> {
protected:
    static Scene yard(const std::string& more = "") {
        Scene scene(more + "\n" + level(box(0, 0, 100, 30), box(12, 0, 13, 9)));
        scene.watch({}, GetParam());
        scene.add_player(at(10, 5));
        return scene;
    }

    /// Someone who stands there of their own accord, and so is free to react.
    static std::string idler(std::string_view key, int x, int y, std::string_view more = "") {
        return std::string(
            concat("[[person]]\nkey = '", key, "'\nat = [", x, ", ", y, "]\n", more, "\n"));
    }
};

TEST_P(Witnessing, OnlyTheWatcherKnowsOfATheftBesideASleeperAndAWall) {
    Scene scene = yard(
        idler("sleeper", 9, 4, "schedule = [{ from = '0:00', at = [9, 4], activity = 'sleep' }]"));
    scene.add("behind", at(14, 5));
    scene.add("watcher", at(5, 5));
    scene.add("far", at(5, 25));
    scene.run(3);
    scene.raise("purse", "theft", "player", at(10, 5));
    scene.run(1);
    ASSERT_EQ(scene.events(THORP_EVENT_LEARNED).size(), 1U);
    EXPECT_EQ(scene.events(THORP_EVENT_LEARNED)[0].who, "watcher");
    EXPECT_LT(scene.opinion("watcher", "player"), 0);
}

TEST_P(Witnessing, WhoOnlyHearsItOrSeesADisguiseBlamesNobody) {
    Scene scene = yard();
    scene.add("hearer", at(30, 29));
    scene.add("near", at(5, 5));
    scene.send(RaiseIncident{"blow", "attack", named("player"), named(""), at(5, 8), true});
    scene.run(1);
    EXPECT_EQ(scene.known("hearer", "blow")->source, Source::heard);
    EXPECT_EQ(scene.known("near", "blow")->source, Source::saw);
    EXPECT_EQ(scene.opinion("near", "player"), 0);
    scene.send(SetKnowledge{named("near"), "blow"});
    scene.run(1);
    EXPECT_LT(scene.opinion("near", "player"), 0);
    scene.send(SetKnowledge{named("near"), "blow", Knowing::nothing});
    scene.run(1);
    EXPECT_EQ(scene.opinion("near", "player"), 0);
}

TEST_P(Witnessing, TheOwnerReactsWithinASecondAndTheirOpinionFallsOnce) {
    Scene scene = yard(idler("owner", 6, 5, "facing = 0") + idler("other", 6, 7));
    scene.run(1);
    scene.raise("purse", "theft", "player", at(10, 5), "owner");
    scene.run(1);
    EXPECT_EQ(scene.events(THORP_EVENT_REACTED).at(0).who, "owner");
    EXPECT_NEAR(scene.opinion("owner", "player"), -40, 0.1);
    scene.send(SetKnowledge{named("owner"), "purse"});
    scene.send(Scene::order(OrderKind::talk, {"owner", "other"}));
    scene.run(30);
    EXPECT_NEAR(scene.opinion("owner", "player"), -40, 0.1);
    EXPECT_EQ(scene.people().feelings(scene.slot("owner"))[0].incident,
              scene.world().life().incidents().need("purse").id);
}

TEST_P(Witnessing, NewsTravelsThroughConversationsAndThroughASave) {
    Scene first = yard();
    first.add("witness", at(5, 5));
    first.add("second", at(40, 20));
    first.add("third", at(90, 20));
    first.raise("purse", "theft", "player", at(10, 5));
    first.send(Scene::order(OrderKind::talk, {"witness", "second"}));
    first.run(5);
    Scene scene = first.reloaded();
    EXPECT_EQ(scene.known("second", "purse"), nullptr);
    scene.run(40);
    EXPECT_EQ(scene.known("third", "purse"), nullptr);
    scene.send(Scene::order(OrderKind::talk, {"second", "third"}));
    scene.run(90);
    ASSERT_EQ(scene.events(THORP_EVENT_LEARNED).size(), 2U);
    EXPECT_EQ(scene.events(THORP_EVENT_LEARNED)[0].other, "witness");
    EXPECT_EQ(scene.events(THORP_EVENT_LEARNED)[1].other, "second");
}

TEST_P(Witnessing, AWitnessWhoIsStoppedOnTheWayReportsNothing) {
    for (const bool is_stopped : {false, true}) {
        Scene scene =
            yard(idler("owner", 6, 5, "facing = 0") + idler("watch", 95, 25, "tags = ['guard']"));
        scene.run(1);
        scene.raise("purse", "theft", "player", at(10, 5), "owner");
        scene.run(5);
        if (is_stopped) {
            scene.send(SetCondition{named("owner"), Condition::knocked_out});
        }
        scene.run(80);
        EXPECT_EQ(scene.known("watch", "purse") == nullptr, is_stopped);
        EXPECT_EQ(distance(scene.where("watch").at, {10, 5}) > 20, is_stopped);
    }
}

TEST_P(Witnessing, ACorpseIsFoundLaterUnlessItHasBeenTakenAway) {
    for (const bool is_taken : {false, true}) {
        Scene scene = yard();
        scene.add("victim", at(50, 20));
        scene.add("passer", at(95, 20));
        scene.send(SetCondition{named("victim"), Condition::dead});
        scene.raise("body", "corpse", "player", at(50, 20), "victim");
        scene.run(600);
        EXPECT_TRUE(scene.events(THORP_EVENT_LEARNED).empty());
        if (is_taken) {
            scene.send(EndIncident{"body"});
        }
        scene.go("passer", at(20, 20));
        scene.run(70);
        const Belief* known = scene.known("passer", "body");
        EXPECT_EQ(known != nullptr && known->source == Source::found && !known->names_culprit(),
                  !is_taken);
    }
}

TEST_P(Witnessing, AReactionCanBeHandedOverOrSwitchedOff) {
    Scene scene = yard(
        "incident_kind = [{ key = 'spell', sight = 20, reactions = [{ do = 'hand_over' }] }]\n" +
        idler("a", 6, 5) + idler("b", 6, 7, "systems = { reactions = false }"));
    scene.raise("flash", "spell", "player", at(10, 5));
    scene.run(1);
    EXPECT_TRUE(scene.person("a").is_held());
    EXPECT_FALSE(scene.person("b").is_held());
    EXPECT_NE(scene.known("b", "flash"), nullptr);
}

TEST_P(Witnessing, ASwordEmptiesTheMarketWhichSlowlyFillsAgain) {
    Scene scene(birka(), Scene::with_people(800));
    const Position market =
        scene.world().places()[scene.world().places().find("harbour-market")].position;
    const auto crowd = [&] {
        int count = 0;
        for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
            const Person& person = scene.people()[slot];
            count += person.alive && distance(scene.where(person.key).at, market.at) < 11 ? 1 : 0;
        }
        return count;
    };
    scene.run(700);
    scene.watch(market, GetParam() / 20);
    scene.add_player(market);
    scene.run(20);
    const int before = crowd();
    ASSERT_GT(before, 25);
    scene.raise("sword", "attack", "player", market);
    scene.run(40);
    EXPECT_LT(crowd(), before / 4);
    scene.run(60);
    EXPECT_LT(crowd(), before / 2);
    scene.run(600);
    EXPECT_GT(crowd(), before / 2);
}

INSTANTIATE_TEST_SUITE_P(Radius, Witnessing, ::testing::Values(0.0F, 1000.0F));

TEST(Incidents, OneOfAnUnknownKindOrAboutNobodyIsRefusedByName) {
    Scene scene(level(box(0, 0, 9, 9)));
    scene.add("a", at(2, 2));
    scene.raise("one", "thetf", "a", at(2, 2));
    scene.raise("two", "theft", "ghost", at(2, 2));
    scene.run(1);
    const std::vector<Happening> refusals = scene.events(THORP_EVENT_COMMAND_FAILED);
    ASSERT_EQ(refusals.size(), 2U);
    EXPECT_NE(refusals[0].text.find("'thetf'"), std::string::npos);
    EXPECT_NE(refusals[1].text.find("'ghost'"), std::string::npos);
}

TEST(Incidents, AGrudgeForAMurderOutlastsYearsOfSmallTalk) {
    Scene scene("systems = { death = false, migration = false }\n" + village(), 30);
    scene.add_player(at(2, 2));
    scene.send(RaiseIncident{
        "deed", "murder", named("player"), named(""), at(2, 2), false, true, {named("citizen-1")}});
    scene.run(1);
    const float at_first = scene.opinion("citizen-1", "player");
    scene.send(SetCondition{named("player"), Condition::knocked_out});
    scene.send(Skip{Time{2} * 365 * 4320000});
    for (int year = 0; year < 2; ++year) {
        scene.run(365 * 4320);
    }
    EXPECT_LT(scene.opinion("citizen-1", "player"), 0.75F * at_first);
    EXPECT_GT(scene.people().feelings(scene.slot("citizen-1")).size(), 8U);
}

} // namespace
} // namespace thorp::testing
