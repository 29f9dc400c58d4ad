// What the town remembers, and the stories in it.
#include "support/talk.hpp"

namespace thorp::testing {
namespace {

const std::string one_household =
    field(30, 30) +
    bystander("gran", {5, 5},
              "sex = 'female'\nage = 70\nties = [{ with = 'ada', kind = 'child' }]") +
    bystander("ada", {7, 5},
              "sex = 'female'\nage = 40\nties = [{ with = 'bram', kind = 'spouse' }, { with = "
              "'pia', kind = 'child' }]") +
    bystander("bram", {9, 5}, "sex = 'male'\nage = 41") +
    bystander("pia", {11, 5}, "sex = 'female'\nage = 8");

TEST(Chronicle, ItKeepsCausesAndNamesThroughDeathASaveAndAPatch) {
    Play play(one_household +
              "[[deed]]\nkey = 'stab'\nincident = 'murder'\neffects = [{ kill = true }]\n");
    play.act("deed", R"("who": "gran", "deed": "stab", "target": "ada")");
    play.run(1);
    play.save_and_load();
    patch_to(play, one_household + "[[trait]]\nkey = 'new'\n");
    const std::vector<Json> entries = chronicle_of(play);
    ASSERT_GE(entries.size(), 4U);
    EXPECT_EQ(entries[0]["text"], "Gran murdered Ada.");
    EXPECT_EQ(entries[1]["text"], "Ada died.");
    EXPECT_EQ(entries[1]["because"], Json::array({entries[0]["id"]}));
    EXPECT_EQ(entries[2]["text"], "Bram lost his wife, Ada.");
    EXPECT_EQ(entries[3]["text"], "Pia, still a child, lost her mother, Ada.");
    EXPECT_EQ(entries[3]["because"], Json::array({entries[1]["id"]}));

    const auto biography = [&](std::string_view key) {
        return json_of(
            play, [&](Reader& reader, thorp_text& json) { return reader.biography(key, json); });
    };
    EXPECT_EQ(biography("ada")["state"], "dead");
    EXPECT_EQ(biography("ada")["spouses"][0]["key"], "bram");
    EXPECT_EQ(biography("pia")["parents"][0]["parents"][0]["key"], "gran");
    EXPECT_EQ(biography("gran")["children"][0]["children"][0]["key"], "pia");
    add_ulf(play);
    EXPECT_TRUE(ask(play, "bram", "where", "ada").subject.starts_with("where-dead"));
}

TEST(Chronicle, ItIsBoundedAndTriviaGoFirst) {
    Play play(one_household + "[chronicle]\nentries = 40\n");
    commit(play, "murder", R"("who": "gran", "at": [5, 5])");
    for (int gift = 0; gift < 300; ++gift) {
        play.act("incident",
                 fmt::format(
                     R"("key": "g{}", "kind": "gift", "who": "ada", "victim": "pia", "at": [5, 5])",
                     gift));
        play.run(60);
    }
    const std::vector<Json> entries = chronicle_of(play);
    EXPECT_LE(entries.size(), 40U);
    EXPECT_EQ(entries.front()["kind"], "murder");
    EXPECT_EQ(entries.back()["id"], 301);
}

TEST(Chronicle, ANewTownBeginsWithTheDecadesThatItsPeopleRemember) {
    Play play("", {.people = 300, .built_in = "birka"});
    const std::vector<Json> entries = chronicle_of(play);
    ASSERT_GT(entries.size(), 100U);
    EXPECT_LT(entries.front()["day"], -30 * 365);
    EXPECT_TRUE(std::ranges::is_sorted(entries, {},
                                       [](const Json& entry) { return entry["t"].get<double>(); }));
    EXPECT_TRUE(std::ranges::any_of(entries, [](const Json& entry) {
        return entry["kind"] == "born" && !entry["because"].empty();
    }));
}

TEST(Stories, OneIsDataAndIsToldAsItUnfolds) {
    Play play(one_household + R"(
[[story]]
key = "ingratitude"
title = "{taker} bites the hand"
steps = [{ kinds = ["gift"], who = "giver", other = "taker" }, { kinds = ["theft"], who = "taker", other = "giver" },
         { kinds = ["attack"], who = "giver", other = "taker", within = 0.01 }]
)");
    int count = 0;
    const auto happen = [&](std::string_view kind, std::string_view who, std::string_view victim) {
        play.act(
            "incident",
            fmt::format(
                R"("key": "i{}", "kind": "{}", "who": "{}", "victim": "{}", "at": [5, 5], "witnesses": [])",
                ++count, kind, who, victim));
        play.run(hour_s);
    };
    happen("gift", "gran", "bram");
    happen("theft", "ada", "gran");
    EXPECT_TRUE(play.heard(THORP_EVENT_STORY).empty());
    happen("theft", "bram", "gran");
    happen("attack", "gran", "bram");
    const std::vector<Heard> told = play.heard(THORP_EVENT_STORY);
    ASSERT_EQ(told.size(), 2U);
    EXPECT_EQ(told[0].text + ", " + told[0].who + ", " + told[0].other,
              "Bram bites the hand, gran, bram");
    EXPECT_NEAR(told[0].value, 2.0 / 3, 0.01);
    EXPECT_EQ(told[1].value, 1);
    const Json stories = json_of(
        play, [](Reader& reader, thorp_text& json) { return reader.stories(9, json); })["stories"];
    ASSERT_EQ(stories.size(), 1U);
    EXPECT_EQ(stories[0]["entries"], Json({1, 3, 4}));
    EXPECT_NE(refusal_of(one_household +
                         "[[story]]\nkey = 's'\nsteps = [{ kinds = ['gift'], who = 'a' "
                         "}, { kinds = ['gift'], who = 'b' }]\n")
                  .find("the step before it has"),
              std::string::npos);
}

} // namespace
} // namespace thorp::testing
