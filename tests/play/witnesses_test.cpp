#include "support/play.hpp"

#include <numbers>

namespace thorp::testing {
namespace {

using Keys = std::set<std::string>;

class Witnesses : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Witnesses, ::testing::Bool());

constexpr std::string_view tavern = R"(
[[place]]
key = "inn"
kind = "tavern"
at = [20, 10]
[[person]]
key = "ale"
schedule = [{ from = "06:00", place = "inn", activity = "drink" }]
[[person]]
key = "mead"
schedule = [{ from = "06:00", place = "inn", activity = "drink" }]
[[person]]
key = "wine"
schedule = [{ from = "06:00", place = "inn", activity = "drink" }]
)";

constexpr std::string_view bedroom = R"(
[[place]]
key = "cottage"
kind = "home"
at = [20, 10]
indoors = false
radius = 2
[[person]]
key = "ulf"
home = "cottage"
schedule = [{ from = "06:00", activity = "sleep" }]
[[person]]
key = "liv"
home = "cottage"
schedule = [{ from = "06:00", activity = "sleep" }]
)";

Keys who_saw(const Play& play) {
    Keys keys;
    for (const Heard& event : play.heard(THORP_EVENT_LEARNED)) {
        if (event.text == "saw") {
            keys.insert(event.who);
        }
    }
    return keys;
}

TEST_P(Witnesses, OfAMurderInATavernAreItsGuests) {
    Play play = begin(field(40, 20) + std::string(tavern));
    play.add_avatar("player", {20, 10});
    play.add_held("outside", {26, 10}, std::numbers::pi);
    play.run(100);
    play.act(
        "incident",
        R"("key": "deed", "kind": "murder", "who": "player", "victim": "ale", "at": [20, 10])");
    play.run(0.2);
    EXPECT_EQ(who_saw(play), (Keys{"ale", "mead", "wine"}));
}

TEST_P(Witnesses, OfADeedInTheStreetAreThereThoughItsCulpritIsIndoors) {
    Play play = begin(field(80, 20) + std::string(tavern));
    play.add_held("outside", {74, 10}, std::numbers::pi);
    play.run(100);
    play.act("incident", R"("key": "deed", "kind": "theft", "who": "ale", "at": [70, 10])");
    play.run(0.2);
    EXPECT_EQ(play.who(THORP_EVENT_LEARNED), Keys{"outside"});
}

TEST_P(Witnesses, DoNotSeeBehindTheirBacks) {
    Play play = begin(field(40, 20));
    play.add_avatar("player", {6, 5});
    play.add_held("facing", {14, 5}, std::numbers::pi);
    play.add_held("turned", {14, 8}, 0);
    play.run(1);
    play.act("incident", R"("key": "purse", "kind": "theft", "who": "player", "at": [6, 5])");
    play.run(0.2);
    EXPECT_EQ(play.who(THORP_EVENT_LEARNED), Keys{"facing"});
}

TEST_P(Witnesses, TurnToANoiseAndSoSeeWhatFollows) {
    Play play = begin(field(40, 20));
    play.add_avatar("player", {6, 5});
    play.add_held("turned", {12, 5}, 0);
    play.run(1);
    play.act("incident", R"("key": "blow", "kind": "attack", "who": "player", "at": [6, 5])");
    play.run(1.4);
    play.act("incident", R"("key": "purse", "kind": "theft", "who": "player", "at": [6, 5])");
    play.run(0.2);
    const std::vector<Heard> learned = play.heard(THORP_EVENT_LEARNED, "turned");
    ASSERT_EQ(learned.size(), 2U);
    EXPECT_EQ(learned[1].subject, "purse");
}

TEST(WitnessesWithoutASpot, SeeAQuietDeedByChance) {
    std::string toml = field(40, 20) + std::string(tavern);
    constexpr int guests = 20;
    constexpr int thefts = 10;
    for (int guest = 0; guest < guests - 2; ++guest) {
        toml += fmt::format("[[person]]\nkey = 'g{}'\nschedule = [{{ from = '06:00', place = "
                            "'inn', activity = 'drink' }}]\n",
                            guest);
    }
    Play play(toml);
    play.run(100);
    for (int theft = 0; theft < thefts; ++theft) {
        play.act(
            "incident",
            fmt::format(R"("key": "p{}", "kind": "gift", "who": "ale", "at": [20, 10])", theft));
        play.run(0.2);
    }
    const auto seen = std::ranges::count(play.heard(THORP_EVENT_LEARNED), "saw", &Heard::text);
    EXPECT_GT(seen, guests * thefts / 2);
    EXPECT_LT(seen, guests * thefts * 9 / 10);
}

TEST_P(Witnesses, IncludeAVictimWhoIsKnockedOutAtOnce) {
    Play play = begin(field(40, 20));
    play.add_avatar("player", {6, 5});
    play.add_held("victim", {5, 5}, 0);
    play.run(1);
    play.act("knock_out", R"("who": "victim", "seconds": 20)");
    play.act(
        "incident",
        R"("key": "blow", "kind": "attack", "who": "player", "victim": "victim", "at": [5, 5])");
    play.run(30);
    EXPECT_LT(play.opinion("victim", "player"), -20);
}

TEST_P(Witnesses, WakeForAFightInTheirRoomButNotForATheft) {
    Play play = begin(field(40, 20) + std::string(bedroom));
    play.add_avatar("player", {21, 10});
    play.run(60);
    play.act(
        "incident",
        R"("key": "purse", "kind": "theft", "who": "player", "victim": "ulf", "at": [21, 10])");
    play.run(5);
    EXPECT_EQ(play.who(THORP_EVENT_LEARNED), Keys{});
    play.act(
        "incident",
        R"("key": "blow", "kind": "attack", "who": "player", "victim": "ulf", "at": [21, 10])");
    play.run(5);
    EXPECT_EQ(play.who(THORP_EVENT_REACTED), (Keys{"liv", "ulf"}));
    EXPECT_LT(play.opinion("ulf", "player"), -20);
}

} // namespace
} // namespace thorp::testing
