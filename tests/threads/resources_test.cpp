// What thorp takes from the game's process: memory, and its threads' priorities.
#include "support/eventually.hpp"
#include "support/public_world.hpp"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace thorp::testing {
namespace {

constexpr std::string_view wide_yard =
    "[level]\nfloor = [[[0, 0], [120, 0], [120, 120], [0, 120]]]\n"
    "walls = [[[50, 30], [70, 30], [70, 40], [50, 40]]]";

TEST(Resources, TheGamesAllocatorChangesNoHash) {
    CountingAllocator counter;
    std::vector<std::string> summaries;
    for (const thorp_allocator& allocator : {thorp_allocator{}, counter.hooks()}) {
        WorldDef def;
        def.people = 200;
        def.worker_count = 2;
        def.allocator = allocator;
        World world = public_world(def, wide_yard);
        ASSERT_EQ(world.step(200000), THORP_OK);
        ASSERT_EQ(world.observe(camera()), THORP_OK);
        ASSERT_EQ(world.step(5000), THORP_OK);
        summaries.push_back(summary_of(world));
    }
    EXPECT_GT(counter.allocations, 100);
    EXPECT_EQ(counter.outstanding, 0);
    EXPECT_EQ(summaries[0], summaries[1]);
}

TEST(Resources, TicksOfACrowdOnItsWayAllocateNothing) {
    CountingAllocator counter;
    WorldDef def;
    def.people = 0;
    def.worker_count = 1;
    def.allocator = counter.hooks();
    World world = public_world(def, wide_yard);
    ASSERT_EQ(world.observe(camera()), THORP_OK);
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 40; ++column) {
            const std::string key = std::to_string(row * 40 + column);
            const thorp_vec3 start{30 + 1.5 * column, 5.0 + row, 0};
            ASSERT_EQ(world.add_person(held_person(key, start)), THORP_OK);
            const thorp_person_ref who = by_key(key);
            OrderDef order;
            order.who = &who;
            order.goal.at = {120 - start.x, 120 - start.y, 0};
            ASSERT_EQ(world.order(order), THORP_OK);
        }
    }
    View view;
    const auto play = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            ASSERT_EQ(world.step(50), THORP_OK);
            ASSERT_EQ(world.copy_view(view), THORP_OK);
            drain(world);
            drain(world, THORP_LANE_BACKGROUND);
        }
    };
    play(400); // Past the planners' first answers, which are commands like any other.
    int quiet_ticks = 0;
    for (int tick = 0; tick < 100; ++tick) {
        const int64_t before = counter.allocations;
        play(1);
        quiet_ticks += counter.allocations == before ? 1 : 0;
    }
    EXPECT_EQ(view.body_count, 800U);
    EXPECT_EQ(quiet_ticks, 100);
}

TEST(Resources, AThreadedWorldThatRunsOutOfMemoryStopsAndSaysSo) {
    CountingAllocator scarce;
    {
        WorldDef def;
        def.flags = THORP_WORLD_THREADED;
        def.people = 2000;
        def.worker_count = 2;
        def.allocator = scarce.hooks();
        World world = public_world(def, wide_yard);
        ASSERT_EQ(world.observe(camera()), THORP_OK);
        ASSERT_EQ(world.set_speed(100), THORP_OK);
        scarce.fail_after = scarce.allocations + 300;
        View view;
        ASSERT_TRUE(eventually([&] { return world.copy_view(view) == THORP_ERROR_FAILED; }));
        EXPECT_STREQ(thorp_last_error(), "the world has stopped because memory ran out");
        Reader reader;
        EXPECT_EQ(world.begin_read(1000, reader), THORP_ERROR_FAILED);
    }
    EXPECT_EQ(scarce.outstanding, 0);
}

/// By thread name, as far as Linux keeps it.
std::map<std::string, int> nice_values() {
    std::map<std::string, int> values;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        std::string name;
        std::getline(std::ifstream(task.path() / "comm"), name);
        values[name] =
            getpriority(PRIO_PROCESS, static_cast<id_t>(std::stoul(task.path().filename())));
    }
    return values;
}

[[noreturn]] void check_priorities_as_an_ordinary_user() {
    constexpr uid_t nobody = 65534;
    constexpr int nicest = 19;
    const bool is_ordinary = geteuid() != 0 || setuid(nobody) == 0;
    const int own = getpriority(PRIO_PROCESS, 0);
    WorldDef def;
    def.flags = THORP_WORLD_THREADED;
    def.worker_count = 1;
    const World world = public_world(def);
    const int lowered = std::min(own + 2, nicest);
    const bool are_lowered = eventually([&] {
        std::map<std::string, int> values = nice_values();
        return values["thorp simulatio"] == lowered && values["thorp worker 1"] == lowered;
    });
    std::_Exit(world && is_ordinary && are_lowered && getpriority(PRIO_PROCESS, 0) == own ? 0 : 1);
}

TEST(Resources, PrioritiesAreLoweredForAnOrdinaryUserAndTheGamesIsLeftAlone) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(check_priorities_as_an_ordinary_user(), ::testing::ExitedWithCode(0), "");
}

} // namespace
} // namespace thorp::testing
