#include "support/play.hpp"

namespace thorp::testing {
namespace {

class Ordered : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Ordered, ::testing::Bool());

TEST_P(Ordered, FollowersAndPatrolsWaitOutALock) {
    Play play = begin(two_rooms);
    play.add_held("squire", {2, 5});
    play.add_held("guard", {2, 2});
    play.add_held("knight", {18, 5});
    play.act("follow", R"("who": "squire", "target": "knight")");
    play.act("patrol", R"("who": "guard", "points": [[3, 2], [17, 2]], "laps": 1)");
    play.run(1);
    play.act("lock", R"("key": "gate")");
    play.run(30);
    ASSERT_LT(play.at("squire").x, 10);
    play.save_and_load();
    play.act("unlock", R"("key": "gate")");
    play.run(25);
    EXPECT_LT(play.at("squire").metres_to(play.at("knight")), 3);
    EXPECT_EQ(play.ending_of("guard"), "done");
}

TEST(OrderedAndWatched, WhoSitDownForANeedStillHaveTheirOrder) {
    Play play(field(20, 10) + R"(
[[need]]
key = "leisure"
urgent = 0.85
[[place_kind]]
key = "green"
offers = ["stroll"]
[[place]]
key = "common"
kind = "green"
at = [10, 5]
radius = 3
[[thing]]
key = "bench"
kind = "bench"
at = [10, 6]
)");
    play.watch();
    play.run_to_hour(9);
    play.act("add_person", R"("key": "guard", "at": [2, 2])");
    play.act("hold", R"("who": "guard", "allow_needs": true)");
    play.act("wait", R"("who": "guard")");
    play.act("set_fact", R"("who": "guard", "topic": "need", "key": "leisure", "value": 1)");
    play.run(3 * hour_s);
    ASSERT_FALSE(play.heard(THORP_EVENT_USED, "guard").empty());
    EXPECT_TRUE(play.heard(THORP_EVENT_ORDER_DONE, "guard").empty());
}

TEST_P(Ordered, FleeByWhateverWayThereIs) {
    struct Escape {
        std::string_view floor;
        Spot start;
        Spot threat;
    };
    for (const Escape& escape : std::initializer_list<Escape>{
             {"[-90, 0], [90, 0], [90, 3], [-90, 3]", {2, 2.5}, {1, 0.5}},
             // Round two corners, and out by the far end of a room, past the threat.
             {"[0, 0], [9, 0], [9, 8], [30, 8], [30, 10], [7, 10], [7, 2], [0, 2]", {3, 1}, {1, 1}},
             {"[0, 0], [8, 0], [8, 5], [50, 5], [50, 7], [0, 7]", {1, 1}, {4, 3}}}) {
        Play play = begin(fmt::format("[level]\nfloor = [[{}]]\n", escape.floor));
        play.add_held("a", escape.start);
        play.act("flee",
                 fmt::format(R"("who": "a", "from": [{}, {}])", escape.threat.x, escape.threat.y));
        play.run(25);
        EXPECT_EQ(play.ending_of("a"), "done") << escape.floor;
        EXPECT_GE(play.at("a").metres_to(escape.threat), 19.9) << escape.floor;
    }
}

TEST_P(Ordered, FleeAwayFromTheThreatIfEitherWayWouldDo) {
    Play play =
        begin("[level]\nfloor = [[[-90, 0], [9, 0], [9, 60], [7, 60], [7, 2], [-90, 2]]]\n");
    play.add_held("a", {2, 1});
    play.act("flee", R"("who": "a", "from": [0, 1])");
    play.run(20);
    EXPECT_GT(play.at("a").y, 15);
}

TEST_P(Ordered, AreCorneredOnlyInTheFurthestCorner) {
    Play play = begin(field(8, 8));
    play.add_held("a", {3, 3});
    play.act("flee", R"("who": "a", "from": [1, 1])");
    play.run(15);
    EXPECT_EQ(play.ending_of("a"), "cornered");
    EXPECT_LT(play.at("a").metres_to({8, 8}), 1.5);
}

TEST_P(Ordered, RunWhereverTheyAreToldTo) {
    for (const auto& [verb, fields] :
         {std::pair{"join", R"("who": "a", "with": "b")"},
          {"talk", R"("who": ["a", "b"])"},
          {"use", R"("who": "a", "thing": "stool", "verb": "sit", "approach": true)"}}) {
        std::array<double, 2> seconds{};
        for (const bool runs : {false, true}) {
            Play play =
                begin(field(70, 10) + "[[thing]]\nkey = 'stool'\nkind = 'seat'\nat = [60, 2]\n");
            play.add_held("a", {2, 5});
            play.add_held("b", {62, 5});
            play.act(verb, fmt::format(R"({}, "run": {})", fields, runs));
            play.run(70);
            seconds.at(runs ? 1 : 0) = play.heard(THORP_EVENT_ORDER_DONE, "a").at(0).seconds;
        }
        EXPECT_LT(seconds[1], 0.7 * seconds[0]) << verb;
    }
}

TEST_P(Ordered, TalkForAsLongAsTheyAreTold) {
    Play play =
        begin(field(20, 10) +
              "[[person]]\nkey = 'a'\nschedule = [{ from = '0:00', at = [2, 2] }]\nat = [2, 2]\n");
    play.add_held("b", {12, 5});
    play.act("join", R"("who": "a", "with": "b", "seconds": 30)");
    play.run(30);
    EXPECT_LT(play.at("a").metres_to({12, 5}), 2.5);
    play.run(30);
    EXPECT_LT(play.at("a").metres_to({2, 2}), 1);
}

TEST(OrderOptions, ThatWouldDoNothingAreRefusedByName) {
    Play play(field(20, 10));
    const thorp_person_ref who = by_key("a");
    const auto refusal_of = [&](int32_t kind, const auto& change) -> std::string {
        OrderDef def;
        def.kind = kind;
        def.who = &who;
        change(def);
        return play.world().order(def) == THORP_OK ? "" : thorp_last_error();
    };
    EXPECT_EQ(refusal_of(THORP_ORDER_WAIT, [](OrderDef& def) { def.flags = THORP_ORDER_FLAG_RUN; }),
              "an order to wait takes no 'run'");
    EXPECT_EQ(refusal_of(THORP_ORDER_FLEE,
                         [](OrderDef& def) { def.flags = THORP_ORDER_FLAG_THEN_LEAVE; }),
              "an order to flee takes no 'then_leave'");
    EXPECT_EQ(refusal_of(THORP_ORDER_GO, [](OrderDef& def) { def.distance = 3; }),
              "an order to go takes no 'distance'");
    EXPECT_EQ(refusal_of(THORP_ORDER_GO, [](OrderDef& def) { def.target = by_key("b"); }),
              "an order to go takes no 'target'");
    EXPECT_EQ(refusal_of(THORP_ORDER_FLEE, [](OrderDef& def) { def.flags = THORP_ORDER_FLAG_RUN; }),
              "");
}

/// A wall with a narrow doorway at y = 3, and perhaps another at y = 15.
Play doorways(bool has_second) {
    Play play(
        field(20, 18) +
        fmt::format(
            "walls = [[[9.8, 0], [10.2, 0], [10.2, 2.6], [9.8, 2.6]], [[9.8, 3.4], [10.2, 3.4], "
            "[10.2, {0}], [9.8, {0}]], [[9.8, 15.4], [10.2, 15.4], [10.2, 18], [9.8, 18]]]\n",
            has_second ? 14.6 : 15.4));
    play.watch();
    return play;
}

void send_through(Play& play, int walkers) {
    for (int walker = 0; walker < walkers; ++walker) {
        play.add_held(fmt::format("w{}", walker), {3, 2.0 + walker});
        play.act("go_to", fmt::format(R"("who": "w{}", "to": [17, {}])", walker, 2 + walker));
    }
}

TEST(Doorways, APlayerInOneSendsWalkersToAnother) {
    Play play = doorways(true);
    play.add_avatar("player", {10, 3});
    send_through(play, 4);
    play.run(12);
    play.save_and_load();
    play.run(50);
    EXPECT_EQ(play.who(THORP_EVENT_ORDER_DONE).size(), 4U);
}

TEST(Doorways, SomeoneWhoHasFallenInTheOnlyOneIsSteppedOver) {
    Play play = doorways(false);
    play.add_held("drunk", {10, 3});
    play.act("knock_out", R"("who": "drunk")");
    send_through(play, 3);
    play.run(60);
    EXPECT_EQ(play.who(THORP_EVENT_ORDER_DONE).size(), 3U);
    EXPECT_LT(play.at("drunk").metres_to({10, 3}), 0.05);
}

TEST(Doorways, WithPlayersInBothAWalkerWaitsAndGoesOnWhenOneMoves) {
    Play play = doorways(true);
    play.add_avatar("first", {10, 3});
    play.add_avatar("second", {10, 15});
    send_through(play, 1);
    play.run(30);
    EXPECT_LT(play.at("w0").metres_to({10, 3}), 2);
    play.act("pose", R"("who": "second", "at": [15, 16])");
    play.run(60);
    EXPECT_EQ(play.ending_of("w0"), "done");
}

TEST(Doorways, ALockedOneThatIsOpenLetsOnlyAPlayerWithTheKeyThrough) {
    Play play(two_rooms + std::string("locked_to = ['owner']\n"));
    play.add_avatar("owner", {9, 5});
    play.add_avatar("thief", {8, 5});
    const auto walk_east = [&](std::string_view who) {
        for (int step = 0; step < 50; ++step) {
            play.act("pose", fmt::format(R"("who": "{}", "at": [{}, 5], "keep_on_floor": true)",
                                         who, play.at(who).x + 0.1));
            play.run(0.1);
        }
        return play.at(who).x;
    };
    play.run(1);
    EXPECT_LT(walk_east("owner"), 10);
    play.act("use", R"("who": "owner", "thing": "gate", "verb": "open")");
    play.run(2);
    EXPECT_GT(walk_east("owner"), 14);
    EXPECT_LT(walk_east("thief"), 10);
}

} // namespace
} // namespace thorp::testing
