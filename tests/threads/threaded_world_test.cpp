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

TEST(ThreadedWorld, PausedItTakesCommandsAndSingleTicksAndThenRunsOnFaster) {
    World world = public_world(threaded(0));
    View view;
    const auto sees = [&](const auto& condition) {
        return eventually([&] { return world.copy_view(view) == THORP_OK && condition(); });
    };
    ASSERT_EQ(world.set_speed(0), THORP_OK);
    ASSERT_TRUE(sees([&] { return (view.flags & THORP_VIEW_PAUSED) != 0; }));
    const int64_t paused_at = view.time_milliseconds;
    ASSERT_EQ(world.add_person(held_person("a", {5, 5, 0})), THORP_OK);
    ASSERT_TRUE(sees([&] { return view.people == 1; }));
    EXPECT_EQ(view.time_milliseconds, paused_at);
    ASSERT_EQ(world.request_tick(), THORP_OK);
    ASSERT_TRUE(sees([&] { return view.time_milliseconds != paused_at; }));
    EXPECT_EQ(view.time_milliseconds, paused_at + 50);
    ASSERT_EQ(world.set_speed(10000), THORP_OK);
    EXPECT_TRUE(sees([&] { return view.time_milliseconds > 1000000; }));
}

TEST(ThreadedWorld, MessagesAndProfilesComeFromEveryContext) {
    World world = public_world(threaded(30));
    PersonDef settler = held_person("settler", {5, 5, 0});
    settler.flags = 0;
    // Left to themselves, people may take trips alone, which need no route.
    const thorp_person_ref who = by_key("settler");
    OrderDef walk;
    walk.who = &who;
    walk.goal.at = {35, 35, 0};
    LogDef message;
    message.text = text("hello");
    message.slot = 7;
    for (const thorp_status status : {world.set_profiling(true), world.add_person(settler),
                                      world.order(walk), world.log(message), world.skip(200000)}) {
        ASSERT_EQ(status, THORP_OK);
    }
    std::string heard;
    bool has_arrived = false;
    EXPECT_TRUE(eventually([&] {
        thorp_event event;
        for (uint32_t count = 0;
             world.take_events(THORP_LANE_BACKGROUND, &event, 1, count) == THORP_OK && count > 0;) {
            heard += event.kind == THORP_EVENT_LOG
                         ? event.person_key.data + std::to_string(event.log_slot) + event.text.data
                         : "";
        }
        for (const thorp_event& crucial : drain(world)) {
            has_arrived = has_arrived || crucial.kind == THORP_EVENT_ORDER_DONE;
        }
        return has_arrived && heard.find("game7hello") != std::string::npos &&
               heard.find("thorp housing") != std::string::npos;
    }));
    Reader reader;
    thorp_text json{};
    ASSERT_EQ(world.begin_read(60000, reader), THORP_OK);
    ASSERT_EQ(reader.statistics(json), THORP_OK);
    EXPECT_NE(view_of(json).find(R"("routes":)"), std::string::npos);
    ASSERT_EQ(reader.trace(json), THORP_OK);
    EXPECT_NE(view_of(json).find(R"({"name":"housing","ph":"X")"), std::string::npos);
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
