// Walking from the middle of one cell to the middle of the next.
#include "support/follower.hpp"

#include <gtest/gtest.h>

#include <map>

namespace thorp::testing {
namespace {

class Tiles : public ::testing::TestWithParam<int> {
protected:
    static std::string by_tiles(const std::string& toml) {
        return toml + std::string(concat("\n[walking]\ndirections = ", GetParam(), "\n"));
    }

    static Scene watched_tiles(const std::string& toml, uint32_t people = 0) {
        Scene scene(by_tiles(toml), people);
        scene.watch();
        return scene;
    }

    /// On a line through the middles of cells, and facing along one.
    static bool keeps_to_cells(const Bodies& bodies, uint32_t body) {
        const auto is_whole = [](float value) {
            return std::abs(value - std::round(value)) < 0.01F;
        };
        const Vec2 cell = bodies.at[body] - Vec2{0.5F, 0.5F};
        const bool is_on_diagonal =
            GetParam() == 8 && (is_whole(cell.x + cell.y) || is_whole(cell.x - cell.y));
        return (is_whole(cell.x) || is_whole(cell.y) || is_on_diagonal) &&
               is_whole(angle_of(bodies.facing[body]) / full_turn * static_cast<float>(GetParam()));
    }

    static void run_on_cells(Scene& scene, double seconds) {
        scene.run(seconds, 0.15, [&] {
            for (uint32_t body = 0; body < scene.bodies().count(); ++body) {
                ASSERT_TRUE(keeps_to_cells(scene.bodies(), body));
            }
        });
    }
};

TEST_P(Tiles, AWalkRoundAHouseTakesFewTurns) {
    Scene scene = watched_tiles(level(box(0, 0, 40, 30), box(15, 5, 25, 18)));
    scene.walker("a", at(2.5F, 10.5F), at(37.5F, 22.5F));
    int turns = 0;
    std::optional<Vec2> way;
    scene.run(45, 0.05, [&] {
        ASSERT_TRUE(keeps_to_cells(scene.bodies(), 0));
        turns += way && distance(*way, scene.bodies().facing[0]) > 0.1F ? 1 : 0;
        way = scene.bodies().facing[0];
    });
    EXPECT_EQ(scene.where("a").at, (Vec2{37.5F, 22.5F}));
    EXPECT_LE(turns, GetParam() == 4 ? 1 : 2);
}

TEST_P(Tiles, TwoWhoMeetInAStreetNeverShareACell) {
    Scene scene = watched_tiles(level(box(0, 0, 20, 4)));
    scene.walker("a", at(1.5F, 1.5F), at(18.5F, 1.5F));
    scene.walker("b", at(18.5F, 1.5F), at(1.5F, 1.5F));
    scene.run(20, 0.05, [&] { ASSERT_GT(scene.closest(), 0.7); });
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 2U);
}

TEST_P(Tiles, TheWayRoundSomeoneAtTheEndOfALaneMayLeadBackFirst) {
    Scene scene =
        watched_tiles(level(box(0, 0, 20, 9), box(10, 3, 12, 4) + "," + box(10, 5, 12, 6)));
    scene.walker("stander", at(13.5F, 4.5F), at(12.5F, 4.5F));
    scene.run(3);
    scene.walker("a", at(10.5F, 4.5F), at(15.5F, 4.5F));
    run_on_cells(scene, 20);
    EXPECT_EQ(scene.where("a").at, (Vec2{15.5F, 4.5F}));
}

TEST_P(Tiles, TwoFilesSwapPastEachOtherInAPassageOfOneCell) {
    Scene scene =
        watched_tiles(level(box(0, 0, 30, 8), box(10, 0, 20, 3) + "," + box(10, 4, 20, 8)));
    for (int index = 0; index < 12; ++index) {
        const int column = index / 4;
        const Vec2 start{2.5F + static_cast<float>(column), 1.5F + static_cast<float>(index % 4)};
        scene.walker(concat("a", index), {start}, at(30 - start.x, start.y));
        scene.walker(concat("b", index), at(30 - start.x, start.y), {start});
    }
    run_on_cells(scene, 150);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 24U);
}

TEST_P(Tiles, ThoseWhoTalkStandOnCellsOfTheirOwnAndFaceEachOther) {
    Scene scene = watched_tiles(level(box(0, 0, 20, 20)));
    scene.add("a", at(5.5F, 5.5F));
    scene.add("b", at(12.5F, 9.5F));
    scene.send(Scene::order(OrderKind::talk, {"a", "b"}));
    run_on_cells(scene, 20);
    const Bodies& bodies = scene.bodies();
    EXPECT_NEAR(distance(bodies.at[0], bodies.at[1]), 1, 0.01);
    EXPECT_GT(dot(bodies.facing[0], bodies.at[1] - bodies.at[0]), 0.99);
    EXPECT_GT(dot(bodies.facing[1], bodies.at[0] - bodies.at[1]), 0.99);
}

TEST_P(Tiles, AWalkTakesAboutAsLongUnwatched) {
    std::array<double, 2> seconds{};
    for (const size_t is_watched : {0U, 1U}) {
        Scene scene(by_tiles(level(box(0, 0, 60, 60))));
        scene.watch({}, is_watched == 1 ? 1000 : 0);
        scene.walker("a", at(2.5F, 2.5F), at(50.5F, 22.5F));
        scene.run(70);
        seconds[is_watched] = scene.events(THORP_EVENT_ORDER_DONE).at(0).seconds;
    }
    EXPECT_NEAR(seconds[0] / seconds[1], 1, 0.05);
}

TEST_P(Tiles, AVillageTalksAndQueuesOnCellsAndAFollowerMatchesIt) {
    const Shared<Town> town =
        town_of(by_tiles("start = '15:00'\nactivity = [{ key = 'shop', appeal = 2 }]\n" +
                         level(box(0, 0, 60, 60), box(20, 20, 30, 26))));
    SealLog log;
    Driver::Settings settings = Scene::with_people(80, 2);
    settings.listener = &log;
    Scene host(town, settings);
    host.watch();
    host.run(60);
    Follower follower(town, save_state(host.world()));
    log.seals.clear();
    std::map<RoleKind, int> roles;
    int off_cells = 0;
    int seen = 0;
    host.run(240, 4, [&] {
        for (uint32_t body = 0; body < host.bodies().count(); ++body) {
            const RoleKind kind = host.world().manners().manner(body).role.kind;
            ++roles[kind];
            ++seen;
            off_cells += kind == RoleKind::thing || keeps_to_cells(host.bodies(), body) ? 0 : 1;
        }
    });
    EXPECT_LT(off_cells, seen / 100);
    EXPECT_GT(std::min({roles[RoleKind::circle], roles[RoleKind::queue], roles[RoleKind::party]}),
              10);
    for (const Bytes& seal : log.seals) {
        follower.follow(seal, true);
    }
    EXPECT_EQ(hash_state(follower.world()).by_subsystem, hash_state(host.world()).by_subsystem);
}

INSTANTIATE_TEST_SUITE_P(Directions, Tiles, ::testing::Values(4, 8));

TEST(TileSettings, OtherNumbersOfDirectionsAreRefused) {
    EXPECT_THROW(static_cast<void>(town_of(level(box(0, 0, 9, 9)) + "[walking]\ndirections = 6")),
                 InputError);
}

} // namespace
} // namespace thorp::testing
