#include "support/play.hpp"

namespace thorp::testing {
namespace {

/// An inn that a thick wall parts in two, but for a gap at its far end. It is awake if the test's
/// parameter is true.
class AZone : public ::testing::TestWithParam<bool> {
protected:
    AZone() {
        if (GetParam()) {
            play.act("pin_zone", R"("zone": "inn")");
        }
        play.expects_failures = true;
        play.run(1);
    }

    void add(std::string_view key, Spot at) {
        play.act(
            "add_person",
            fmt::format(R"("key": "{}", "at": [{}, {}], "zone": "inn", "held": true, "facing": {})",
                        key, at.x, at.y, at.x < 8 ? 0 : 3.14));
    }

    /// It sleeps at the first command after it has been left alone for long enough.
    void leave_alone() {
        play.run(60);
        play.act("set_rate", R"("hz": 20)");
        play.run(1);
    }

    [[nodiscard]] bool is_awake() {
        Reader reader = play.read();
        return (app::ask(reader, &Reader::dump)["ground"]["zones"][1].get<int>() & 1) != 0;
    }

    Play play{field(40, 20) + R"(
[[zone]]
key = "inn"
floor = [[[0, 0], [20, 0], [20, 10], [0, 10]]]
walls = [[[9, 0], [12, 0], [12, 8.5], [9, 8.5]]]
[[link]]
key = "door"
from = [1, 1]
to = [1, 1]
to_zone = "inn"
)"};
};
INSTANTIATE_TEST_SUITE_P(Awake, AZone, ::testing::Bool());

TEST_P(AZone, HasWallsThatHideACrime) {
    add("thief", {8, 3});
    add("watcher", {5, 3});
    add("beyond", {13, 3});
    leave_alone();
    ASSERT_EQ(is_awake(), GetParam());
    play.act("incident",
             R"("key": "purse", "kind": "theft", "who": "thief", "at": [8, 3], "zone": "inn")");
    play.run(1);
    EXPECT_EQ(play.who(THORP_EVENT_LEARNED), std::set<std::string>{"watcher"});
}

TEST_P(AZone, HasWallsThatHideACorpseUntilSomeoneWalksRound) {
    add("killer", {2, 8});
    add("finder", {16, 2});
    play.act("incident",
             R"("key": "body", "kind": "corpse", "who": "killer", "at": [5, 3], "zone": "inn")");
    leave_alone();
    play.save_and_load();
    leave_alone();
    EXPECT_TRUE(play.heard(THORP_EVENT_LEARNED, "finder").empty());
    play.act("go_to", R"("who": "finder", "to": [5, 5], "zone": "inn")");
    play.run(30);
    EXPECT_EQ(play.heard(THORP_EVENT_LEARNED, "finder").size(), 1U);
}

TEST_P(AZone, TakesNobodyAndNothingIntoAWall) {
    play.add_held("walker", {5, 5});
    for (const auto& [verb, fields] :
         {std::pair{"add_person", R"("key": "a")"}, {"add_place", R"("key": "b")"}}) {
        leave_alone();
        play.act(verb, fmt::format(R"({}, "at": [10.5, 3], "zone": "inn")", fields));
    }
    play.run(1);
    EXPECT_EQ(play.heard(THORP_EVENT_COMMAND_FAILED).size(), 2U);
    for (const std::string_view verb : {"go_to", "warp"}) {
        leave_alone();
        play.act(verb, R"("who": "walker", "to": [10.5, 3], "zone": "inn")");
    }
    play.run(1);
    EXPECT_EQ(std::ranges::count(play.heard(THORP_EVENT_ORDER_FAILED), "off_floor", &Heard::text),
              2);
}

TEST_P(AZone, AnswersWhatCanBeSeenInIt) {
    uint32_t visible = 0;
    check(play.read().can_see({{5, 3, 0}, 1, 0}, {{8, 6, 0}, 1, 0}, visible));
    EXPECT_EQ(visible, 1U);
    check(play.read().can_see({{5, 3, 0}, 1, 0}, {{15, 3, 0}, 1, 0}, visible));
    EXPECT_EQ(visible, 0U);
}

TEST_P(AZone, LetsPeopleFleeByItsDoor) {
    add("guest", {3, 3});
    leave_alone();
    play.act("flee", R"("who": "guest", "from": [7, 6], "zone": "inn")");
    play.run(20);
    EXPECT_EQ(play.ending_of("guest"), "done");
    EXPECT_EQ(play.where("guest").position.zone, 0U);
}

} // namespace
} // namespace thorp::testing
