#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(Recordings, AReplayThatDiffersNamesTheSubsystem) {
    Scene start(village(), 10);
    Scene other(village(), 10);
    other.set("citizen-1", {Topic::money, {}, {}, 1234});
    other.run(0);
    Recorder recorder(start.world(), 0);
    recorder.mark(other.world());
    Bytes recording;
    ASSERT_TRUE(recorder.take(recording));
    Driver::Settings settings;
    settings.save = recording;
    settings.replays = true;
    Scene replay(start.world().shared_town(), settings);
    EXPECT_FALSE(replay.driver().step(1000));
    EXPECT_NE(replay.driver().replay_fault().find("differs from its recording in"), String::npos);
}

} // namespace
} // namespace thorp::testing
