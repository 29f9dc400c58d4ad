// Guests who crash, freeze or fall behind.
#include "support/simulated_network.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

Shared<Town> smithy() {
    return town_of("people = 0\n" + level(box(0, 0, 40, 10)) + R"(
[[thing]]
key = "gate"
kind = "push_door"
span = [[38, 4], [38, 6]]
[[place]]
key = "yard"
at = [20, 8]
[[person]]
key = "smith"
at = [5, 5]
[[person]]
key = "astrid"
at = [8, 5]
)");
}

Table::Seat& join_as(Table& table, std::string_view name, std::string_view secret) {
    table.next_name = name;
    table.next_secret = secret;
    return table.join();
}

uint32_t player_at(const Table::Seat& seat) { return player_of(seat.link->last_ticket()); }

void enter_as_ulf(Table::Seat& seat) { seat->send(AddPerson{"ulf", at(2, 2), 0, 0, true, true}); }

TEST(Rejoining, SomeoneWhoCrashesGetsHerPlaceAvatarAndHoldsBackAtOnce) {
    Table table(smithy());
    Table::Seat& first = join_as(table, "ada", "hers");
    ASSERT_TRUE(
        table.host.driver().host()->ask({Host::Request::Kind::grant, 1, right_over_people}));
    enter_as_ulf(first);
    first->send(TakeHold{named("astrid"), {"quest"}});
    table.run(1);
    ASSERT_TRUE(table.host.driver().host()->ask({Host::Request::Kind::grant, 1, 0}));
    const PersonId ulf = table.host.people().id_of(table.host.slot("ulf"));
    first.is_frozen = true;
    table.run(3);

    const Time knocked_at = table.network.now;
    Table::Seat& again = join_as(table, "ada", "hers");
    EXPECT_LT(table.network.now - knocked_at, 1000);
    EXPECT_EQ(player_at(again), 1U);
    enter_as_ulf(again);
    again->send(Pose{named("ulf"), at(3, 3)});
    table.run(70);
    EXPECT_EQ(again->events(THORP_EVENT_PERSON_ADDED).size(), 1U);
    EXPECT_TRUE(again->events(THORP_EVENT_COMMAND_FAILED).empty());
    EXPECT_EQ(table.host.people().id_of(table.host.slot("ulf")), ulf);
    EXPECT_EQ(table.host.where("ulf").at, (Vec2{3, 3}));
    EXPECT_TRUE(table.host.person("astrid").is_held());
    EXPECT_EQ(table.host.events(THORP_EVENT_PLAYER_JOINED).back().text, "returned");

    again->driver().guest()->leave();
    table.run(1);
    EXPECT_FALSE(table.host.person("astrid").is_held());
}

TEST(Rejoining, NobodyTakesHerPlaceByHerNameNorWhileSheIsPlaying) {
    Table table(smithy());
    Table::Seat& ada = join_as(table, "ada", "hers");
    enter_as_ulf(ada);
    table.run(1);
    EXPECT_EQ(player_at(join_as(table, "ada", "hers")), 2U);
    ada.is_frozen = true;
    table.run(3);
    Table::Seat& impostor = join_as(table, "ada", "a guess");
    EXPECT_EQ(player_at(impostor), 3U);
    enter_as_ulf(impostor);
    impostor->send(Pose{named("ulf"), at(3, 3)});
    table.run(1);
    EXPECT_EQ(impostor->events(THORP_EVENT_COMMAND_FAILED).size(), 2U);
    ada.is_frozen = false;
    table.settle();
    EXPECT_TRUE(table.agrees(ada));
}

/// A guest gives an order, asks for what it may not, and stops. Meanwhile much happens.
void miss_things(Table& table, Table::Seat& guest, int filler) {
    table.host.add("porter", at(37, 5));
    table.host.add("sleeper", at(30, 2));
    guest->go("astrid", at(12, 5));
    guest->send(Skip{1000});
    table.run_frame();
    guest.is_frozen = true;
    table.host.send(SetCondition{named("smith"), Condition::dead});
    table.host.send(SetCondition{named("sleeper"), Condition::knocked_out});
    table.host.send(Gather{"moot", 0, 0, "yard", "", {{"nobody"}}});
    table.host.use("porter", "gate", "open");
    table.run(2);
    for (int index = 0; index < filler; ++index) {
        table.host.send(Warp{named("porter"), at(30, 8)});
        if (index % 1000 == 0) {
            table.run_frame();
        }
    }
    table.run(6);
}

void expect_told_once(const Table::Seat& guest) {
    EXPECT_EQ(std::ranges::count(guest->endings(), "astrid done"), 1);
    EXPECT_EQ(guest->events(THORP_EVENT_COMMAND_FAILED).size(), 1U);
    EXPECT_EQ(guest->events(THORP_EVENT_PERSON_ADDED).size(), 2U);
    for (const int32_t kind : {THORP_EVENT_DIED, THORP_EVENT_PERSON_REMOVED,
                               THORP_EVENT_KNOCKED_OUT, THORP_EVENT_GATHERING_BEGAN}) {
        EXPECT_EQ(guest->events(kind).size(), 1U) << kind;
    }
    EXPECT_EQ(guest->events(THORP_EVENT_THING_CHANGED).at(0).text, "open");
}

TEST(Frozen, AGuestRunsTheLogAndMissesNothing) {
    Table table(smithy(), 0, 1, right_over_people);
    Table::Seat& guest = table.join();
    miss_things(table, guest, 0);
    table.run(30);
    guest.is_frozen = false;
    table.settle();
    EXPECT_TRUE(table.agrees(guest));
    EXPECT_TRUE(guest->events(THORP_EVENT_RESYNCED).empty());
    expect_told_once(guest);
}

TEST(Frozen, OneThatCannotGainIsCaughtUpAndGivenWhatItMissed) {
    Table table(smithy(), 0, 1, right_over_people);
    Table::Seat& guest = table.join();
    miss_things(table, guest, 0);
    table.run(15);
    guest.is_frozen = false;
    guest.most_per_frame = Table::frame / 5;
    table.run(5);
    ASSERT_EQ(guest->events(THORP_EVENT_RESYNCED).size(), 1U);
    expect_told_once(guest);
    guest.most_per_frame = latest_time;
    table.settle();
    for (const int32_t kind : {THORP_EVENT_THING_CHANGED, THORP_EVENT_CLAIMED, THORP_EVENT_USED,
                               THORP_EVENT_ORDER_DONE}) {
        EXPECT_EQ(guest->events(kind).size(), table.host.events(kind).size()) << kind;
    }
}

TEST(Frozen, WhatTheHostHadNoRoomForIsMadeUpFromTheState) {
    Table table(smithy(), 0, 1, right_over_people);
    Table::Seat& guest = table.join();
    miss_things(table, guest, Journal::usual_events + 4000);
    guest.is_frozen = false;
    guest.most_per_frame = Table::frame / 5;
    table.run(3.5);
    ASSERT_EQ(guest->events(THORP_EVENT_RESYNCED).size(), 1U);
    ASSERT_LT(guest->events(THORP_EVENT_WARPED).size(), Journal::usual_events);
    expect_told_once(guest);
}

TEST(Frozen, ACommandThatTheEndOfTheSessionOvertakesIsAnswered) {
    Table table(smithy(), 0, 1, right_over_people);
    Table::Seat& guest = table.join(200);
    guest->add("early", at(2, 2));
    table.run(1);
    ASSERT_TRUE(table.host.driver().host()->ask({}));
    guest->add("late", at(2, 2));
    table.settle();
    EXPECT_EQ(guest->events(THORP_EVENT_PERSON_ADDED).size(), 1U);
    ASSERT_EQ(guest->events(THORP_EVENT_COMMAND_FAILED).size(), 1U);
    EXPECT_EQ(guest->events(THORP_EVENT_COMMAND_FAILED)[0].text, "the session has ended");
}

} // namespace
} // namespace thorp::testing
