#include "common/calendar.hpp"
#include "support/play.hpp"

namespace thorp::testing {
namespace {

class CalendarPace : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, CalendarPace, ::testing::Bool());

/// Ann is due at the far end of the field at eight. Bo does as he likes.
const std::string commuter_town = field(40, 10) + R"(
[[person]]
key = "ann"
at = [2, 2]
schedule = [{ from = "06:00", at = [2, 2] }, { from = "08:00", at = [38, 2] }]
[[place]]
key = "hut"
kind = "home"
at = [20, 9]
[[place]]
key = "common"
kind = "green"
at = [10, 6]
[[person]]
key = "bo"
home = "hut"
)";

void set_pace(Play& play, double pace) {
    play.act("set_calendar_pace", fmt::format(R"("pace": {})", pace));
}

double calendar_seconds(Play& play) {
    return static_cast<double>(play.view().calendar_milliseconds) / 1000;
}

Json explanation_of(Play& play, std::string_view key) {
    const thorp_person_id id = play.id_of(key);
    Reader reader = play.read();
    return app::ask(reader, &Reader::explain, id);
}

std::string hash_now(Play& play) {
    Reader reader = play.read();
    return app::ask(reader, &Reader::summary).at("hash");
}

TEST(CalendarPaceInTheView, CalendarTimeEqualsTheTimeUntilThePaceIsSet) {
    Play play(commuter_town);
    play.run(100.05);
    EXPECT_EQ(play.view().calendar_milliseconds, 100050);
    EXPECT_EQ(play.view().calendar_pace, 1);
    play.run(0.15);
    set_pace(play, 3);
    play.run(10);
    EXPECT_EQ(play.view().calendar_milliseconds, 130200);
    EXPECT_EQ(play.view().time_milliseconds, 110200);
    EXPECT_EQ(play.view().calendar_pace, 3);
}

TEST(CalendarPaceInTheView, TheHourAndTheDayFollowIt) {
    Play play(commuter_town);
    set_pace(play, 10);
    play.run(2 * hour_s);
    EXPECT_EQ(play.view().day, 1);
    EXPECT_NEAR(play.view().hour, 2, 0.02);
}

TEST(CalendarPaceInTheView, TheCommandDatesEarlierEventsFromIt) {
    Play play(commuter_town);
    set_pace(play, 0.5);
    play.run(20);
    play.act("skip", R"("seconds": 30)");
    play.run(50);
    EXPECT_EQ(app::calendar_time_at(10000, play.view()), 5000);
    EXPECT_EQ(app::calendar_time_at(30000, play.view()), 20000);
    EXPECT_EQ(app::calendar_time_at(60000, play.view()), 45000);
}

TEST(CalendarPaceInTheView, APaceOutOfRangeIsRefused) {
    Play play(commuter_town);
    for (const double pace : {-0.5, 100.5, std::nan("")}) {
        EXPECT_EQ(play.world().set_calendar_pace(pace), THORP_ERROR_BAD_ARGUMENT) << pace;
    }
    play.run(1);
    EXPECT_EQ(play.view().calendar_pace, 1);
}

TEST_P(CalendarPace, AtZeroNeedsStaysAndSchedulesStandStill) {
    Play play = begin(commuter_town);
    play.run(hour_s);
    set_pace(play, 0);
    play.run(100); // Any walk ends.
    const Json needs = explanation_of(play, "bo").at("needs");
    const size_t activities = play.heard(THORP_EVENT_ACTIVITY).size();
    play.run(6 * hour_s);
    EXPECT_EQ(calendar_seconds(play), hour_s);
    EXPECT_EQ(explanation_of(play, "bo").at("needs"), needs);
    EXPECT_EQ(play.heard(THORP_EVENT_ACTIVITY).size(), activities);
    EXPECT_LT(play.at("ann").x, 3);

    set_pace(play, 1);
    play.run(hour_s + 5);
    EXPECT_GT(play.at("ann").x, 37);
    EXPECT_NE(explanation_of(play, "bo").at("needs"), needs);
}

TEST_P(CalendarPace, AtZeroPeopleFinishTheirWalks) {
    Play play = begin(commuter_town);
    while (play.at("ann").x < 10 && play.seconds() < 2 * hour_s) {
        play.run(1);
    }
    ASSERT_LT(play.at("ann").x, 20);
    set_pace(play, 0);
    play.run(40);
    EXPECT_GT(play.at("ann").x, 37);
}

TEST_P(CalendarPace, OrdersTakeAsLongAtAnyPace) {
    for (const double pace : {0.0, 0.5, 1.0, 20.0}) {
        Play play = begin(field(40, 10));
        set_pace(play, pace);
        play.act("add_person", R"("key": "ulf", "at": [2, 8], "speed": 1.2, "held": true)");
        play.add_held("siv", {2, 2});
        play.add_held("tor", {30, 2});
        play.act("go_to", R"("who": "ulf", "to": [38, 8])");
        play.act("wait", R"("who": "siv", "seconds": 12)");
        play.act("knock_out", R"("who": "tor", "seconds": 8)");
        play.run(60);
        EXPECT_NEAR(play.heard(THORP_EVENT_ORDER_DONE, "ulf").at(0).seconds, 30, 2) << pace;
        EXPECT_NEAR(play.heard(THORP_EVENT_ORDER_DONE, "siv").at(0).seconds, 12, 0.5) << pace;
        EXPECT_NEAR(play.heard(THORP_EVENT_REVIVED, "tor").at(0).seconds, 8, 0.5) << pace;
    }
}

TEST(CalendarPaceOfZero, PeopleStillTurn) {
    Play play(field(40, 10));
    play.watch();
    set_pace(play, 0);
    play.add_held("ulf", {20, 2});
    play.act("face", R"("who": "ulf", "to": [20, 9])");
    play.run(5);
    EXPECT_NEAR(play.body_of("ulf").value_or(thorp_body{}).facing, 1.57, 0.2);
}

TEST_P(CalendarPace, AGatheringNeitherBeginsNorEndsAtZero) {
    Play play = begin(commuter_town + R"(
[[gathering]]
key = "moot"
place = "common"
from = "07:00"
minutes = 60
who = ["bo"]
)");
    for (const int32_t kind : {THORP_EVENT_GATHERING_BEGAN, THORP_EVENT_GATHERING_ENDED}) {
        play.run(0.5 * hour_s);
        set_pace(play, 0);
        play.run(3 * hour_s);
        EXPECT_TRUE(play.heard(kind).empty()) << kind;
        set_pace(play, 1);
        play.run(0.5 * hour_s + 1);
        EXPECT_EQ(play.heard(kind).size(), 1U) << kind;
    }
}

TEST(CalendarPaceOfZero, NobodyAgesAndNoOpinionFades) {
    Play play(field(40, 10) + R"(
[[person]]
key = "ann"
at = [2, 2]
systems = { ageing = true, ties = false }
opinions = [{ of = "bo", reason = "quarrel", amount = -20 }]
[[person]]
key = "bo"
at = [38, 8]
)");
    play.run(day_s);
    set_pace(play, 0);
    play.run(100);
    const double age = play.life("ann").at("age");
    const double opinion = play.opinion("ann", "bo");
    play.run(5 * day_s);
    EXPECT_EQ(play.life("ann").at("age"), age);
    EXPECT_EQ(play.opinion("ann", "bo"), opinion);

    set_pace(play, 1);
    play.run(5 * day_s);
    EXPECT_GT(play.life("ann").at("age"), age);
    EXPECT_GT(play.opinion("ann", "bo"), opinion);
}

TEST_P(CalendarPace, SchedulesAreKeptAtTwiceAndAtHalfThePace) {
    for (const double pace : {2.0, 0.5}) {
        Play play = begin(commuter_town);
        set_pace(play, pace);
        const double eight_s = 2 * hour_s / pace;
        play.run(eight_s - 90); // Her walk takes half a minute.
        EXPECT_LT(play.at("ann").x, 3) << pace;
        play.run(92);
        EXPECT_GT(play.at("ann").x, 37) << pace;
    }
}

TEST_P(CalendarPace, SchedulesAreKeptThoughThePaceChangesDuringAStay) {
    for (const auto& [first, second] : {std::pair{0.0, 1.0}, std::pair{1.0, 4.0}}) {
        Play play = begin(commuter_town);
        set_pace(play, first);
        play.run(20);
        set_pace(play, second);
        play.run(1);
        play.save_and_load();
        play.run((2 * hour_s - calendar_seconds(play)) / second + 1);
        EXPECT_GT(play.at("ann").x, 37) << first << " and " << second;
    }
}

TEST(CalendarPaceOfZero, FactionsDecideInASkipAsAtTheUsualPace) {
    const auto decisions_at = [](double pace) {
        Play play("", {.people = 300, .built_in = "birka"});
        set_pace(play, pace);
        play.act("skip", fmt::format(R"("seconds": {})", 60 * day_s));
        play.run(60 * day_s);
        std::vector<std::string> decisions;
        for (const Heard& heard : play.heard(THORP_EVENT_DECIDED)) {
            decisions.push_back(heard.subject + heard.text);
        }
        return decisions;
    };
    const std::vector<std::string> usual = decisions_at(1);
    EXPECT_FALSE(usual.empty());
    EXPECT_EQ(decisions_at(0), usual);
}

TEST(CalendarPaceOfNeeds, TheyGrowWithTheCalendar) {
    const auto needs_at_seven = [](double pace) {
        Play play(commuter_town);
        set_pace(play, pace);
        play.run(hour_s / pace);
        return explanation_of(play, "ann").at("needs").flatten();
    };
    const Json usual = needs_at_seven(1);
    ASSERT_FALSE(usual.empty());
    for (const double pace : {2.0, 0.5}) {
        const Json paced = needs_at_seven(pace);
        for (const auto& [need, level] : usual.items()) {
            EXPECT_NEAR(paced.at(need).get<double>(), level.get<double>(), 0.01) << need << pace;
        }
    }
}

TEST_P(CalendarPace, ASkipRunsAtTheTownsOwnPace) {
    for (const double pace : {0.0, 4.0}) {
        Play play = begin(commuter_town);
        set_pace(play, pace);
        play.act("skip", R"("seconds": 180)");
        play.run(hour_s);
        EXPECT_EQ(calendar_seconds(play), hour_s);
        play.act("skip_to_hour", R"("hour": 9)");
        play.run(2 * hour_s);
        EXPECT_EQ(calendar_seconds(play), 3 * hour_s);
        EXPECT_EQ(play.view().flags & THORP_VIEW_SKIPPING, 0U);
        EXPECT_GT(play.at("ann").x, 37);
        play.run(10);
        EXPECT_EQ(calendar_seconds(play), 3 * hour_s + 10 * pace);
    }
}

TEST_P(CalendarPace, ItOutlastsASaveAndAReload) {
    Play play = begin(commuter_town);
    play.run(100);
    set_pace(play, 0);
    play.run(100);
    play.save_and_load();
    play.run(2 * hour_s);
    check(play.world().reload(Play(commuter_town + "[variables]\nrain = 0\n").town()));
    play.run(2 * hour_s);
    EXPECT_EQ(play.heard(THORP_EVENT_RELOADED).size(), 1U);
    EXPECT_EQ(play.view().calendar_pace, 0);
    EXPECT_EQ(calendar_seconds(play), 100);
    EXPECT_LT(play.at("ann").x, 3);

    set_pace(play, 1);
    play.run(2 * hour_s - 95);
    EXPECT_GT(play.at("ann").x, 37);
}

TEST(CalendarPaceOfAnswers, TimelinesAndIncidentsAreInCalendarSeconds) {
    Play play(commuter_town);
    set_pace(play, 0.5);
    play.run(5 * hour_s);
    play.act("incident",
             R"("key": "it", "kind": "theft", "who": "bo", "at": [1, 9], "witnesses": ["bo"])");
    play.run(1);
    const Json timeline = explanation_of(play, "ann").at("timeline");
    EXPECT_NEAR(timeline.back().at("seconds").get<double>(), 2 * hour_s, 30);
    Reader reader = play.read();
    EXPECT_NEAR(app::ask(reader, &Reader::incident, "it").at("seconds").get<double>(), 2.5 * hour_s,
                1);
}

TEST(CalendarPaceOfATown, TheHashIsTheSameWithWorkersAndThroughSaves) {
    const auto hash_with = [](uint32_t workers, bool saves) {
        Play play("", {.people = 300, .built_in = "birka", .workers = workers});
        for (const double pace : {7.5, 0.0, 0.3, 1.0, 40.0}) {
            set_pace(play, pace);
            play.run(50.05);
            if (saves) {
                play.save_and_load();
            }
            play.run(50);
        }
        return hash_now(play);
    };
    const std::string alone = hash_with(0, false);
    EXPECT_EQ(hash_with(3, false), alone);
    EXPECT_EQ(hash_with(0, true), alone);
}

} // namespace
} // namespace thorp::testing
