#include "support/play.hpp"

namespace thorp::testing {
namespace {

class Routines : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Routines, ::testing::Bool());

constexpr std::string_view cottage = R"(
[[place]]
key = "cottage"
kind = "home"
at = [5, 5]
)";

/// Hours of the clock run on past 24.
double hours_spent(const Play& play, std::string_view who, std::string_view activity, double from,
                   double to) {
    const std::vector<Heard> begun = play.heard(THORP_EVENT_ACTIVITY, who);
    double hours = 0;
    for (size_t index = 0; index < begun.size(); ++index) {
        const double end = index + 1 < begun.size() ? begun[index + 1].seconds : play.seconds();
        const double overlap =
            std::min(to, 6 + end / hour_s) - std::max(from, 6 + begun[index].seconds / hour_s);
        hours += begun[index].text == activity ? std::max(0.0, overlap) : 0;
    }
    return hours;
}

TEST(Shifts, AreWorkedAtAnyHourAndSleepMovesWithThem) {
    for (const int start : {0, 3, 8, 14, 18, 22}) {
        Play play(field(40, 20) + std::string(cottage) +
                  fmt::format(R"(
[[place]]
key = "tower"
kind = "workshop"
at = [25, 5]
[[job]]
key = "watchman"
activity = "work"
place = "workshop"
share = 0
hours = ["{:02}:00", "{:02}:00"]
[[person]]
key = "ulf"
home = "cottage"
job = "watchman"
workplace = "tower"
)",
                              start, (start + 8) % 24));
        play.run(8 * day_s);
        double worked = 0;
        for (int day = 2; day < 6; ++day) {
            worked += hours_spent(play, "ulf", "work", 24 * day + start, 24 * day + start + 8);
        }
        EXPECT_GT(worked / 4, 5) << "from " << start;
        EXPECT_GT(hours_spent(play, "ulf", "sleep", 48, 144) / 4, 5) << "from " << start;
    }
}

/// A couple who go to bed at 22:00, in a room with two beds.
Play couples_room(std::string_view bedtime = {}) {
    std::string toml = field(14, 14) + R"(
[[activity]]
key = "sleep"
uses = "lie"
[[place]]
key = "room"
kind = "home"
at = [8, 8]
indoors = false
radius = 4
[[thing]]
key = "left"
kind = "bed"
at = [9, 7]
[[thing]]
key = "right"
kind = "bed"
at = [10, 8]
)";
    for (const std::string_view who : {"ulf", "liv"}) {
        toml += fmt::format("[[person]]\nkey = '{}'\nhome = 'room'\nschedule = [{{ from = '07:00', "
                            "at = [1, 1] }}, {{ from = '22:00', activity = 'sleep' {} }}]\n",
                            who, bedtime);
    }
    return Play(toml);
}

void expect_both_in_bed(Play& play) {
    for (const std::string_view who : {"ulf", "liv"}) {
        const thorp_body body = play.body_of(who).value_or(thorp_body{});
        EXPECT_NE(body.flags & THORP_BODY_IN_SLOT, 0U) << who;
        EXPECT_LT(play.at(who).metres_to({body.spot.x, body.spot.y}), 0.2) << who;
    }
    EXPECT_GT(play.at("ulf").metres_to(play.at("liv")), 1);
}

TEST(Beds, ACoupleTakesOneEach) {
    for (const std::string_view bedtime : {"", ", facing = 1.5", ", at = [9.4, 7.6]"}) {
        SCOPED_TRACE(bedtime);
        Play play = couples_room(bedtime);
        play.run_to_hour(21);
        play.watch();
        play.run_to_hour(23);
        expect_both_in_bed(play);
    }
}

TEST(Beds, HaveTheirSleepersInThemAtOnceForWhoeverComesIn) {
    Play play = couples_room();
    play.run_to_hour(26);
    play.watch();
    play.run(0.2);
    expect_both_in_bed(play);
    play.act("skip", R"("seconds": 4320)");
    play.run(day_s + 0.4);
    expect_both_in_bed(play);
    play.save_and_load();
    play.run_to_hour(56);
    EXPECT_LT(play.at("ulf").metres_to({1, 1}), 1.5);
}

TEST(Seats, SomeoneWhoWasToldToSitIsStillSeatedWhenThePlayerComesBack) {
    Play play(field(20, 20) + "[[thing]]\nkey = 'throne'\nkind = 'seat'\nat = [9, 9]\n");
    play.watch();
    play.add_held("king", {5, 5});
    play.act("use", R"("who": "king", "thing": "throne", "verb": "sit", "approach": true)");
    const auto is_seated_after_a_while_away = [&] {
        play.run(15);
        play.act("observe", R"("key": "camera", "radius": 0)");
        play.run(60);
        play.save_and_load();
        play.watch();
        play.run(0.2);
        return (play.body_of("king").value_or(thorp_body{}).flags & THORP_BODY_IN_SLOT) != 0;
    };
    EXPECT_TRUE(is_seated_after_a_while_away());
    play.act("observe", R"("key": "camera", "radius": 0)");
    play.run(1);
    play.act("wait", R"("who": "king", "seconds": 1)");
    EXPECT_FALSE(is_seated_after_a_while_away());
}

TEST_P(Routines, GoOnWhenWhatCutThemOffHasGone) {
    const std::string toml = two_rooms + std::string(cottage) + R"(
[[person]]
key = "astrid"
home = "cottage"
schedule = [{ from = "06:00", at = [2, 2] }, { from = "06:30", at = [18, 8] }]
)";
    constexpr std::string_view cart =
        R"("key": "cart", "outline": [[9, 3], [11, 3], [11, 7], [9, 7]])";
    for (const auto& [bar, barred, unbar, unbarred] :
         std::initializer_list<std::array<std::string_view, 4>>{
             {"lock", R"("key": "gate")", "unlock", R"("key": "gate")"},
             {"lock", R"("key": "gate", "except": ["key"])", "set_labels",
              R"("who": "astrid", "tags": ["key"])"},
             {"block", cart, "unblock", R"("key": "cart")"}}) {
        Play play = begin(toml);
        play.act(bar, barred);
        play.run_to_hour(7);
        play.save_and_load();
        check(play.world().reload(play.town()));
        play.run(1);
        ASSERT_LT(play.at("astrid").x, 10) << unbar;
        play.act(unbar, unbarred);
        play.run(25);
        EXPECT_LT(play.at("astrid").metres_to({18, 8}), 1) << unbar;
    }
}

TEST(OneWayLinks, AreTakenByChoiceOnlyIfThereIsAWayBack) {
    const std::string toml = field(40, 20) + "walls = [[[30, 0], [31, 0], [31, 20], [30, 20]]]\n" +
                             std::string(cottage) + R"(
[[place]]
key = "beach"
kind = "green"
at = [36, 10]
[[person]]
key = "ulf"
home = "cottage"
likes = ["stroll"]
[[link]]
key = "slide"
from = [28, 10]
to = [33, 10]
one_way = true
)";
    const auto visits_the_beach = [](const std::string& town) {
        Play play(town);
        bool has_been = false;
        for (int look = 0; look < 3 * 96; ++look) {
            play.run(hour_s / 4);
            has_been = has_been || play.at("ulf").x > 31;
        }
        return has_been;
    };
    EXPECT_FALSE(visits_the_beach(toml));
    EXPECT_TRUE(visits_the_beach(
        toml + "[[link]]\nkey = 'ladder'\nfrom = [33, 2]\nto = [28, 2]\none_way = true\n"));
}

} // namespace
} // namespace thorp::testing
