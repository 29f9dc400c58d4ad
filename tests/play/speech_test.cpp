// Which line is said, how its blanks are filled, and talks with a player.
#include "support/talk.hpp"

namespace thorp::testing {
namespace {

std::string line_on(std::string_view on, std::string_view key, std::string_view text,
                    std::string_view more = {}) {
    return fmt::format("[[line]]\nkey = '{}'\non = '{}'\ntext = \"{}\"\n{}\n", key, on, text, more);
}

const std::string porch =
    field(60, 30) + "[[place]]\nkey = 'well'\nat = [10, 10]\nradius = 4\n" +
    bystander("astrid", {10, 10}, "sex = 'female'\nties = [{ with = 'bo', kind = 'sibling' }]") +
    bystander("bo", {12, 10}, "sex = 'male'") + bystander("old_wim", {50, 20}, "sex = 'male'");

class Speech : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Speech, ::testing::Bool());

TEST_P(Speech, TheTownsOwnWinThenTheFreshThenTheMostSpecific) {
    Play play = begin(porch + line_on("greet", "a", "A") + line_on("greet", "b", "B") +
                      line_on("greet", "wet", "Wet, {listener}",
                              "when = { rain = 1 }\nspeaker = { is = 'astrid' }"));
    add_ulf(play);
    play.act("set_variable", R"("key": "rain", "value": 1)");
    EXPECT_EQ(ask(play, "astrid", "greet").text, "Wet, Ulf");
    play.save_and_load();
    const std::set<std::string> next{ask(play, "astrid", "greet").subject,
                                     ask(play, "astrid", "greet").subject};
    EXPECT_EQ(next, (std::set<std::string>{"a", "b"}));
    EXPECT_NE(ask(play, "bo", "greet").subject, "wet");
    play.run(301);
    EXPECT_EQ(ask(play, "astrid", "greet").subject, "wet");
}

TEST(Blanks, PeopleAreIYouKinOrANameAsTheSpeakerWouldHaveIt) {
    const auto told = [](std::string_view teller, std::string_view fields) {
        Play play(
            porch +
            line_on("incident", "all",
                    "{what} {setting}. {about.own} fault; {about:he|she|they} {about/x|y|z}.") +
            "[beliefs]\nlying = 0\n");
        add_ulf(play);
        commit(play, "theft",
               fmt::format(R"({}, "at": [10, 10], "witnesses": ["{}"])", fields, teller));
        return ask(play, teller, "incident", "it").text;
    };
    EXPECT_EQ(told("astrid", R"("who": "bo", "victim": "astrid")"),
              "My brother stole from me just now, at the well. My brother's fault; he z.");
    EXPECT_EQ(told("bo", R"("who": "player", "victim": "astrid")"),
              "You stole from my sister just now, at the well. Your fault; they y.");
    EXPECT_EQ(told("astrid", R"("who": "astrid", "victim": "old_wim")"),
              "I stole from Old Wim just now, at the well. My fault; she x.");
    EXPECT_EQ(told("old_wim", R"("who": "astrid", "victim": "player")"),
              "Astrid stole from you just now, at the well. Astrid's fault; she z.");
}

TEST(Blanks, TimeIsToldAsItPasses) {
    Play play(porch + line_on("incident", "when", "{when}"));
    add_ulf(play);
    play.run_to_hour(9);
    commit(play, "murder", R"("who": "old_wim", "at": [10, 10], "witnesses": ["bo"])");
    for (const auto& [hour, words] :
         std::vector<std::pair<double, std::string>>{{10, "A little while ago"},
                                                     {15, "This morning"},
                                                     {30, "Yesterday"},
                                                     {80, "Three days ago"},
                                                     {24 * 15, "Two weeks ago"},
                                                     {24 * 100, "Three months ago"}}) {
        play.run_to_hour(hour);
        EXPECT_EQ(ask(play, "bo", "incident", "it").text, words);
    }
}

TEST(Blanks, ANameStaysTextAndAKeyIsNeverSaid) {
    Play play(porch + line_on("greet", "hello", "{listener}! {{x}"));
    play.act("add_avatar", R"("key": "player", "name": "{speaker} %s", "at": [1, 1])");
    play.add_avatar("guest-2", {2, 2});
    EXPECT_EQ(ask(play, "bo", "greet").text, "{speaker} %s! {x}");
    play.act("ask", R"("who": "astrid", "by": "guest-2", "question": "greet")");
    play.settle();
    EXPECT_EQ(play.heard(THORP_EVENT_SAID).back().text, "Stranger! {x}");
}

TEST(Lines, AFaultyOneIsRefusedAtItsLine) {
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {line_on("greet", "a", "{listner}"), "did you mean 'listener'"},
             {line_on("greet", "a", "{listener"), "never closed"},
             {line_on("greet", "a", "{listener:he}"), "two or three choices"},
             {line_on("gret", "a", "A"), "did you mean 'greet'"},
             {line_on("greet", "a", "A", "case = 'sore'"), "unknown case"},
             {line_on("greet", "a", "A") + line_on("greet", "a", "B"), "already a line 'a'"}}) {
        const std::string refusal = refusal_of(field(9, 9) + line);
        EXPECT_TRUE(refusal.find("test.toml:") != std::string::npos &&
                    refusal.find(cause) != std::string::npos)
            << refusal;
    }
}

TEST(Lines, CheckFindsWhatCanNeverComeUp) {
    const Play play(field(9, 9) + line_on("deed", "a", "A", "about = 'insalt'") +
                    "[[question]]\nkey = 'riddle'\n" +
                    "[[story]]\nkey = 's'\nsteps = [{ kinds = ['maried'], who = 'a' }, { kinds = "
                    "['died'], who = 'a' }]\n");
    thorp_text json{};
    check(play.town().problems(json));
    for (const char* cause : {"did you mean 'insult'", "no line answers the question 'riddle'",
                              "did you mean 'married'"}) {
        EXPECT_NE(view_of(json).find(cause), std::string::npos) << view_of(json);
    }
}

TEST(Asking, AWrittenPersonCanBeLeftSilentAndStillGivesTheFacts) {
    Play play(porch + bystander("mute", {11, 11}, "systems = { built_in_lines = false }"));
    add_ulf(play);
    commit(play, "theft", R"("who": "old_wim", "at": [10, 10], "witnesses": ["mute", "bo"])");
    const Heard answer = ask(play, "mute", "incident", "it");
    EXPECT_EQ(answer.text + answer.subject, "");
    EXPECT_EQ(answer.about + " " + answer.place, "old_wim well");
    EXPECT_NE(ask(play, "bo", "incident", "it").text, "");
}

TEST(Asking, WhatIsToldGoesByWhatTheyThinkOfTheAsker) {
    Play play(porch);
    add_ulf(play);
    commit(play, "theft", R"("who": "old_wim", "at": [10, 10], "witnesses": ["bo"])");
    const auto sour = [&](int amount) {
        play.act(
            "set_fact",
            fmt::format(
                R"("who": "bo", "topic": "opinion", "key": "old_grudge", "other": "player", "value": {})",
                amount));
    };
    sour(-15);
    const Heard grudging = ask(play, "bo", "incident", "it");
    EXPECT_EQ(grudging.about + "/" + grudging.place, "/well");
    sour(-80);
    EXPECT_TRUE(ask(play, "bo", "incident", "it").subject.starts_with("refuse"));
}

TEST(Asking, ATownAddsQuestionsAndTheTopicsAreThoseWithAnswers) {
    Play play(porch + "[[question]]\nkey = 'ring'\ntext = 'Seen a ring, {listener}?'\n" +
              line_on("ring", "ring", "In the well.", "speaker = { is = 'bo' }"));
    add_ulf(play);
    commit(
        play, "theft",
        R"("who": "old_wim", "victim": "astrid", "at": [10, 10], "witnesses": ["bo", "player"])");
    EXPECT_EQ(ask(play, "bo", "ring").text, "In the well.");
    EXPECT_TRUE(ask(play, "astrid", "ring").subject.starts_with("shrug"));
    const auto topics_with = [&](std::string_view who) {
        const std::array ids{play.id_of(who), play.id_of("player")};
        std::set<std::string> texts;
        for (const Json& topic : json_of(play, [&](Reader& reader, thorp_text& json) {
                 return reader.topics(ids[0], ids[1], json);
             })) {
            texts.insert(topic.at("text"));
        }
        return texts;
    };
    EXPECT_TRUE(topics_with("bo").contains("Seen a ring, Bo?"));
    EXPECT_TRUE(topics_with("bo").contains(
        "I hear that Old Wim stole from Astrid. What do you know of it?"));
    EXPECT_FALSE(topics_with("astrid").contains("Seen a ring, Astrid?"));
    EXPECT_FALSE(topics_with("astrid").contains(
        "I hear that Old Wim stole from you. What do you know of it?"));
}

TEST(Asking, TheWayHasADirectionAndABadQuestionIsRefused) {
    Play play(porch + line_on("way", "way", "{direction}, {distance}"));
    add_ulf(play);
    EXPECT_EQ(ask(play, "old_wim", "way", "well").text, "West, 50 paces");
    play.expects_failures = true;
    static_cast<void>(ask(play, "bo", "where"));
    static_cast<void>(ask(play, "bo", "where", "ghost"));
    EXPECT_EQ(play.heard(THORP_EVENT_COMMAND_FAILED).size(), 2U);
}

TEST_P(Speech, ATalkStopsThemUntilItEndsOrThePlayerWalksOff) {
    Play play = begin(
        field(200, 10) +
        "[[person]]\nkey = 'bo'\nat = [2, 5]\nschedule = [{ from = '00:00', at = [190, 5] }]\n");
    add_ulf(play, {8, 8});
    play.run(2);
    const auto talk = [&](std::string_view verb) {
        play.act(verb, R"("who": "bo", "with": "player")");
    };
    talk("begin_talk");
    play.run(2);
    const Spot stopped = play.at("bo");
    play.save_and_load();
    play.run(20);
    EXPECT_LT(play.at("bo").metres_to(stopped), 0.3);
    talk("end_talk");
    play.run(4);
    EXPECT_GT(play.at("bo").metres_to(stopped), 2);
    const std::vector<Heard> said = play.heard(THORP_EVENT_SAID, "bo");
    ASSERT_EQ(said.size(), 2U);
    EXPECT_TRUE(said[0].subject.starts_with("greet") && said[1].subject.starts_with("farewell"));

    talk("begin_talk");
    play.run(2);
    play.act("warp", R"("who": "player", "to": [100, 8])");
    play.run(20);
    EXPECT_GT(play.at("bo").metres_to(stopped), 15);
}

TEST(Talking, AShopStaysOpenWhileThePlayerTalksWithItsKeeper) {
    Play play(field(60, 30) + R"(
[[good]]
key = "loaf"
[[place]]
key = "stall"
kind = "market"
at = [10, 10]
radius = 2
stock = { loaf = 5 }
sells = ["loaf"]
[[person]]
key = "ada"
at = [10, 10]
job = "trader"
workplace = "stall"
schedule = [{ from = "06:00", activity = "work" }]
)");
    add_ulf(play, {11, 12});
    play.run(20);
    play.act("begin_talk", R"("who": "ada", "with": "player")");
    play.run(2);
    play.act("trade", R"("who": "player", "place": "stall", "good": "loaf", "amount": 1)");
    play.run(1);
    const std::vector<Heard> sales = play.heard(THORP_EVENT_TRADED, "player");
    ASSERT_EQ(sales.size(), 1U);
    EXPECT_EQ(sales[0].text, "done");
}

TEST(Overhearing, APlayerWhoStandsNearHearsAndLearnsTheVeryGossip) {
    Play play(porch);
    play.watch();
    add_ulf(play, {11, 14});
    play.add_avatar("far", {40, 10});
    commit(play, "theft", R"("who": "old_wim", "at": [50, 20], "witnesses": ["bo"])");
    play.act("talk", R"("who": ["astrid", "bo"])");
    play.run(40);
    std::vector<Heard> gossip = play.heard(THORP_EVENT_SAID, "bo");
    std::erase_if(gossip, [](const Heard& said) { return !said.subject.starts_with("saw-"); });
    ASSERT_EQ(gossip.size(), 1U);
    EXPECT_EQ(gossip[0].other + " " + gossip[0].about, "astrid old_wim");
    EXPECT_NE(gossip[0].text.find("Old Wim stole from someone"), std::string::npos)
        << gossip[0].text;
    EXPECT_EQ(play.who(THORP_EVENT_LEARNED), (std::set<std::string>{"astrid", "bo", "player"}));
    EXPECT_GT(play.heard(THORP_EVENT_SAID).size(), 3U) << "they make small talk too";
}

TEST(Languages, EachWorldHasItsOwnAndARefusedFileChangesNothing) {
    Play play(porch + line_on("incident", "it", "{what}, {listener}."));
    add_ulf(play);
    commit(play, "theft",
           R"("who": "old_wim", "victim": "astrid", "at": [10, 10], "witnesses": ["astrid"])");
    check(play.world().set_language("de.po", R"(
msgid "{who} stole from {victim}"
msgstr "{who} hat {victim.dative} etwas gestohlen"
msgctxt "dative"
msgid "me"
msgstr "mir"
msgctxt "person"
msgid "Old Wim"
msgstr "Alt Wim"
msgid "{what}, {listener}."
msgstr "{what}, {speaker:sagt er|sagt sie}."
)"));
    const std::string german = "Alt Wim hat mir etwas gestohlen, sagt sie.";
    EXPECT_EQ(ask(play, "astrid", "incident", "it").text, german);
    EXPECT_NE(play.world().set_language("bad.po", "msgid \"{what}.\"\nmsgstr \"{wat}\"\n"),
              THORP_OK);
    EXPECT_TRUE(
        std::string_view(thorp_last_error()).starts_with("bad.po:1: the text has no blank 'wat'"));
    EXPECT_EQ(ask(play, "astrid", "incident", "it").text, german);
    check(play.world().set_language("", ""));
    EXPECT_EQ(ask(play, "astrid", "incident", "it").text, "Old Wim stole from me, Ulf.");
}

TEST(BuiltInLines, WhateverBirkaIsAskedItAnswersWithNoKeyAndNoBlank) {
    Play play("", {.people = 300, .built_in = "birka"});
    play.run(10.2 * day_s);
    add_ulf(play, {38, 2});
    for (int number = 1; number <= 120; ++number) {
        const std::string who = fmt::format("citizen-{}", number);
        const std::string other = fmt::format("citizen-{}", number + 1);
        for (const auto& [question, about] :
             std::vector<std::pair<std::string, std::string>>{{"greet", ""},
                                                              {"self", ""},
                                                              {"news", ""},
                                                              {"where", other},
                                                              {"opinion", other},
                                                              {"way", "mill"},
                                                              {"farewell", ""}}) {
            const std::string text = ask(play, who, question, about).text;
            EXPECT_TRUE(!text.empty() && text.find_first_of("{}_") == std::string::npos &&
                        text.find("citizen") == std::string::npos)
                << question << ": " << text;
        }
    }
}

} // namespace
} // namespace thorp::testing
