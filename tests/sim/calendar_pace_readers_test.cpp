// What is outside life reads its days and hours from the calendar, whatever that one's pace.

#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <set>

namespace thorp::testing {
namespace {

TEST(CalendarReaders, TheViewShowsTheCalendarsHour) {
    const std::string town = level(box(0, 0, 20, 20));
    Scene usual(town);
    usual.run(6000);
    Scene quick(town);
    quick.send(SetCalendarPace{2});
    quick.run(3000);
    const thorp_view& expected = usual.driver().newest_view().view;
    const thorp_view& view = quick.driver().newest_view().view;
    EXPECT_EQ(view.time_milliseconds, 3000000);
    EXPECT_EQ(view.day, expected.day);
    EXPECT_EQ(view.hour, expected.hour);
}

size_t digests_in(Scene& scene, double seconds, PlannerKind kind) {
    std::set<Time> taken;
    scene.run(seconds, 1, [&] {
        for (const PlanningDesk::Request& request : scene.world().planning().pending()) {
            if (scene.world().town().content.growth.planners[request.planner].kind == kind &&
                request.taken_at > 0) {
                taken.insert(request.taken_at);
            }
        }
    });
    return taken.size();
}

TEST(CalendarReaders, NobodyIsHousedWhileTheCalendarStandsStill) {
    Scene scene(level(box(0, 0, 70, 50)), 30);
    scene.send(SetCalendarPace{0});
    scene.send(AddPerson{"settler", at(2, 2)});
    EXPECT_EQ(digests_in(scene, 65, PlannerKind::housing), 0U);
    scene.send(Skip{60000}); // A skip runs the calendar.
    EXPECT_EQ(digests_in(scene, 60, PlannerKind::housing), 1U);
}

TEST(CalendarReaders, PlannersKeepUpWithTheCalendar) {
    for (const auto& [pace, digests] : {std::pair{1.0F, 10U}, {3.0F, 30U}, {0.5F, 5U}}) {
        Scene scene("faction = [{ key = 'guild', share = 1 }]\n"
                    "faction_kind = [{ key = 'guilds', factions = ['guild'] }]\n"
                    "planner = [{ key = 'guilds', seconds = 60 }]\n" +
                        level(box(0, 0, 70, 50)),
                    30);
        scene.send(SetCalendarPace{pace});
        EXPECT_EQ(digests_in(scene, 605, PlannerKind::factions), digests) << pace;
    }
}

} // namespace
} // namespace thorp::testing
