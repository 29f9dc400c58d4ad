// A game sends its observers every frame, and thorp passes on only what has changed.
#include "support/play.hpp"

namespace thorp::testing {
namespace {

/// 0 if nothing was sent.
thorp_ticket send_camera(World& world, const std::string& key, double radius = 50) {
    ObserveDef def;
    def.key = text(key);
    def.radius = radius;
    thorp_ticket ticket = 0;
    check(world.observe(def, &ticket));
    return ticket;
}

TEST(Observers, OneThatWasRefusedIsSentAgainThoughItHasNotMoved) {
    constexpr int most_observers = 256;
    Play play(field(20, 20));
    play.expects_failures = true;
    for (int number = 0; number < most_observers; ++number) {
        send_camera(play.world(), std::to_string(number), 0.1);
    }
    play.add_held("ulf", {15, 15});
    play.run(1);
    play.save_and_load(); // The new world has them, but has sent none.
    EXPECT_NE(send_camera(play.world(), "camera"), 0U);
    play.run(1);
    ASSERT_EQ(play.heard(THORP_EVENT_COMMAND_FAILED).size(), 1U);
    EXPECT_FALSE(play.body_of("ulf"));
    send_camera(play.world(), "0", 0);
    EXPECT_NE(send_camera(play.world(), "camera"), 0U);
    play.run(1);
    EXPECT_TRUE(play.body_of("ulf"));
    EXPECT_EQ(send_camera(play.world(), "camera"), 0U);
}

TEST(Observers, TheRefusalOfAnotherCommandSendsNoneAgain) {
    Play play(field(20, 20));
    play.expects_failures = true;
    EXPECT_NE(send_camera(play.world(), "camera"), 0U);
    play.act("remove_thing", R"("key": "nothing")");
    play.run(1);
    ASSERT_EQ(play.heard(THORP_EVENT_COMMAND_FAILED).size(), 1U);
    EXPECT_EQ(send_camera(play.world(), "camera"), 0U);
}

} // namespace
} // namespace thorp::testing
