#include "support/eventually.hpp"
#include "support/follower.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(ThreadedWorld, ItsLogReplaysExactlyWhateverTheTiming) {
    const Shared<Town> town =
        town_of(village() + "[[planner]]\nkey = 'housing'\nseconds = 1\ndelay = 0.2");
    SealLog log;
    Driver::Settings settings = Scene::with_people(600, 2);
    const Bytes start = save_state(Scene(town, settings).world());
    settings.threaded = true;
    settings.listener = &log;
    Driver driver(town, Space({1, THORP_AXES_Z_UP, 0}), settings);
    driver.send(ChannelKind::crucial, Skip{200000});
    driver.send(ChannelKind::crucial, AddPerson{"settler", at(2, 2)});
    float x = 0;
    ASSERT_TRUE(eventually([&] {
        driver.send(ChannelKind::background, Observe{"camera", at(x += 0.01F, 2), 80});
        driver.take_events(ChannelKind::crucial, 1000, [](const thorp_event& /*event*/) {});
        return driver.newest_view().view.time_milliseconds > 201000;
    }));
    const World* world = driver.begin_read(std::chrono::minutes(2));
    ASSERT_NE(world, nullptr);
    Follower follower(town, start);
    for (const Bytes& seal : log.seals) {
        follower.follow(seal, false);
    }
    EXPECT_GT(world->crowd().bodies().count(), 50U);
    EXPECT_EQ(hash_state(follower.world()), hash_state(*world));
    driver.end_read();
}

} // namespace
} // namespace thorp::testing
