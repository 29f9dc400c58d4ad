#include "common/pages.hpp"
#include "support/play.hpp"

namespace thorp::testing {
namespace {

const std::string small_family = field(40, 20) + R"(
[calendar]
seasons = [{ key = "year", days = 10 }]
[fate]
quiet_days = 0
births_by_age = [[17, 2]]
[[place]]
key = "hut"
kind = "home"
at = [20, 10]
[[place]]
key = "plot"
kind = "yard"
at = [30, 10]
[[person]]
key = "ma"
name = 'Åsa "the Old"'
sex = "female"
age = 40
home = "hut"
job = "labourer"
workplace = "plot"
ties = [{ with = "pa", kind = "spouse" }, { with = "kid", kind = "child" }]
opinions = [{ of = "foe", reason = "old_friend", amount = -60 }]
[[person]]
key = "pa"
sex = "male"
age = 42
home = "hut"
ties = [{ with = "kid", kind = "child" }]
[[person]]
key = "kid"
age = 9
home = "hut"
[[person]]
key = "foe"
at = [2, 2]
)";

/// By key. It fails the test if one is listed twice.
Json census_of(Play& play) {
    Json people = Json::object();
    Reader reader = play.read();
    app::for_records(reader, &Reader::census, [&](const Json& line) {
        const std::string key = line.at("key");
        EXPECT_FALSE(people.contains(key)) << key;
        people[key] = line;
    });
    return people;
}

void do_to(Play& play, std::string_view verb, std::string_view who) {
    play.act(verb, fmt::format(R"("who": "{}")", who));
    play.run(1);
}

TEST(Census, TellsOfThoseWhoAreHere) {
    Play play(small_family);
    Json people = census_of(play);
    ASSERT_EQ(people.size(), 4U);
    Json& ma = people["ma"];
    EXPECT_EQ(ma["name"], "Åsa \"the Old\"");
    EXPECT_EQ(ma["sex"], "female");
    EXPECT_EQ(ma["state"], "here");
    EXPECT_EQ(ma["age"], 40);
    EXPECT_EQ(ma["age_on_arrival"], 40);
    EXPECT_EQ(ma["born_day"], -400);
    EXPECT_EQ(ma["spouse"], "pa");
    EXPECT_EQ(ma["home"], "hut");
    EXPECT_EQ(ma["job"], "labourer");
    EXPECT_EQ(ma["means"], play.life("ma")["means"]);
    EXPECT_EQ(ma["friends"], Json({"pa", "kid"}));
    EXPECT_EQ(ma["rivals"], Json({"foe"}));
    EXPECT_EQ(ma["statuses"], Json::array());
    EXPECT_FALSE(ma.contains("married_at") || ma.contains("mother"));
    EXPECT_EQ(people["kid"]["mother"], "ma");
    EXPECT_EQ(people["kid"]["father"], "pa");
    EXPECT_FALSE(people["foe"].contains("home") || people["foe"].contains("job"));
}

TEST(Census, KeepsTheDeadAsTheyWere) {
    Play play(small_family);
    Json before = census_of(play)["ma"];
    do_to(play, "kill", "ma");
    play.run(3 * day_s);
    play.save_and_load();
    Json people = census_of(play);
    before["state"] = "dead";
    for (const char* field : {"means", "friends", "rivals", "statuses"}) {
        before.erase(field);
    }
    EXPECT_EQ(people["ma"], before);
    EXPECT_EQ(people["kid"]["mother"], "ma");
    EXPECT_FALSE(people["pa"].contains("spouse"));
}

TEST(Census, ListsOnceSomeoneWhoComesAndGoes) {
    Play play(small_family);
    for (int visit = 0; visit < 3; ++visit) {
        do_to(play, "remove_person", "pa");
        EXPECT_EQ(census_of(play)["pa"]["state"], "left");
        EXPECT_EQ(census_of(play)["kid"]["father"], "pa");
        play.add_held("pa", {3, 3});
        play.run(1);
        EXPECT_EQ(census_of(play)["pa"]["state"], "here");
    }
    do_to(play, "kill", "pa");
    EXPECT_EQ(census_of(play)["pa"]["state"], "dead");
}

TEST(Census, ListsSomeoneWhoLeftNeitherHomeNorKin) {
    Play play(small_family);
    do_to(play, "remove_person", "foe");
    EXPECT_EQ(census_of(play)["foe"]["state"], "left");
}

TEST(Census, TellsTheDeadFromANewcomerWithTheirKey) {
    Play play(small_family);
    do_to(play, "kill", "foe");
    play.add_held("foe", {3, 3});
    play.run(1);
    std::vector<std::string> states;
    Reader reader = play.read();
    app::for_records(reader, &Reader::census, [&](const Json& line) {
        if (line.at("key") == "foe") {
            states.push_back(line.at("state"));
        }
    });
    EXPECT_EQ(states, (std::vector<std::string>{"here", "dead"}));
}

TEST(Census, LeavesOutAPlayerHoweverOftenTheyDie) {
    Play play(small_family);
    for (const char* end : {"kill", "kill", "remove_person"}) {
        play.add_avatar("player", {5, 5});
        play.run(1);
        EXPECT_EQ(census_of(play).size(), 4U);
        do_to(play, end, "player");
        EXPECT_EQ(census_of(play).size(), 4U);
    }
}

TEST(Census, LeavesOutTravellers) {
    Play play("", {.people = 40, .built_in = "birka"});
    play.act("send_for_ship", R"("key": "frisian_cog")");
    play.run(5 * hour_s);
    std::vector<std::string> travellers;
    for (const Heard& event : play.heard(THORP_EVENT_MILESTONE)) {
        if (event.text == "visiting") {
            travellers.push_back(event.who);
        }
    }
    ASSERT_GE(travellers.size(), 2U);
    const size_t townspeople = play.view().people - travellers.size();
    EXPECT_EQ(census_of(play).size(), townspeople);
    do_to(play, "kill", travellers[0]);
    do_to(play, "remove_person", travellers[1]);
    play.save_and_load();
    EXPECT_EQ(census_of(play).size(), townspeople);
}

TEST(Census, DatesWeddingsAndBirths) {
    const auto lover = [](std::string_view key, std::string_view sex, std::string_view other) {
        return fmt::format("[[person]]\nkey = '{}'\nsex = '{}'\nage = 20\nhome = 'nest'\n"
                           "ties = [{{ with = '{}', kind = 'sweetheart' }}]\n"
                           "systems = {{ marriage = true, birth = true, ageing = true }}\n",
                           key, sex, other);
    };
    Play play(small_family + "[[place]]\nkey = 'nest'\nkind = 'home'\nat = [9, 9]\n" +
              lover("tor", "male", "ylva") + lover("ylva", "female", "tor"));
    std::map<std::string, Heard> first;
    while (!first.contains("born") && play.seconds() < 150 * day_s) {
        play.run(day_s);
        for (const Heard& event : play.heard(THORP_EVENT_MILESTONE)) {
            first.emplace(event.text, event);
        }
    }
    play.run(3 * day_s);
    play.save_and_load();
    Json people = census_of(play);
    EXPECT_NEAR(people["ylva"]["married_at"].get<double>(),
                20 + first.at("married").seconds / day_s / 10, 0.2);
    EXPECT_EQ(people["ylva"]["age_on_arrival"], 20);
    EXPECT_EQ(people["ylva"]["born_day"], -200);
    Json& baby = people[first.at("born").who];
    EXPECT_EQ(baby["age_on_arrival"], 0);
    EXPECT_GT(baby["age"], 0);
    EXPECT_NEAR(baby["born_day"].get<double>(), first.at("born").seconds / day_s, 1.5);
    EXPECT_EQ(baby["mother"], "ylva");
    EXPECT_EQ(baby["father"], "tor");
}

TEST(Census, PagesOfAnySizeMakeTheSameWhole) {
    Play play("", {.people = 30, .built_in = "birka"});
    for (const char* who : {"citizen-1", "citizen-7", "citizen-30"}) {
        do_to(play, "kill", who);
    }
    const auto in_pages_of = [&](uint32_t most) {
        std::string whole;
        uint64_t cursor = 0;
        do {
            Reader reader = play.read();
            thorp_text lines{};
            check(reader.census(cursor, most, lines));
            EXPECT_LE(std::ranges::count(view_of(lines), '\n'), most);
            whole += view_of(lines);
        } while (cursor != 0);
        return whole;
    };
    const std::string whole = in_pages_of(UINT32_MAX);
    EXPECT_EQ(std::ranges::count(whole, '\n'), play.view().people + 3);
    for (const uint32_t most : {1U, 2U, 27U}) {
        EXPECT_EQ(in_pages_of(most), whole) << most;
    }
}

TEST(Census, RefusesBadArgumentsAndEndsAtACursorThatIsTooFar) {
    Play play(small_family);
    Reader reader = play.read();
    thorp_text lines{};
    uint64_t cursor = UINT64_MAX;
    EXPECT_EQ(reader.census(cursor, 0, lines), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_reader_census(reader.get(), nullptr, 1, &lines), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_reader_census(reader.get(), &cursor, 1, nullptr), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(reader.census(cursor, 1, lines), THORP_OK);
    EXPECT_EQ(cursor + lines.size, 0U);
}

} // namespace
} // namespace thorp::testing
