#include "support/dealings.hpp"

namespace thorp::testing {
namespace {

class Statuses : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Statuses, ::testing::Bool());

std::string status_named(std::string_view key, std::string_view more) {
    return fmt::format("[[status]]\nkey = '{}'\n{}\n", key, more);
}

TEST_P(Statuses, OneLastsItsTimeThroughASaveAndIsFollowedByAnother) {
    Play play = begin(
        square_field +
        status_named("cold",
                     "days = 0.5\nthen = 'hardy'\nin_the_end = [{ coins = 2, to = 'actor' }]") +
        status_named("hardy", "") + loiterer("ulf", "statuses = ['cold']\nmoney = 0"));
    play.run(day_s / 4);
    play.save_and_load();
    play.run(day_s);
    EXPECT_NEAR(heard_of(play, THORP_EVENT_STATUS_ENDED, "cold").at(0).seconds, day_s / 2, 1);
    EXPECT_TRUE(has_status(play, "ulf", "hardy"));
    EXPECT_EQ(play.life("ulf")["money"], 2);
}

TEST_P(Statuses, OneSpreadsOnlyToThoseAtThePlaceWhoCanCatchIt) {
    Play play = begin(square_field + "[[place]]\nkey = 'afar'\nat = [50, 20]\n" +
                      status_named("cold", "spreads = 1\nthen = 'hardy'") +
                      status_named("hardy", "") + loiterer("first", "statuses = ['cold']") +
                      loiterer("near") + loiterer("immune", "statuses = ['hardy']") +
                      loiterer("safe", "protected = true") + loiterer("far", "", "afar"));
    play.run(day_s);
    std::set<std::string> caught;
    for (const Heard& event : heard_of(play, THORP_EVENT_STATUS_BEGAN, "cold")) {
        caught.insert(event.who);
    }
    caught.erase("first");
    EXPECT_EQ(caught, std::set<std::string>{"near"});
}

TEST(StatusChances, TheyAreThoseOfADay) {
    for (const std::string_view turn :
         {"heals = 0.3", "kills = 0.3", "worsens = { to = 'bruised', chance = 0.3 }"}) {
        Play play(field(200, 200) + status_named("pox", turn), {.people = 600});
        for (int number = 1; number <= 600; ++number) {
            play.act("set_status", fmt::format(R"("who": "citizen-{}", "status": "pox")", number));
        }
        play.run(day_s);
        const size_t turned = heard_of(play, THORP_EVENT_STATUS_ENDED, "pox").size() +
                              heard_of(play, THORP_EVENT_DIED, "pox").size();
        EXPECT_NEAR(static_cast<double>(turned), 180, 35) << turn;
    }
}

TEST_P(Statuses, OneSlowsThemAndTheirPaceComesBack) {
    Play play = begin(square_field + status_named("lame", "times = { pace = 0.5 }"));
    play.add_held("ulf", {5, 25});
    const auto seconds_to = [&](double x) {
        const double start = play.seconds();
        play.act("go_to", fmt::format(R"("who": "ulf", "to": [{}, 25])", x));
        play.run(200);
        return play.heard(THORP_EVENT_ORDER_DONE).back().seconds - start;
    };
    const double usual_s = seconds_to(55);
    play.act("set_status", R"("who": "ulf", "status": "lame")");
    EXPECT_NEAR(seconds_to(5) / usual_s, 2, 0.1);
    play.act("set_status", R"("who": "ulf", "status": "lame", "on": false)");
    EXPECT_NEAR(seconds_to(55) / usual_s, 1, 0.05);
}

TEST_P(Statuses, TheConfinedEatAndSleepThereWhateverTheirSchedule) {
    Play play = begin(square_field + "[[place]]\nkey = 'cell'\nat = [50, 20]\n" +
                      status_named("locked_up", "days = 2\nconfines = 'cell'") + loiterer("ulf"));
    play.run(10);
    play.act("set_status", R"("who": "ulf", "status": "locked_up")");
    play.run(60);
    for (int hour = 0; hour < 46; ++hour) {
        EXPECT_LT(play.at("ulf").metres_to({50, 20}), 3) << hour;
        play.run(hour_s);
    }
    EXPECT_FALSE(heard_of(play, THORP_EVENT_ACTIVITY, "sleep").empty());
    EXPECT_FALSE(heard_of(play, THORP_EVENT_ACTIVITY, "eat").empty());
    play.run(4 * hour_s);
    EXPECT_LT(play.at("ulf").metres_to({10, 10}), 6);
}

TEST_P(Statuses, NeighboursComeToAFireAndPutItOut) {
    Play play = begin(field(80, 80) + "[[place]]\nkey = 'barn'\nkind = 'workshop'\nat = [40, 40]\n"
                                      "[[status]]\nkey = 'burning'\nspreads = 0\n",
                      {.people = 40});
    play.run_to_hour(9);
    play.act("set_place_status", R"("place": "barn", "status": "burning")");
    play.run(20);
    play.save_and_load();
    play.run(3 * hour_s - 30);
    EXPECT_GE(heard_of(play, THORP_EVENT_ACTIVITY, "fight_fire").size(), 4U);
    EXPECT_FALSE(heard_of(play, THORP_EVENT_DEED, "douse").empty());
    EXPECT_EQ(property_of(play, "barn")["statuses"], Json::array());
    EXPECT_EQ(play.heard(THORP_EVENT_GATHERING_ENDED).size(), 1U);
}

TEST(Fires, OneThatNobodyFightsSpreadsAndShutsWhatItBurns) {
    Play play(field(60, 30) + "[[place]]\nkey = 'inn'\nkind = 'tavern'\nat = [10, 10]\n"
                              "[[place]]\nkey = 'shed'\nkind = 'workshop'\nat = [16, 10]\n"
                              "[[place]]\nkey = 'barn'\nkind = 'workshop'\nat = [50, 10]\n"
                              "[[status]]\nkey = 'burning'\nspreads = 1\ndays = 0.4\n"
                              "[[person]]\nkey = 'toper'\nat = [30, 20]\nlikes = ['drink']\n");
    play.act("set_place_status", R"("place": "inn", "status": "burning")");
    play.run(5 * day_s);
    EXPECT_EQ(property_of(play, "shed")["statuses"][0]["status"], "burnt_out");
    EXPECT_EQ(property_of(play, "barn")["statuses"], Json::array());
    EXPECT_TRUE(heard_of(play, THORP_EVENT_ACTIVITY, "drink").empty());
    play.run(10 * day_s);
    EXPECT_FALSE(heard_of(play, THORP_EVENT_ACTIVITY, "drink").empty());
}

TEST(Deaths, KinMournStayFromWorkAndGoToTheFuneral) {
    Play play("", {.people = 300, .built_in = "birka"});
    play.run_to_hour(9);
    for (int number = 1; number <= 20; ++number) {
        play.act("kill", fmt::format(R"("who": "citizen-{}")", number));
    }
    play.run_to_hour(17);
    const std::vector<Heard> stricken = heard_of(play, THORP_EVENT_STATUS_BEGAN, "grief_stricken");
    ASSERT_FALSE(stricken.empty());
    EXPECT_GE(heard_of(play, THORP_EVENT_STATUS_BEGAN, "mourning").size(), stricken.size());
    EXPECT_GE(heard_of(play, THORP_EVENT_ACTIVITY, "attend_funeral").size(), 3U);
    const std::set<std::string> leisure{
        "eat",  "rest",  "idle",  "attend_funeral", "socialise",     "stroll", "visit",
        "shop", "snack", "drink", "fetch_water",    "make_offering", "sleep"};
    for (const Heard& one : stricken) {
        for (const Heard& activity : play.heard(THORP_EVENT_ACTIVITY, one.who)) {
            EXPECT_TRUE(activity.seconds <= one.seconds || leisure.contains(activity.text))
                << activity.text;
        }
    }
}

TEST(PatchedStatuses, OneIsRenamedOrDroppedAndItsPaceGoesWithIt) {
    Play play(square_field + status_named("lame", "days = 2") +
              status_named("slow", "times = { pace = 0.1 }") +
              loiterer("ulf", "statuses = ['lame']"));
    play.act("set_status", R"("who": "ulf", "status": "slow")");
    play.run(day_s);
    patch_to(play, square_field + status_named("extra", "") +
                       status_named("limping", "was = 'lame'\ndays = 2") +
                       loiterer("ulf", "statuses = ['limping']"));
    const Json statuses = play.life("ulf")["statuses"];
    ASSERT_EQ(statuses.size(), 1U);
    EXPECT_EQ(statuses[0]["status"], "limping");
    EXPECT_NEAR(statuses[0]["days_left"].get<double>(), 1, 0.01);
    play.act("go_to", R"("who": "ulf", "to": [40, 10])");
    play.run(40);
    EXPECT_EQ(play.ending_of("ulf"), "done");
}

} // namespace
} // namespace thorp::testing
