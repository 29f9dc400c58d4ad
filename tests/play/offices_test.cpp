#include "support/dealings.hpp"

namespace thorp::testing {
namespace {

std::string holder_in(Play& play) {
    Reader reader = play.read();
    thorp_text json{};
    check(reader.offices(json));
    return Json::parse(view_of(json))[0].value("holder", "");
}

const std::string reeves_town =
    square_field + R"(
[[office]]
key = "reeve"
holder = "old"
succession = ["heir", "eldest"]
job = "labourer"
seat = "square"
)" +
    loiterer("old",
             "ties = [{ with = 'wife', kind = 'spouse' }, { with = 'first', kind = 'child' }, "
             "{ with = 'second', kind = 'child' }]") +
    loiterer("wife", "age = 60") + loiterer("second", "age = 20") + loiterer("first", "age = 25");

TEST(Offices, OneGoesToTheHeirWithItsDutiesAndThenToWhoeverTheRulesFind) {
    Play play(reeves_town, {.people = 10});
    play.run(10);
    EXPECT_EQ(holder_in(play), "old");
    play.act("kill", R"("who": "old")");
    play.run(1);
    play.save_and_load();
    play.run(hour_s);
    EXPECT_EQ(holder_in(play), "first");
    EXPECT_EQ(play.life("first")["workplace"], "square");
    play.act("kill", R"("who": "first")");
    play.run(hour_s + 1);
    EXPECT_TRUE(holder_in(play).starts_with("citizen-"));
}

TEST(Offices, APlayerKeepsOneWhileTheyAreAway) {
    Play play(reeves_town, {.people = 10});
    play.add_avatar("player", {20, 20});
    play.act("appoint", R"("who": "player", "office": "reeve")");
    play.run(1);
    EXPECT_FALSE(play.life("old").contains("job"));
    play.act("remove_person", R"("who": "player")");
    play.run(day_s);
    patch_to(play, reeves_town + "[[trait]]\nkey = 'new'\n");
    play.add_avatar("player", {20, 20});
    play.run(day_s);
    EXPECT_EQ(play.life("player")["offices"][0]["office"], "reeve");
}

Play birka_taxed_at_ten(double tax) {
    Play play("", {.people = 800, .built_in = "birka"});
    play.run_to_hour(10);
    play.act("set_variable", fmt::format(R"("key": "tax", "value": {})", tax));
    return play;
}

TEST(TheJarl, ACruelTaxShowsWithinADayAndLaterBringsAStrike) {
    Play play = birka_taxed_at_ten(0.8);
    play.run(day_s);
    EXPECT_GT(heard_of(play, THORP_EVENT_ACTIVITY, "grumble").size(), 100U);
    EXPECT_GT(heard_of(play, THORP_EVENT_ACTIVITY, "petition").size(), 20U);
    EXPECT_GT(heard_of(play, THORP_EVENT_DEED, "plead").size(), 0U);
    EXPECT_TRUE(heard_of(play, THORP_EVENT_STATUS_BEGAN, "on_strike").empty());
    play.run(20 * day_s);
    EXPECT_GT(heard_of(play, THORP_EVENT_STATUS_BEGAN, "on_strike").size(), 50U);
    EXPECT_GT(heard_of(play, THORP_EVENT_DEED, "cut_purse").size(), 20U);

    const size_t aggrieved = heard_of(play, THORP_EVENT_STATUS_BEGAN, "aggrieved").size();
    play.act("set_variable", R"("key": "tax", "value": 0)");
    play.run(day_s);
    EXPECT_GT(heard_of(play, THORP_EVENT_STATUS_ENDED, "aggrieved").size(), aggrieved * 9 / 10);
    EXPECT_GT(heard_of(play, THORP_EVENT_STATUS_BEGAN, "heartened").size(), 300U);
}

TEST(TheJarl, TheUsualTaxStirsNobody) {
    Play play = birka_taxed_at_ten(0.1);
    play.run(3 * day_s);
    EXPECT_TRUE(heard_of(play, THORP_EVENT_ACTIVITY, "grumble").empty());
    EXPECT_TRUE(heard_of(play, THORP_EVENT_STATUS_BEGAN, "heartened").empty());
}

TEST(TheJarl, APlayerWhoIsResentedIsGreetedColdly) {
    Play play("", {.people = 800, .built_in = "birka"});
    play.add_avatar("player", {38, 2});
    play.act("appoint", R"("who": "player", "office": "jarl")");
    play.act("set_variable", R"("key": "tax", "value": 0.8)");
    play.run_to_hour(8);
    play.act("observe", R"("key": "camera", "at": [38, 2], "radius": 20)");
    play.run(hour_s);
    const std::vector<Heard> cold = heard_of(play, THORP_EVENT_REMARK, "cold");
    ASSERT_GT(cold.size(), 2U);
    EXPECT_EQ(cold[0].other, "player");
}

} // namespace
} // namespace thorp::testing
