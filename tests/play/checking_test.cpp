#include "common/answers.hpp"
#include "support/play.hpp"

namespace thorp::testing {
namespace {

std::string problems_in(const std::string& toml) {
    const Play play("people = 0\n" + toml);
    std::string all;
    for (const Json& problem : app::ask(play.town(), &Town::problems)) {
        all += problem.get<std::string>() + "\n";
    }
    return all;
}

/// Three floors that do not touch: the town from x = 0, a ledge from 50 and a pit from 80.
const std::string terraces = R"([level]
floor = [[[0, 0], [40, 0], [40, 30], [0, 30]], [[50, 0], [70, 0], [70, 30], [50, 30]], [[80, 0], [110, 0], [110, 30], [80, 30]]]
)";

std::string drop(std::string_view key, int from_x, int to_x) {
    return fmt::format("[[link]]\nkey = '{}'\nfrom = [{}, 5]\nto = [{}, 5]\none_way = true\n", key,
                       from_x, to_x);
}

const std::string pool = "[[place]]\nkey = 'pool'\nat = [100, 20]\n";

TEST(Traps, EachIsNamedWithThePlacesBeyondIt) {
    EXPECT_EQ(problems_in(terraces + drop("slide", 38, 52) + drop("chute", 68, 82) + pool),
              "test.toml:4: the one-way link 'slide' has no way back; beyond it: 'pool'\n"
              "test.toml:9: the one-way link 'chute' has no way back; beyond it: 'pool'\n");
}

TEST(Traps, ACircuitIsNoneAndNorIsAnEntrance) {
    EXPECT_EQ(problems_in(terraces + drop("slide", 38, 52) + drop("chute", 68, 82) +
                          drop("lift", 108, 2) + pool),
              "");
    EXPECT_EQ(
        problems_in(terraces + drop("gangway", 52, 38) + "[[person]]\nkey = 'tova'\nat = [60, 9]"),
        "");
}

TEST(Traps, APlaceThatCanOnlyBeLeftIsUnreachable) {
    EXPECT_NE(problems_in(terraces + drop("lift", 108, 2) + pool).find("'pool' is unreachable"),
              std::string::npos);
}

TEST(Traps, AWayBackMayLeadThroughAnotherZone) {
    const std::string cellar = field(20, 20) + R"([[zone]]
        key = "cellar"
        floor = [[[0, 0], [50, 0], [50, 50], [0, 50]]]
    )" + drop("hatch", 5, 5) + "to_zone = 'cellar'\n";
    EXPECT_NE(problems_in(cellar).find("'hatch' has no way back"), std::string::npos);
    EXPECT_EQ(problems_in(cellar + drop("stairs", 45, 15) + "from_zone = 'cellar'\n"), "");
}

TEST(Traps, ALockedDoorIsNoWayBack) {
    const std::string yard =
        field(40, 10) + "walls = [[[30, 0], [30.4, 0], [30.4, 8], [30, 8]]]\n" +
        drop("fence", 28, 33) +
        "[[thing]]\nkey = 'gate'\nkind = 'push_door'\nspan = [[30.2, 8], [30.2, 10]]\n";
    EXPECT_EQ(problems_in(yard), "");
    EXPECT_EQ(problems_in(yard + "locked_to = []"),
              "test.toml:5: the one-way link 'fence' has no way back but through a locked door\n");
}

TEST(Traps, NothingIsLaidOutInOneOrAboveOne) {
    Play play(terraces + drop("slide", 52, 38) + drop("chute", 2, 82), {.people = 200});
    Reader reader = play.read();
    const Json places = app::ask(reader, &Reader::map).at("places");
    EXPECT_GT(places.size(), 30U);
    for (const Json& place : places) {
        EXPECT_LE(place.at("at").at(0), 40) << place.at("key");
    }
}

/// Her entries are all for one time, and begin on line 8.
std::string rota(std::initializer_list<std::string_view> conditions, std::string_view more = {}) {
    std::string toml = field(20, 20) + "[[person]]\nkey = 'tova'\nat = [3, 3]\nschedule = [\n";
    for (const std::string_view when : conditions) {
        toml += fmt::format("{{ from = '9:00', at = [5, 5], when = {{ {} }} }},\n", when);
    }
    return toml.append("]\n").append(more);
}

constexpr std::string_view never_applies = "test.toml:8: this entry for 'tova' can never apply: ";
constexpr std::string_view quest = "[variables]\nquest = { value = 0, min = 0, max = 9 }\nrain = 0";
constexpr std::string_view even_weeks = "[calendar]\nweekdays = ['odd', 'even']\nseasons = [{ key "
                                        "= 'dry', days = 4 }, { key = 'wet', days = 2 }]";

TEST(DeadEntries, OneThatLaterOnesAlwaysReplaceIsReported) {
    EXPECT_EQ(problems_in(rota({"rain = 1", ""})),
              std::string(never_applies) +
                  "the later entry for the same time, at test.toml:9, always replaces it\n");
    for (const std::string& toml :
         {rota({"weekday = ['monday', 'friday']", "weekday = 'monday'", "weekday = 'friday'"}),
          rota({"date = 'summer 3', rain = 1", "season = 'summer'"}),
          rota({"", "quest = { max = 4 }", "quest = { min = 4 }"}, quest),
          rota({"rain = 1", "rain = 1, quest = { max = 4 }", "quest = { min = 2 }"}, quest),
          rota({"season = 'wet'", "date = ['wet 1', 'wet 2']"}, even_weeks)}) {
        EXPECT_TRUE(problems_in(toml).starts_with(never_applies)) << toml;
    }
}

TEST(DeadEntries, OneWithAnyOccasionLeftIsNot) {
    for (const std::string& toml :
         {rota({"", "rain = 1"}), rota({"weekday = ['monday', 'friday']", "weekday = 'monday'"}),
          rota({"season = 'summer'", "date = ['summer 1', 'summer 2']"}),
          rota({"", "quest = { max = 3 }", "quest = { min = 5 }"}, quest),
          rota({"weekday = 'friday', date = 'spring 1'"}),
          rota({"weekday = 'even', date = 'wet 2'"}, even_weeks)}) {
        EXPECT_EQ(problems_in(toml), "") << toml;
    }
}

TEST(DeadEntries, AConditionThatNothingMeetsIsReported) {
    const std::string no_day =
        std::string(never_applies) + "no day of the calendar fits its 'when'\n";
    EXPECT_EQ(problems_in(rota({"season = 'winter', date = 'summer 3'"})), no_day);
    EXPECT_EQ(problems_in(rota({"weekday = 'odd', date = 'wet 2'"}, even_weeks)), no_day);
    EXPECT_NE(
        problems_in(rota({"quest = { min = 10 }"}, quest)).find("outside the range of 'quest'"),
        std::string::npos);
    EXPECT_EQ(
        problems_in(field(20, 20) + R"([[gathering]]
        key = "fair"
        place = "green"
        from = "12:00"
        when = { season = "winter", date = "summer 3" }
        [[place]]
        key = "green"
        at = [5, 5])"),
        "test.toml:4: the gathering 'fair' is never due: no day of the calendar fits its 'when'\n");
}

TEST(DeadEntries, TheBuiltInTownsHaveNoneAndNoTraps) {
    for (const char* town : {"birka", "station", "starter"}) {
        const Play play("", {.built_in = town});
        EXPECT_EQ(app::ask(play.town(), &Town::problems), Json::array()) << town;
    }
}

} // namespace
} // namespace thorp::testing
