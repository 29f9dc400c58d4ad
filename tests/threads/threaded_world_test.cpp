#include "support/eventually.hpp"
#include "support/public_world.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

WorldDef threaded(uint32_t people) {
    WorldDef def;
    def.flags = THORP_WORLD_THREADED;
    def.people = people;
    def.worker_count = 2;
    def.lane_bytes = 65536;
    return def;
}

TEST(ThreadedWorld, NoCallWaitsForASimulationThatIsHeldUp) {
    World world = public_world(threaded(0));
    Reader window;
    Reader second;
    ASSERT_EQ(world.begin_read(60000, window), THORP_OK);
    EXPECT_EQ(world.begin_read(0, second), THORP_ERROR_BUSY);
    uint32_t sent = 0;
    while (world.add_person(held_person(std::to_string(sent), {5, 5, 0})) == THORP_OK) {
        ++sent;
    }
    EXPECT_STREQ(thorp_last_error(), "the lane of commands is full");
    EXPECT_EQ(world.observe(camera(0.1)), THORP_OK);
    View view;
    EXPECT_EQ(world.copy_view(view), THORP_OK);
    EXPECT_EQ(view.people, 0U);
    window = {};
    EXPECT_TRUE(
        eventually([&] { return world.copy_view(view) == THORP_OK && view.people == sent; }));
}

TEST(ThreadedWorld, VisitingThreadsSendAndAskBesideTheGame) {
    World world = public_world(threaded(50));
    std::vector<std::thread> visitors;
    for (const std::string name : {"a", "b", "c"}) {
        visitors.emplace_back([&world, name] {
            for (int index = 0; index < 30; ++index) {
                EXPECT_EQ(world.add_person(held_person(name + std::to_string(index), {5, 5, 0})),
                          THORP_OK);
                EXPECT_EQ(world.observe(camera(100 + index)), THORP_OK);
                EXPECT_NE(summary_of(world).find("hash"), std::string::npos);
            }
        });
    }
    size_t added = 0;
    EXPECT_TRUE(eventually([&] {
        for (const thorp_event& event : drain(world)) {
            added += event.kind == THORP_EVENT_PERSON_ADDED ? 1 : 0;
        }
        return added == 90;
    }));
    for (std::thread& visitor : visitors) {
        visitor.join();
    }
}

TEST(Workers, OursOrTheGamesGiveTheSameHashAsNone) {
    std::atomic<int> tasks = 0;
    const thorp_task_hooks thread_per_task{
        [](void* user, void (*task)(void*), void* argument) -> void* {
            ++*static_cast<std::atomic<int>*>(user);
            return new std::thread(task, argument);
        },
        [](void* /*user*/, void* started) {
            std::unique_ptr<std::thread>(static_cast<std::thread*>(started))->join();
        },
        &tasks};
    std::vector<std::string> summaries;
    for (const auto& [workers, hooks] :
         {std::pair{0U, thorp_task_hooks{}}, {3U, {}}, {2U, thread_per_task}}) {
        WorldDef def;
        def.people = 3000;
        def.worker_count = workers;
        def.tasks = hooks;
        World world = public_world(
            def, "day_seconds = 480\n[level]\nfloor = [[[0, 0], [150, 0], [150, 150], [0, 150]]]\n"
                 "walls = [[[30, 30], [120, 30], [120, 60], [30, 60]]]");
        ASSERT_EQ(world.step(30000), THORP_OK);
        ASSERT_EQ(world.observe(camera()), THORP_OK);
        ASSERT_EQ(world.step(3000), THORP_OK);
        summaries.push_back(summary_of(world));
    }
    EXPECT_GT(tasks, 100);
    EXPECT_EQ(summaries, std::vector(3, summaries[0]));
}

} // namespace
} // namespace thorp::testing
