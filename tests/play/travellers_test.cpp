// People who go from one world to another, carried as a game would carry them.
#include "support/talk.hpp"

namespace thorp::testing {
namespace {

const std::string amber_town = square_field + "[[good]]\nkey = 'amber'\nprice = 5\n";
const std::string family_of_two =
    loiterer("astrid",
             "name = 'Astrid Holm'\nsex = 'female'\nties = [{ with = 'bo', kind = 'spouse' }]") +
    loiterer("bo", "sex = 'male'") + loiterer("cai");

Play named(Play play, std::string_view name) {
    check(play.world().name_town(name));
    play.run(1);
    return play;
}

Json departures_of(Play& play) {
    return json_of(play,
                   [](Reader& reader, thorp_text& json) { return reader.departures(1000, json); });
}

void send(Play& play, std::string_view who, std::string_view town) {
    play.act("send_to", fmt::format(R"("who": "{}", "town": "{}")", who, town));
    play.settle();
}

void deliver(const Json& departure, Play& to) {
    check(to.world().admit(departure["passage"].get<std::string>()));
    to.settle();
}

void carry(Play& from, Play& to) {
    for (const Json& departure : departures_of(from)) {
        deliver(departure, to);
        check(from.world().close_departure(departure["number"].get<uint64_t>()));
    }
    from.settle();
}

bool has(Play& play, std::string_view key) {
    thorp_person_id id{};
    return play.read().find_person(key, id) == THORP_OK && id.bits != 0;
}

class Travellers : public WatchedOrNot {};
INSTANTIATE_TEST_SUITE_P(Watched, Travellers, ::testing::Bool());

TEST_P(Travellers, ArriveWholeAndAreKnownWhenTheyComeHome) {
    Play north = named(begin(amber_town + family_of_two), "north");
    Play south = named(begin(amber_town), "south");
    north.act("add_goods", R"("who": "astrid", "good": "amber", "amount": 3)");
    north.settle();
    const Json before = north.life("astrid");
    const double of_her = north.opinion("bo", "astrid");
    const double of_him = north.opinion("astrid", "bo");
    ASSERT_GT(of_him, 0);

    send(north, "astrid", "south");
    EXPECT_FALSE(has(north, "astrid"));
    EXPECT_EQ(north.heard(THORP_EVENT_DEPARTED, "astrid").at(0).subject, "south");
    north.save_and_load();
    carry(north, south);
    EXPECT_EQ(departures_of(north), Json::array());
    EXPECT_EQ(south.heard(THORP_EVENT_ADMITTED, "astrid").at(0).text, "");
    for (const char* field : {"name", "traits", "abilities", "money", "owns", "age"}) {
        EXPECT_EQ(south.life("astrid").at(field), before.at(field)) << field;
    }

    south.run(hour_s);
    south.save_and_load();
    patch_to(south, amber_town + loiterer("dag"));
    send(south, "astrid", "north");
    carry(south, north);
    EXPECT_NEAR(north.opinion("bo", "astrid"), of_her, 1);
    EXPECT_NEAR(north.opinion("astrid", "bo"), of_him, 1);
    north.run(hour_s);
    north.save_and_load();
    EXPECT_LT(north.at("astrid").metres_to({10, 10}), 6);
}

TEST(Passages, ATieHoldsWhenTheOtherFollows) {
    Play north = named(Play(amber_town + family_of_two), "north");
    Play south = named(Play(amber_town + loiterer("bo")), "south");
    const double of_him = north.opinion("astrid", "bo");
    for (const char* who : {"astrid", "bo"}) {
        send(north, who, "south");
        carry(north, south);
        south.save_and_load();
    }
    EXPECT_NEAR(south.opinion("astrid", "bo@north"), of_him, 1);
    EXPECT_LT(south.opinion("astrid", "bo"), of_him / 2);
    send(south, "bo@north", "north");
    carry(south, north);
    EXPECT_TRUE(has(north, "bo"));
}

TEST(Passages, AreAdmittedOnceInAnyOrder) {
    Play north = named(Play(amber_town + family_of_two), "north");
    Play south = named(Play(amber_town), "south");
    for (const char* who : {"astrid", "bo", "cai"}) {
        send(north, who, "south");
    }
    const Json departures = departures_of(north);
    deliver(departures[2], south);
    send(south, "cai", "west");
    for (const size_t index : {2U, 0U, 0U, 2U, 1U, 2U, 1U}) {
        south.save_and_load();
        deliver(departures[index], south);
    }
    EXPECT_EQ(south.heard(THORP_EVENT_ADMITTED).size(), 3U);
    EXPECT_FALSE(has(south, "cai"));
}

TEST(Passages, NameWhatTheOtherRulesLack) {
    Play north = named(Play(amber_town + family_of_two), "north");
    Play south = named(Play(square_field), "south");
    north.act("add_goods", R"("who": "cai", "good": "amber", "amount": 3)");
    send(north, "cai", "south");
    carry(north, south);
    EXPECT_EQ(south.heard(THORP_EVENT_ADMITTED, "cai").at(0).text, "good 'amber'");
}

TEST(Passages, ComeHomeFromATownThatIsShut) {
    Play north = named(Play(amber_town + family_of_two), "north");
    Play south = named(Play("admits_travellers = false\n" + amber_town), "south");
    send(north, "cai", "south");
    carry(north, south);
    EXPECT_FALSE(has(south, "cai"));
    carry(south, north);
    EXPECT_EQ(north.heard(THORP_EVENT_ADMITTED, "cai").at(0).value, 1);
}

TEST(Passages, AreRefusedIfDamagedOrMisdelivered) {
    Play north = named(Play(amber_town + family_of_two), "north");
    Play south = named(Play(amber_town), "south");
    north.expects_failures = south.expects_failures = true;
    send(north, "cai", "south");
    Json departure = departures_of(north)[0];
    deliver(departure, north);
    EXPECT_EQ(north.heard(THORP_EVENT_COMMAND_FAILED).at(0).text,
              "the passage is to 'south', and this town is 'north'");
    departure["passage"] = departure["passage"].get<std::string>().substr(4);
    deliver(departure, south);
    EXPECT_EQ(south.heard(THORP_EVENT_COMMAND_FAILED).at(0).text,
              "the passage is damaged, or is not one");
    EXPECT_TRUE(south.heard(THORP_EVENT_ADMITTED).empty());
}

TEST(Passages, CarryNewsThatIsToldThere) {
    Play north = named(Play(amber_town + family_of_two), "north");
    Play south = named(
        Play(amber_town + "[beliefs]\nlying = 0\n" + loiterer("dag") + loiterer("eir")), "south");
    commit(north, "murder", R"("who": "cai", "at": [10, 10], "witnesses": ["astrid"])");
    send(north, "astrid", "south");
    carry(north, south);
    add_ulf(south);
    EXPECT_EQ(ask(south, "astrid", "incident", "it@north").about, "cai@north");
    EXPECT_TRUE(runs_until(south, 2 * day_s, hour_s,
                           [&] { return !south.heard(THORP_EVENT_LEARNED).empty(); }));
}

TEST(Routes, CarrySettlersAndTradersAndLoseNobody) {
    const std::string routes =
        "[[route]]\nkey = 'out'\nto = 'south'\nevery = 1\nsettlers = 1\ntraders = "
        "3\nstay = 0.5\n"
        "[[route]]\nkey = 'back'\nto = 'north'\nevery = 1\ntraders = 2\nstay = 0.5\n";
    Play north = named(Play(routes, {.people = 120, .built_in = "birka"}), "north");
    Play south =
        named(Play(routes, {.people = 120, .seed = 2, .built_in = "birka", .workers = 2}), "south");
    for (int hour = 0; hour < 4 * 24; hour += 4) {
        north.run(4 * hour_s);
        south.run(4 * hour_s);
        carry(north, south);
        carry(south, north);
    }
    const size_t left_north = north.heard(THORP_EVENT_DEPARTED).size();
    const size_t left_south = south.heard(THORP_EVENT_DEPARTED).size();
    EXPECT_GE(left_north, 4U * (1 + 3) + 3 * 2); // With the visitors who have gone home.
    EXPECT_GE(left_south, 4U * 2 + 3 * 3);
    EXPECT_EQ(south.heard(THORP_EVENT_ADMITTED).size(), left_north);
    EXPECT_EQ(north.heard(THORP_EVENT_ADMITTED).size(), left_south);
    south.save_and_load();
    south.run(hour_s);
}

} // namespace
} // namespace thorp::testing
