// Nothing about a person is decoration: each test changes one fact, and sees what they do change.

#include "sim/life/rules/nature.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

constexpr double day_length_s = 4320;

/// Two written people with homes of their own, in a village with one of each kind of place.
Scene village_with(const std::string& facts, const std::string& more = "") {
    std::string toml = more + "\n" + level(box(0, 0, 80, 40));
    int x = 0;
    for (const char* kind : {"home", "market", "tavern", "green", "meeting_place", "workshop"}) {
        toml += concat("[[place]]\nkey = '", kind, "'\nkind = '", kind, "'\nat = [", x += 12,
                       ", 20]\n");
    }
    return Scene(toml + "[[place]]\nkey = 'hut'\nkind = 'home'\nat = [5, 5]\n" +
                 "[[person]]\nkey = 'b'\nhome = 'hut'\n[[person]]\nkey = 'a'\nhome = 'home'\n" +
                 facts);
}

/// How often "a" begins an activity in twenty days.
int64_t times_done(std::string_view activity, const std::string& facts) {
    Scene scene = village_with(facts);
    scene.run(20 * day_length_s);
    const std::vector<Happening> begun = scene.events(THORP_EVENT_ACTIVITY);
    return std::count_if(begun.begin(), begun.end(), [&](const Happening& event) {
        return event.who == "a" && event.text == activity;
    });
}

TEST(Character, EachFactChangesWhatSomeoneDoes) {
    struct Case {
        const char* activity;
        const char* does_more;
        const char* does_less;
    };
    for (const Case& one : std::initializer_list<Case>{
             {"play", "age = 8", "age = 30"},
             {"socialise", "traits = ['sociable']", "traits = ['solitary']"},
             {"stroll", "likes = ['stroll']", ""},
             {"stroll", "", "dislikes = ['stroll']"},
             {"stroll", "interests = ['plants']", ""},
             {"drink", "money = 500", "money = 0"},
             {"stroll", "", "history = [{ kind = 'attacked' }]"},
             {"visit", "ties = [{ with = 'b', kind = 'friend' }]", "systems = { ties = false }"},
         }) {
        EXPECT_GT(times_done(one.activity, one.does_more),
                  times_done(one.activity, one.does_less) + 2)
            << one.does_more << one.does_less;
    }
}

TEST(Character, RivalsNeverShareACircle) {
    const auto times_together = [](const std::string& facts) {
        Scene scene = village_with(facts);
        int together = 0;
        scene.run(10 * day_length_s, 20, [&] {
            const uint32_t group = scene.person("a").membership.group;
            together +=
                scene.world().life().groups().kind_for(scene.person("a")) == RoleKind::circle &&
                group == scene.person("b").membership.group;
        });
        return together;
    };
    EXPECT_GT(times_together(""), 5);
    EXPECT_EQ(times_together("ties = [{ with = 'b', kind = 'rival' }]"), 0);
}

TEST(Character, SkillGrowsWithUseAndAbilityAndEarnsMore) {
    const auto after_work = [](const std::string& facts) {
        Scene scene =
            village_with("job = 'artisan'\n" + facts, "skill = [{ key = 'craft', hours = 200 }]");
        scene.run(10 * day_length_s);
        const CharacterRules& rules = scene.world().town().content.rules.character;
        return std::pair(
            skill_level(rules, scene.person("a").character, row_of(rules.skills, "craft")),
            scene.world().life().livelihood().means_of(scene.person("a")));
    };
    const auto clumsy = after_work("abilities = { deftness = 0 }");
    EXPECT_GT(clumsy.first, 0.1F);
    EXPECT_GT(after_work("abilities = { deftness = 1 }").first, 1.5F * clumsy.first);
    EXPECT_GT(after_work("skills = { craft = 0.9 }").second, clumsy.second + to_money(20));
    EXPECT_EQ(after_work("systems = { skills = false }").first, 0);
}

TEST(Character, AHouseholdSharesItsEarnings) {
    Scene scene = village_with("job = 'artisan'\n[[person]]\nkey = 'c'\nhome = 'home'\nmoney = 0\n"
                               "[[person]]\nkey = 'd'\nhome = 'hut'\nmoney = 0");
    scene.run(5 * day_length_s);
    EXPECT_GT(scene.world().life().livelihood().means_of(scene.person("c")), 0);
    EXPECT_EQ(scene.world().life().livelihood().means_of(scene.person("d")), 0);
}

TEST(Character, KinTakeAWrongHarderAndMournTheirDead) {
    Scene scene = village_with("ties = [{ with = 'b', kind = 'spouse' }]\n"
                               "[[person]]\nkey = 'c'\nhome = 'hut'");
    scene.add_player(at(70, 5));
    scene.send(RaiseIncident{"blow",
                             "attack",
                             named("player"),
                             named("b"),
                             at(70, 5),
                             false,
                             true,
                             {named("a"), named("c")}});
    scene.send(SetCondition{named("b"), Condition::dead});
    scene.run(1);
    EXPECT_LT(scene.opinion("a", "player"), 2 * scene.opinion("c", "player"));
    EXPECT_LT(scene.opinion("c", "player"), 0);
    EXPECT_NE(scene.person("a").character.moods, 0U);
    EXPECT_EQ(scene.person("c").character.moods, 0U);
}

TEST(Ties, TheyGrowOnlyBetweenThoseWhoHaveMet) {
    for (const float radius : {0.0F, 1000.0F}) {
        Scene scene(level(box(0, 0, 40, 20)));
        scene.watch({}, radius);
        scene.add("a", at(2, 2));
        scene.add("b", at(9, 2));
        scene.add("c", at(30, 15));
        scene.send(Scene::order(OrderKind::talk, {"a", "b"}));
        scene.run(30);
        EXPECT_GT(scene.opinion("a", "b"), 0);
        EXPECT_GT(scene.opinion("b", "a"), 0);
        EXPECT_EQ(scene.opinion("a", "c"), 0);
    }
}

TEST(Ties, BirkaMakesFriendsAndRivalsWithinBoundedMemory) {
    Scene scene(birka(), Scene::with_people(800));
    scene.run(20 * day_length_s);
    std::map<std::string, int> changes;
    for (const Happening& event : scene.events(THORP_EVENT_CHANGED)) {
        ++changes[event.text];
    }
    EXPECT_GT(changes["best_friend"], 40);
    EXPECT_GT(changes["worst_rival"], 2);
    size_t bytes = 0;
    for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
        bytes += sizeof(Person) + scene.people().feelings(slot).size_bytes() +
                 scene.people().knowledge(slot).size_bytes() +
                 scene.people().memories(slot).size_bytes();
    }
    EXPECT_LT(bytes / scene.people().slot_count(), 1000U);
}

TEST(Opinions, TheyAreSumsOfReasonsThatFadeAlikeInOneStepOrMany) {
    constexpr double minute_s = 3;
    std::vector<float> opinions;
    for (const int steps : {1, 480}) {
        Scene scene = village_with("", "reason = [{ key = 'gift', half_life = 0.333333 }]");
        scene.add_player(at(70, 5));
        scene.set("a", {Topic::opinion, "gift", {}, 20}, "player");
        scene.set("a", {Topic::tie, "friend", {}, 1}, "player");
        scene.run(0);
        EXPECT_FLOAT_EQ(scene.opinion("a", "player"), 60);
        scene.run(480 * minute_s, 480 * minute_s / steps, [] {});
        opinions.push_back(scene.opinion("a", "player"));
    }
    EXPECT_NEAR(opinions[0], 50, 0.01);
    EXPECT_EQ(opinions[0], opinions[1]);
}

TEST(Opinions, AFactionsStandingIsItsMembersMeanAndWhatTheyShare) {
    Scene scene = village_with("faction = 'guild'", "faction = [{ key = 'guild' }]");
    scene.add_player(at(70, 5));
    scene.set("b", {Topic::faction, "guild"});
    scene.set("a", {Topic::opinion, "robbed_me", {}, -40}, "player");
    scene.send(AddStanding{"guild", named("player"), "bounty_paid", 30});
    scene.run(0);
    EXPECT_FLOAT_EQ(scene.world().life().opinions().reputation(0, scene.slot("player")), 10);
    EXPECT_FLOAT_EQ(scene.reloaded().opinion("b", "player"), 30);
}

TEST(Facts, EachChangeRaisesAnEventAndABadOneIsRefusedByName) {
    Scene scene = village_with("");
    scene.set("a", {Topic::job, "artisan"});
    scene.set("a", {Topic::home, {}, "hut"});
    scene.set("a", {Topic::money, {}, {}, 7});
    scene.set("a", {Topic::need, "food", {}, 1});
    scene.set("a", {Topic::home, {}, "palace"});
    scene.set("nobody", {Topic::money});
    scene.run(0);
    EXPECT_EQ(scene.events(THORP_EVENT_CHANGED).size(), 4U);
    EXPECT_EQ(scene.person("a").home, scene.person("b").home);
    EXPECT_EQ(scene.person("a").character.money, to_money(7));
    const std::vector<Happening> refusals = scene.events(THORP_EVENT_COMMAND_FAILED);
    ASSERT_EQ(refusals.size(), 2U);
    EXPECT_EQ(refusals[0].text, "there is no place 'palace'");
    EXPECT_EQ(refusals[1].text, "'nobody' is not in the town");
    scene.run(2);
    EXPECT_EQ(scene.world().town().content.rules.activities[scene.person("a").activity].key, "eat");
}

} // namespace
} // namespace thorp::testing
