// A game's own planner.

#include "support/eventually.hpp"
#include "support/public_world.hpp"

#include <gtest/gtest.h>

#include <span>
#include <stdexcept>

namespace thorp::testing {
namespace {

constexpr std::string_view planned_town =
    "variables = { rain = 0 }\n"
    "planner = [{ key = 'weather', seconds = 1, delay = 0.2 }, { key = 'other', seconds = 1, delay "
    "= 0.2 }]\n"
    "[level]\nfloor = [[[0, 0], [40, 0], [40, 40], [0, 40]]]\n";

thorp_status make_rain(void* /*user*/, thorp_world* world, thorp_text digest) {
    const bool is_dry = view_of(digest).find(R"("rain":0)") != std::string_view::npos;
    return is_dry ? thorp_world_set_variable(world, text("rain"), 1, nullptr) : THORP_OK;
}

double rain_in(World& world) {
    Reader reader;
    double rain = -1;
    return world.begin_read(60000, reader) == THORP_OK && reader.variable("rain", rain) == THORP_OK
               ? rain
               : -1;
}

World planned_world(std::span<const thorp_planner_hook> hooks, uint32_t flags = 0) {
    WorldDef def;
    def.flags = flags;
    def.planners = hooks.data();
    def.planner_count = static_cast<uint32_t>(hooks.size());
    return public_world(def, planned_town);
}

bool has_failed(World& world) {
    const std::vector<thorp_event> events = drain(world);
    return std::any_of(events.begin(), events.end(), [](const thorp_event& event) {
        return event.kind == THORP_EVENT_PLANNER_FAILED;
    });
}

TEST(GamePlanner, ItsCommandsRunWhenItsAnswerIsDue) {
    const thorp_planner_hook hook{text("weather"), make_rain, nullptr};
    World world = planned_world({&hook, 1});
    ASSERT_EQ(world.step(150), THORP_OK);
    EXPECT_EQ(rain_in(world), 0);
    ASSERT_EQ(world.step(100), THORP_OK);
    EXPECT_EQ(rain_in(world), 1);

    const thorp_planner_hook unknown{text("waether"), make_rain, nullptr};
    EXPECT_FALSE(planned_world({&unknown, 1}));
    EXPECT_NE(std::string_view(thorp_last_error()).find("did you mean 'weather'"),
              std::string::npos);
}

TEST(GamePlanner, OneThatThrowsIsReportedAndItsAnswerDropped) {
    const auto plan = [](void* user, thorp_world* world, thorp_text digest) -> thorp_status {
        make_rain(user, world, digest);
        throw std::runtime_error("no");
    };
    const thorp_planner_hook hook{text("weather"), plan, nullptr};
    World world = planned_world({&hook, 1}, THORP_WORLD_THREADED);
    EXPECT_TRUE(eventually([&] { return has_failed(world); }));
    EXPECT_EQ(rain_in(world), 0);
}

TEST(GamePlanner, OneThatHangsHoldsUpNoTickNoSkipAndNoOtherPlanner) {
    std::atomic<bool> may_return = false;
    const auto hang = [](void* user, thorp_world* world, thorp_text digest) -> thorp_status {
        eventually([&] { return static_cast<std::atomic<bool>*>(user)->load(); });
        return make_rain(user, world, digest);
    };
    const std::array hooks{thorp_planner_hook{text("other"), hang, &may_return},
                           thorp_planner_hook{text("weather"), make_rain, nullptr}};
    World world = planned_world(hooks, THORP_WORLD_THREADED);
    ASSERT_EQ(world.skip(100000), THORP_OK);
    View view;
    EXPECT_TRUE(eventually(
        [&] { return world.copy_view(view) == THORP_OK && view.time_milliseconds > 100000; }));
    EXPECT_TRUE(eventually([&] { return has_failed(world); }));
    EXPECT_EQ(rain_in(world), 1);
    may_return = true;
}

} // namespace
} // namespace thorp::testing
