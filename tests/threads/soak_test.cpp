// Worlds under the strain that games put on them. ThreadSanitizer runs these, and tools/soak makes
// the first last an hour.
#include "support/eventually.hpp"
#include "support/public_world.hpp"
#include "support/setting.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <map>
#include <thread>

namespace thorp::testing {
namespace {

std::string_view birka_text() {
    thorp_file file{};
    EXPECT_EQ(thorp_built_in_file(text("birka"), &file), THORP_OK);
    return view_of(file.contents);
}

/// Three threads of a game, which all use one world until it is told to stop.
class BusyGame {
public:
    explicit BusyGame(World& world) : world_(world) {}
    BusyGame(const BusyGame&) = delete;
    BusyGame& operator=(const BusyGame&) = delete;
    ~BusyGame() { stop(); }

    /// Moves the observers, and takes the events and the view. Gives the world's time.
    int64_t frame() {
        View view;
        EXPECT_EQ(world_.copy_view(view, bodies_.data(), most_bodies), THORP_OK);
        bodies_seen += view.body_count;
        for (int number = 0; number < 4; ++number) {
            const std::string key = "wanderer-" + std::to_string(number);
            const double angle = static_cast<double>(view.time_milliseconds) / 40000 + 1.6 * number;
            ObserveDef observer = camera(20);
            observer.key = text(key);
            observer.position.at = {80 + 70 * std::cos(angle), 40 * std::sin(1.3 * angle), 0};
            EXPECT_EQ(world_.observe(observer), THORP_OK);
        }
        for (const thorp_event& event : drain(world_)) {
            if (event.kind == THORP_EVENT_ORDER_DONE || event.kind == THORP_EVENT_ORDER_FAILED) {
                ++endings[event.ticket];
            }
        }
        drain(world_, THORP_LANE_BACKGROUND);
        return view.time_milliseconds;
    }

    void stop() {
        is_stopping_ = true;
        for (std::thread* thread : {&quests_, &menus_}) {
            if (thread->joinable()) {
                thread->join();
            }
        }
    }

    std::vector<thorp_ticket> orders; ///< Read it once the game has stopped.
    std::map<thorp_ticket, int> endings;
    std::atomic<int> saves = 0;
    int64_t bodies_seen = 0;

private:
    static constexpr uint32_t most_bodies = 2048;

    void give_orders() {
        for (int turn = 0; !is_stopping_; ++turn) {
            const std::string key = "citizen-" + std::to_string(1 + turn % 97);
            const thorp_person_ref who = by_key(key);
            OrderDef order;
            order.who = &who;
            order.goal.at = {20.0 + turn % 100, 2, 0};
            order.milliseconds = 20000;
            EXPECT_EQ(world_.order(order, &orders.emplace_back()), THORP_OK);
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
        }
    }

    void ask_and_save() {
        while (!is_stopping_) {
            thorp_text json{};
            if (Reader reader; world_.begin_read(50, reader) == THORP_OK) {
                EXPECT_EQ(reader.ledger(json), THORP_OK);
                EXPECT_EQ(reader.statistics(json), THORP_OK);
            }
            thorp_bytes save{};
            const thorp_status status = world_.take_save(save);
            saves += status == THORP_OK ? 1 : 0;
            EXPECT_TRUE(status == THORP_ERROR_BUSY || world_.begin_save() == THORP_OK);
            std::this_thread::sleep_for(std::chrono::milliseconds(saves < 2 ? 50 : 2000));
        }
    }

    World& world_;
    std::vector<thorp_body> bodies_{most_bodies};
    std::atomic<bool> is_stopping_ = false;
    std::thread quests_{[this] { give_orders(); }};
    std::thread menus_{[this] { ask_and_save(); }};
};

TEST(ThreadedSoak, ThreeOfAGamesThreadsUseBirkaAtOnceAndEveryOrderEndsOnce) {
    constexpr double fastest = 10000;
    const int64_t end = setting("THORP_SOAK_SECONDS", 300) * 1000;
    WorldDef def;
    def.flags = THORP_WORLD_THREADED;
    def.worker_count = 2;
    World world = public_world(def, birka_text());
    ASSERT_EQ(world.set_speed(setting("THORP_SOAK_IN_REAL_TIME", 0) != 0 ? 1 : fastest), THORP_OK);
    ASSERT_EQ(world.set_profiling(true), THORP_OK);
    BusyGame game(world);
    while ((game.frame() < end || game.saves == 0) && !HasFailure()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
    }
    game.stop();
    ASSERT_EQ(world.set_speed(fastest), THORP_OK);
    EXPECT_TRUE(eventually([&] {
        game.frame();
        return game.endings.size() == game.orders.size();
    }));
    for (const thorp_ticket ticket : game.orders) {
        EXPECT_EQ(game.endings[ticket], 1) << ticket;
    }
    EXPECT_GT(game.bodies_seen, 0);
}

ptrdiff_t entries_in(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

TEST(ThreadedSoak, AThousandWorldsLeaveNoMemoryThreadOrFileBehind) {
    Town town;
    ASSERT_EQ(create_town(town, small_yard), THORP_OK);
    std::thread([] {}).join(); // A sanitizer starts a thread of its own with the first.
    const ptrdiff_t threads = entries_in("/proc/self/task");
    const ptrdiff_t files = entries_in("/proc/self/fd");
    CountingAllocator counter;
    for (uint32_t number = 0; number < 1000; ++number) {
        WorldDef def;
        def.town = town.get();
        def.flags = number % 2 == 0 ? THORP_WORLD_THREADED : 0;
        def.people = 10;
        def.seed = number;
        def.worker_count = number % 3;
        def.lane_bytes = 64U << 10U;
        def.allocator = counter.hooks();
        World world;
        ASSERT_EQ(world.create(def), THORP_OK);
        ASSERT_EQ(world.observe(camera()), THORP_OK);
        ASSERT_EQ(def.flags == 0 ? world.step(200) : world.request_tick(), THORP_OK);
        ASSERT_TRUE(number % 5 != 0 || world.begin_save() == THORP_OK); // Left unfinished.
        world = {};
        ASSERT_EQ(counter.outstanding, 0) << number;
    }
    EXPECT_TRUE(eventually([&] { return entries_in("/proc/self/task") <= threads; }));
    EXPECT_EQ(entries_in("/proc/self/fd"), files);
}

TEST(ThreadedSoak, TwoWorldsOfOneTownRunAtOnceJustAsEachDoesAlone) {
    Town town;
    ASSERT_EQ(create_town(town, birka_text()), THORP_OK);
    const auto history = [&](uint64_t seed) {
        WorldDef def;
        def.town = town.get();
        def.people = 300;
        def.seed = seed;
        def.worker_count = 1;
        World world;
        const bool has_run = world.create(def) == THORP_OK && world.step(400000) == THORP_OK &&
                             world.observe(camera()) == THORP_OK && world.step(20000) == THORP_OK;
        EXPECT_TRUE(has_run) << thorp_last_error();
        return summary_of(world);
    };
    std::string second;
    std::thread other([&] { second = history(2); });
    const std::string first = history(1);
    other.join();
    EXPECT_EQ(first, history(1));
    EXPECT_EQ(second, history(2));
    EXPECT_NE(first, second);
}

} // namespace
} // namespace thorp::testing
