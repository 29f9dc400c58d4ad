#include "support/dealings.hpp"

namespace thorp::testing {
namespace {

const std::string two_unlike = square_field + R"(
[[good]]
key = "loaf"
[[office]]
key = "reeve"
holder = "ylva"
[[pattern]]
key = "wealthy"
money = { min = 40 }
[[place]]
key = "hut"
kind = "home"
at = [50, 20]
[[incident]]
key = "old"
kind = "theft"
who = "tor"
known_to = ["ylva"]
)" + loiterer("ylva", R"(sex = "female"
age = 30.9
money = 50
tags = ["seer"]
traits = ["brave"]
home = "hut"
job = "housekeeper"
owns = { loaf = 2 }
statuses = ["bruised"]
skills = { craft = 0.7 }
needs = { food = 0.9 }
ties = [{ with = "kin", kind = "spouse" }]
opinions = [{ of = "tor", reason = "old_grudge" }])") +
                               loiterer("tor", "age = 70\nmoney = 1\nneeds = { food = 0 }") +
                               loiterer("kin");

TEST(Patterns, EachKeyTellsTwoPeopleApart) {
    for (const std::string_view pattern : {"is = 'ylva'",
                                           "is = 'seer'",
                                           "is = 'brave'",
                                           "is = 'adult'",
                                           "is = 'housekeeper'",
                                           "is = 'hut'",
                                           "is = 'bruised'",
                                           "is = 'reeve'",
                                           "is = 'wealthy'",
                                           "is = ['adult', 'elder'], also = 'brave'",
                                           "not = ['elder', 'timid']",
                                           "sex = 'female'",
                                           "age = { max = 30 }",
                                           "money = { min = 30 }",
                                           "owns = { loaf = { min = 2 } }",
                                           "needs = { food = { min = 0.8 } }",
                                           "skills = { craft = { min = 0.5 } }",
                                           "employed = true",
                                           "married = true",
                                           "opinion = { max = -20 }",
                                           "tie = 'old_grudge'",
                                           "of = 'kin', tie = 'spouse'",
                                           "knows = 'theft'",
                                           "blames = 'theft'"}) {
        Play play(two_unlike + fmt::format("[[deed]]\nkey = 'nod'\nactor = {{ {} }}\n", pattern));
        play.run(45); // Ylva has to walk from her hut.
        play.act("deed", R"("who": "ylva", "deed": "nod", "target": "tor", "if_open": true)");
        play.act("deed", R"("who": "tor", "deed": "nod", "target": "ylva", "if_open": true)");
        play.run(1);
        EXPECT_EQ(play.who(THORP_EVENT_DEED), std::set<std::string>{"ylva"}) << pattern;
    }
}

class PatternsElsewhere : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, PatternsElsewhere, ::testing::Bool());

TEST_P(PatternsElsewhere, SheVisitsThePlayerOnceSheLikesThem) {
    Play play = begin(square_field + R"([[person]]
key = "ylva"
schedule = [{ from = "00:00", place = "square" }, { from = "12:00", visit = "player", actor = { opinion = { min = 25 } } }]
)");
    play.add_avatar("player", {50, 20});
    play.run_to_hour(13);
    EXPECT_GT(play.at("ylva").metres_to({50, 20}), 30);
    play.act(
        "set_fact",
        R"("who": "ylva", "topic": "opinion", "key": "old_friend", "other": "player", "value": 40)");
    play.run_to_hour(24 + 13);
    EXPECT_LT(play.at("ylva").metres_to({50, 20}), 3);
    play.act("warp", R"("who": "player", "to": [30, 25])");
    play.run(60);
    EXPECT_LT(play.at("ylva").metres_to({30, 25}), 3);
}

TEST_P(PatternsElsewhere, ALockOpensToWhoeverFitsJustNow) {
    Play play = begin(std::string(two_rooms) + "locked_to = { money = { min = 100 } }\n");
    play.add_held("ulf", {5, 5});
    const auto tries_the_door = [&] {
        play.act("go_to", R"("who": "ulf", "to": [15, 5])");
        play.run(30);
        return play.ending_of("ulf");
    };
    play.act("set_fact", R"("who": "ulf", "topic": "money", "value": 5)");
    EXPECT_EQ(tries_the_door(), "no_route");
    play.act("set_fact", R"("who": "ulf", "topic": "money", "value": 100)");
    play.run(1);
    play.save_and_load();
    EXPECT_EQ(tries_the_door(), "done");
}

TEST_P(PatternsElsewhere, GatheringsAndReactionsTakeThem) {
    Play play = begin(two_unlike + R"(
[[gathering]]
key = "moot"
place = "hut"
activity = "rest"
from = "08:00"
who = { age = { min = 60 } }
[[incident_kind]]
key = "theft"
reactions = [{ who = { opinion = { max = -20 } }, do = "flee" }]
)");
    play.act(
        "incident",
        R"("key": "new", "kind": "theft", "who": "tor", "at": [10, 10], "witnesses": ["ylva", "kin"])");
    play.run_to_hour(8.5);
    EXPECT_EQ(play.who(THORP_EVENT_REACTED), std::set<std::string>{"ylva"});
    const std::vector<Heard> guests = heard_of(play, THORP_EVENT_ACTIVITY, "rest");
    ASSERT_EQ(guests.size(), 1U);
    EXPECT_EQ(guests[0].who, "tor");
}

TEST(PatternsOfJobs, OnlyThoseWhoFitAreGivenOne) {
    Play play(field(150, 150) +
                  "[[job]]\nkey = 'artisan'\nactor = { sex = 'female', age = { min = 30 } }\n",
              {.people = 200});
    play.run(20 * day_s);
    int artisans = 0;
    for (int number = 1; number <= 200; ++number) {
        const std::string key = fmt::format("citizen-{}", number);
        if (const Json life =
                play.who(THORP_EVENT_DIED).contains(key) ? Json::object() : play.life(key);
            life.value("job", "") == "artisan") {
            ++artisans;
            EXPECT_TRUE(life["sex"] == "female" && life["age"] >= 30) << key;
        }
    }
    EXPECT_GT(artisans, 3);
}

TEST(PatternsAndEffects, AMistakeIsNamedWithItsLine) {
    const std::vector<std::pair<std::string_view, std::string_view>> mistakes{
        {"actor = { agee = { min = 1 } }", "did you mean 'age'"},
        {"actor = { age = 30 }", "must be a range"},
        {"actor = { age = { min = 30, max = 20 } }", "'max'"},
        {"actor = 'guard'", "must be a pattern"},
        {"actor = { is = [] }", "must have 1 to 64 names"},
        {"target = { doing = 'drinking' }", "unknown activity 'drinking'"},
        {"place = { age = { min = 1 } }", "unknown key 'age'"},
        {"effects = [{ on = 'target' }]", "changes nothing"},
        {"effects = [{ coins = 1, status = 'ill' }]", "changes one thing"},
        {"effects = [{ coins = 1 }]", "need a 'from' or a 'to'"},
        {"effects = [{ status = 'il' }]", "did you mean 'ill'"},
        {"effects = [{ status = 'burning' }]", "needs on = \"place\""},
        {"effects = [{ reason = 'spouse' }]", "is a tie"},
        {"effects = [{ status = 'ill', amount = 2 }]", "'amount' means nothing"},
        {"effects = [{ variable = 'rain' }]", "either 'amount' or 'set'"},
    };
    for (const auto& [line, cause] : mistakes) {
        const std::string refusal =
            refusal_of(field(20, 20) + fmt::format("[[deed]]\nkey = 'nod'\n{}\n", line));
        EXPECT_NE(refusal.find("test.toml:5: "), std::string::npos) << refusal;
        EXPECT_NE(refusal.find(cause), std::string::npos) << refusal;
    }
}

std::string problems_with(const std::string& toml) {
    const Play play("people = 0\n" + toml + field(20, 20));
    return app::ask(play.town(), &Town::problems).dump();
}

TEST(CheckingDeeds, ItFindsAPatternThatNobodyCanFit) {
    for (const std::string_view pattern :
         {"is = 'gaurd'", "is = 'timid', not = ['timid', 'brave']",
          "is = 'child', age = { min = 20 }", "is = 'child', also = 'elder'",
          "hunger = { min = 2 }", "money = { max = -1 }"}) {
        EXPECT_NE(problems_with(fmt::format("[[deed]]\nkey = 'nod'\nactor = {{ {} }}\n", pattern))
                      .find("test.toml:4: nobody can fit this pattern"),
                  std::string::npos)
            << pattern;
    }
    EXPECT_EQ(problems_with("game_names = ['hero']\n[[deed]]\nkey = 'nod'\nactor = { is = ['hero', "
                            "'child'], age = { min = 20 } }\n"),
              "[]");
}

TEST(CheckingDeeds, ItFindsARecipeWithNoSource) {
    const std::string ring = R"([[good]]
key = "egg"
[[good]]
key = "hen"
[[recipe]]
key = "hatch"
takes = { egg = 1 }
makes = { hen = 1 }
[[recipe]]
key = "lay"
takes = { hen = 1 }
makes = { egg = 2 }
[[job]]
key = "labourer"
share = 0
recipes = ["hatch", "lay"]
)";
    EXPECT_NE(problems_with(ring).find("test.toml:6: the recipe 'hatch' has no source of 'egg'"),
              std::string::npos);
    EXPECT_EQ(problems_with(ring + "[[place]]\nkey = 'run'\nat = [5, 5]\nstock = { hen = 1 }\n"),
              "[]");
}

TEST(CheckingDeeds, ItFindsAChainWithNoEnd) {
    const auto chain = [](std::string_view more) {
        return problems_with(
            fmt::format("[[deed]]\nkey = 'tit'\neffects = [{{ deed = 'tat' }}]\n"
                        "[[deed]]\nkey = 'tat'\neffects = [{{ deed = 'tit'{} }}]\n",
                        more));
    };
    EXPECT_NE(chain("").find("test.toml:2: the chain of deeds 'tit', 'tat' has no end"),
              std::string::npos);
    EXPECT_EQ(chain(", chance = 0.9"), "[]");
}

} // namespace
} // namespace thorp::testing
