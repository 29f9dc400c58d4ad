// A life is the same whether it is watched, unwatched or skipped.

#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>

namespace thorp::testing {
namespace {

enum class Seen : uint8_t { watched, unwatched, skipped };

struct Timesheet {
    std::map<std::string, double> seconds; ///< From each activity's start to the next's.
    double wages = 0;
};

Timesheet three_days(Seen seen) {
    constexpr double span_s = 3 * 4320;
    // Nothing is for sale, so what they gain is what they earn.
    Scene scene("systems = { job_changes = false }\nactivity = [{ key = 'shop', price = 0 }, { key "
                "= 'snack', price = 0 }, "
                "{ key = 'drink', price = 0 }]\n" +
                    level(box(0, 0, 70, 50)),
                80);
    const auto means = [&] {
        double coins = 0;
        for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
            coins += to_coins(scene.world().life().livelihood().means_of(scene.people()[slot]));
        }
        return coins;
    };
    Timesheet sheet{{}, -means()};
    scene.send(SetRate{5});
    scene.watch({}, seen != Seen::unwatched ? 1000 : 0);
    scene.send(Skip{seen == Seen::skipped ? from_seconds(span_s) : 0});
    scene.run(span_s);
    sheet.wages += means();
    std::map<std::string, Happening> last;
    for (const Happening& event : scene.events(THORP_EVENT_ACTIVITY)) {
        const Happening before = std::exchange(last[event.who], event);
        sheet.seconds[before.text] += event.seconds - before.seconds;
    }
    return sheet;
}

TEST(Time, ThreeDaysWatchedUnwatchedAndSkippedAgree) {
    Timesheet unwatched = three_days(Seen::unwatched);
    ASSERT_GT(unwatched.wages, 500);
    for (const Seen seen : {Seen::watched, Seen::skipped}) {
        Timesheet other = three_days(seen);
        EXPECT_NEAR(other.wages / unwatched.wages, 1, 0.1);
        for (const char* activity : {"sleep", "work", "eat", "shop", "keep_house"}) {
            EXPECT_NEAR(other.seconds[activity] / unwatched.seconds[activity], 1, 0.1) << activity;
        }
    }
}

TEST(Time, AfterASkipTillMorningTheBakerIsAtWorkAndWasPaidOnce) {
    const std::string town = "start = '22:00'\n" + village() + R"(
[[place]]
key = "oven"
kind = "workshop"
at = [30, 2]
[[person]]
key = "baker"
at = [2, 28]
job = "artisan"
workplace = "oven"
schedule = [{ from = "5:00", activity = "work" }, { from = "8:00", activity = "idle" },
            { from = "9:00", activity = "work" }, { from = "17:00", activity = "idle" }]
)";
    Scene skipped(town, 40);
    Scene lived(town, 40);
    skipped.watch();
    skipped.send(SkipToHour{10});
    skipped.run(12 * 180 + 2);
    lived.run(12 * 180 + 2);
    EXPECT_EQ(skipped.person("baker").present_at, skipped.world().places().find("oven"));
    EXPECT_GT(skipped.person("baker").character.money, to_money(20));
    EXPECT_EQ(skipped.person("baker").character.money, lived.person("baker").character.money);
    EXPECT_GT(skipped.bodies().count(), 5U);
    EXPECT_TRUE(skipped.is_everyone_on_the_floor());
    EXPECT_GT(skipped.closest(), 0.35F);
}

TEST(Time, AKilometreTakesAsLongUnwatchedAsWatched) {
    std::vector<double> arrivals;
    for (const float radius : {0.0F, 5000.0F}) {
        Scene scene(level(box(0, 0, 1000, 60), box(300, 0, 310, 50) + "," + box(600, 10, 610, 60)));
        scene.watch({}, radius);
        scene.walker("a", at(2, 2), at(998, 50));
        scene.run(900);
        arrivals.push_back(scene.events(THORP_EVENT_ORDER_DONE).at(0).seconds);
    }
    EXPECT_NEAR(arrivals[0] / arrivals[1], 1, 0.1);
}

} // namespace
} // namespace thorp::testing
