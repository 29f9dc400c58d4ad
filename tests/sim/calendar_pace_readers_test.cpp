// What is outside life reads its days and hours from the calendar, whatever that one's pace.

#include "support/scene.hpp"

#include <gtest/gtest.h>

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

TEST(CalendarReaders, NobodyIsHousedWhileTheCalendarStandsStill) {
    Scene scene(level(box(0, 0, 70, 50)), 30);
    scene.send(SetCalendarPace{0});
    scene.send(AddPerson{"settler", at(2, 2)});
    scene.run(65);
    EXPECT_TRUE(scene.world().planning().pending().empty());
    scene.send(Skip{60000}); // A skip runs the calendar.
    scene.run(60);
    EXPECT_EQ(scene.world().planning().pending().size(), 1U);
}

} // namespace
} // namespace thorp::testing
