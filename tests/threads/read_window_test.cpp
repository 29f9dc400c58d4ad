// A game that asks for the read window from its frames, and never waits.
#include "runtime/driver/state_gate.hpp"
#include "support/eventually.hpp"
#include "support/public_world.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

void be_turned_away_until_wanted(StateGate& gate) {
    ASSERT_TRUE(eventually([&] { return !gate.try_read({}) && gate.is_wanted(); }));
}

TEST(ReadWindow, AReaderWhoIsTurnedAwayAgainIsWantedUntilTheyGetIn) {
    StateGate gate;
    gate.lock();
    EXPECT_FALSE(gate.try_read({}));
    EXPECT_FALSE(gate.is_wanted());
    be_turned_away_until_wanted(gate);
    gate.unlock();
    ASSERT_TRUE(gate.try_read({}));
    EXPECT_FALSE(gate.is_wanted());
    gate.end_read();
}

TEST(ReadWindow, AReaderWhoNeverComesBackDoesNotStopTheSimulation) {
    StateGate gate;
    gate.lock();
    be_turned_away_until_wanted(gate);
    gate.unlock();
    const std::scoped_lock again(gate);
    EXPECT_FALSE(gate.is_wanted());
}

TEST(ReadWindow, ASkipLetsInAGameThatNeverWaitsAndStillGetsOn) {
    constexpr int64_t skip_ms = int64_t{1} << 40U;
    WorldDef def;
    def.people = 200;
    def.flags = THORP_WORLD_THREADED;
    World world = public_world(def);
    ASSERT_EQ(world.skip(skip_ms), THORP_OK);
    View view;
    for (int window = 0; window < 50; ++window) {
        const int64_t later_ms = view.time_milliseconds + 10000;
        ASSERT_TRUE(eventually([&] {
            static_cast<void>(drain(world));
            Reader reader;
            return world.begin_read(0, reader) == THORP_OK && world.copy_view(view) == THORP_OK &&
                   view.time_milliseconds >= later_ms;
        }));
    }
}

} // namespace
} // namespace thorp::testing
