#include "support/play.hpp"

#include <numbers>

namespace thorp::testing {
namespace {

class LowThings : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, LowThings, ::testing::Bool());

std::string rectangle(double west, double south, double east, double north, double z = 0) {
    return fmt::format("[[{0}, {1}, {4}], [{2}, {1}, {4}], [{2}, {3}, {4}], [{0}, {3}, {4}]]", west,
                       south, east, north, z);
}

void put(Play& play, std::string_view key, const std::string& outline, double height,
         bool is_solid = true) {
    play.act("block", fmt::format(R"("key": "{}", "outline": {}, "height": {}, "blocks_sight": {})",
                                  key, outline, height, is_solid));
    play.run(0.2);
}

bool is_in_sight(Play& play, Spot from, Spot to) {
    uint32_t visible = 0;
    check(play.read().can_see({{from.x, from.y, 0}, 0, 0}, {{to.x, to.y, 0}, 0, 0}, visible));
    return visible != 0;
}

TEST_P(LowThings, AShopkeeperSeesATheftOverAStallButNotThroughAScreen) {
    for (const double height : {1.0, 2.0}) {
        Play play = begin(field(30, 10));
        play.add_held("keeper", {13, 5}, std::numbers::pi);
        play.add_avatar("thief", {10, 5});
        put(play, "stall", rectangle(11, 0, 12, 10), height);
        play.save_and_load();
        play.act("incident", R"("key": "deed", "kind": "theft", "who": "thief", "at": [10, 5])");
        play.run(0.4);
        EXPECT_EQ(play.who(THORP_EVENT_LEARNED).contains("keeper"), height < 1.6) << height;
        play.act("go_to", R"("who": "keeper", "to": [5, 5])");
        play.run(10);
        EXPECT_GT(play.at("keeper").x, 12);
    }
}

TEST(Obstacles, HideOnlyIfTheyAreInFrontOfTheEyes) {
    for (const auto& [foot, height, is_solid, hides] : {std::tuple{0.0, 1.55, true, false},
                                                        {0, 1.6, true, true},
                                                        {0.8, 0.5, true, false},
                                                        {0.8, 1, true, true},
                                                        {-1, 2, true, false},
                                                        {-1, 3, true, true},
                                                        {1.7, 1, true, false},
                                                        {1, 2, false, false}}) {
        Play play(field(30, 10));
        put(play, "it", rectangle(15, 2, 17, 8, foot), height, is_solid);
        EXPECT_EQ(is_in_sight(play, {10, 5}, {20, 5}), !hides) << foot << " " << height;
    }
}

constexpr std::string_view pillar = "[[9.5, 4.5], [10.5, 4.5], [10.5, 5.5], [9.5, 5.5]]";

TEST(Obstacles, ThatAreLowLeaveWhatTheySurroundAsOpaqueAsItWas) {
    const std::string plot =
        "[[place_kind]]\nkey = 'shed'\ncost = 10\n[[place]]\nkey = 'lot'\n"
        "kind = 'shed'\nsystems = { building = true }\nat = [3, 1]\nbuilding = ";
    const std::string wall = fmt::format("walls = [{}]\n", pillar);
    for (const std::string& what :
         {wall, plot + std::string(pillar), wall + plot + "[[2, 2], [4, 2], [4, 3], [2, 3]]",
          std::string()}) {
        Play play(field(30, 10) + what);
        if (what.empty()) {
            put(play, "pillar", std::string(pillar), 3);
        }
        put(play, "bench", rectangle(8, 3, 12, 7), 0.5);
        EXPECT_FALSE(is_in_sight(play, {6, 5}, {14, 5})) << what;
        EXPECT_TRUE(is_in_sight(play, {6, 3.5}, {14, 3.5})) << what;
    }
}

TEST(Obstacles, AMoatLeavesItsTowerOpaque) {
    Play play(field(30, 10) +
              fmt::format("walls = [{}]\nwater = [[[8, 3], [12, 3], [12, 7], [8, 7]]]", pillar));
    EXPECT_FALSE(is_in_sight(play, {6, 5}, {14, 5}));
    EXPECT_TRUE(is_in_sight(play, {6, 3.5}, {14, 3.5}));
}

TEST(Obstacles, ACounterThatContinuesAWallIsSeenOverAndTheWallIsNot) {
    for (const double wall_end : {3, 7}) {
        Play play(field(30, 10) +
                  fmt::format("walls = [[[10, 0], [11, 0], [11, {0}], [10, {0}]]]", wall_end));
        put(play, "counter", rectangle(10, wall_end, 11, 10), 1);
        EXPECT_FALSE(is_in_sight(play, {6, 2}, {14, 2})) << wall_end;
        EXPECT_TRUE(is_in_sight(play, {6, 8.5}, {14, 8.5})) << wall_end;
    }
}

constexpr std::string_view cellar = R"(
walls = [[[9.98, 0], [10.02, 0], [10.02, 4], [9.98, 4]], [[9.98, 6], [10.02, 6], [10.02, 10], [9.98, 10]]]
[[thing_kind]]
key = "bell"
states = [{ key = "still" }, { key = "rung" }]
verbs = [{ key = "ring", to = "rung" }]
[[thing]]
key = "door"
kind = "sliding_door"
span = [[10, 4], [10, 6]]
[[thing]]
key = "bell"
kind = "bell"
at = [10.5, 5]
)";

TEST_P(LowThings, ALockedDoorHidesOnlyWhileItIsShutAndNobodyReachesThroughIt) {
    Play play = begin(field(30, 10) + std::string(cellar));
    play.add_held("porter", {9.5, 5});
    const auto use = [&](std::string_view thing, std::string_view verb) {
        play.act("use",
                 fmt::format(R"("who": "porter", "thing": "{}", "verb": "{}")", thing, verb));
        play.run(2);
        return play.ending_of("porter");
    };
    play.act("lock", R"("key": "door", "except": ["porter"])");
    play.run(0.2);
    EXPECT_FALSE(is_in_sight(play, {6, 5}, {14, 5}));
    EXPECT_FALSE(is_in_sight(play, {6, 6.1}, {14, 6.1})); // The leaf is cut out of the jamb too.
    EXPECT_NE(use("bell", "ring"), "done");
    EXPECT_EQ(use("door", "open"), "done");
    play.save_and_load();
    EXPECT_TRUE(is_in_sight(play, {6, 5}, {14, 5}));
    EXPECT_NE(use("bell", "ring"), "done");
    play.act("unlock", R"("key": "door")");
    EXPECT_EQ(use("bell", "ring"), "done");
}

} // namespace
} // namespace thorp::testing
