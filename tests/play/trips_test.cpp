// An unwatched walk has no path, and must still meet whatever lies on its way.
#include "support/play.hpp"

namespace thorp::testing {
namespace {

/// The only gate of a long court faces away from where Ann must go at eight.
constexpr const char* court = R"(
day_seconds = 24000
[level]
floor = [[[0, 0], [800, 0], [800, 200], [0, 200]]]
walls = [[[140, 88], [252, 88], [252, 90], [140, 90]], [[140, 110], [252, 110], [252, 112], [140, 112]],
         [[250, 88], [252, 88], [252, 112], [250, 112]], [[140, 88], [141, 88], [141, 99], [140, 99]],
         [[140, 101], [141, 101], [141, 112], [140, 112]]]
[[person]]
key = "ann"
at = [245, 100]
schedule = [{ from = "06:00", place = "keep" }, { from = "08:00", place = "far" }]
[[place]]
key = "keep"
kind = "green"
at = [245, 100]
[[place]]
key = "far"
kind = "yard"
at = [760, 100]
)";
constexpr double until_she_is_there_s = 2600;

TEST(Trips, NobodyLeavesADeadEndThroughALockedGate) {
    Play play(court);
    play.act("add_thing",
             R"("key": "gate", "kind": "push_door", "span": [[140.5, 99], [140.5, 101]])");
    play.act("lock", R"("key": "gate")");
    play.run(until_she_is_there_s);
    EXPECT_LT(play.at("ann").x, 250);
}

TEST(Trips, AGateThatIsBlockedOnTheWayStopsThem) {
    Play play(court);
    while (play.seconds() < until_she_is_there_s && play.at("ann").x > 225) {
        play.run(10);
    }
    ASSERT_LT(play.at("ann").x, 225);
    play.act("block",
             R"("key": "cart", "outline": [[138, 96], [143, 96], [143, 104], [138, 104]])");
    play.run(until_she_is_there_s - play.seconds());
    EXPECT_LT(play.at("ann").x, 250);
}

TEST(Trips, AnObserverAtTheGateSeesThemPass) {
    Play play(court);
    play.act("observe", R"("key": "camera", "at": [140, 100], "radius": 3)");
    play.run(until_she_is_there_s);
    EXPECT_FALSE(play.heard(THORP_EVENT_SHOWN, "ann").empty());
    EXPECT_GT(play.at("ann").x, 700);
}

} // namespace
} // namespace thorp::testing
