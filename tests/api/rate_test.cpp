// Commands that come faster than they can be run. tests/limits.sh runs these under a cap on memory.
#include "support/public_world.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

constexpr int flood_size = 1000000;

TEST(CommandRate, AThreadedWorldTakesALanefulAndAnswersBusyToTheRestOfAFlood) {
    WorldDef def;
    def.flags = THORP_WORLD_THREADED;
    World world = public_world(def);
    Reader reader;
    ASSERT_EQ(world.begin_read(60000, reader), THORP_OK); // Nothing is run meanwhile.
    int taken = 0;
    for (int sent = 0; sent < flood_size; ++sent) {
        const thorp_status status = world.set_rate(20);
        ASSERT_TRUE(status == THORP_OK || status == THORP_ERROR_BUSY);
        taken += status == THORP_OK ? 1 : 0;
    }
    EXPECT_STREQ(thorp_last_error(), "the lane of commands is full");
    EXPECT_GT(taken, 30000);
    EXPECT_LT(taken, flood_size / 5);
    EXPECT_EQ(world.observe(camera()), THORP_OK);
}

TEST(CommandRate, ASteppedWorldRefusesAFloodPastWhatOneStepMayHold) {
    World world = public_world(WorldDef());
    const std::string key(128, 'k');
    int taken = 0;
    while (taken < 2 * flood_size && world.unblock(key) == THORP_OK) {
        ++taken;
    }
    EXPECT_STREQ(thorp_last_error(), "the lane of commands is full");
    EXPECT_GT(taken, flood_size);
    EXPECT_LT(taken, 2 * flood_size);
}

} // namespace
} // namespace thorp::testing
