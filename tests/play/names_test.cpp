#include "common/answers.hpp"
#include "common/biography.hpp"
#include "support/play.hpp"

#include <regex>

namespace thorp::testing {
namespace {

using NamesByKey = std::map<std::string, std::string>;

NamesByKey place_names(Play& play) {
    Reader reader = play.read();
    const Json map = app::ask(reader, &Reader::map);
    NamesByKey names;
    for (const Json& place : map.at("places")) {
        names[place.at("key")] = place.at("name");
    }
    return names;
}

Json explanation_in(Play& play, std::string_view key) {
    const thorp_person_id id = play.id_of(key);
    Reader reader = play.read();
    return app::ask(reader, &Reader::explain, id);
}

std::string prose_about(Play& play, std::string_view key) {
    std::string prose;
    for (const std::string& paragraph : app::biography_of(play.life(key))) {
        prose += paragraph + " ";
    }
    return prose + explanation_in(play, key).at("doing").get<std::string>();
}

std::string place_entry(std::string_view key, std::string_view more = {}) {
    return fmt::format("[[place]]\nkey = '{}'\nat = [5, 5]\n{}\n", key, more);
}

void change_files(Play& play, const std::string& toml) {
    const Play next(toml);
    check(play.world().reload(next.town()));
    play.run(1);
}

TEST(PlayersNames, AKeySuggestsOne) {
    const NamesByKey wanted{{"inn", "the inn"},
                            {"fish_market", "the fish market"},
                            {"the-old-mill", "the old mill"},
                            {"jetty-12", "jetty no. 12"},
                            {"pier-b", "pier B"},
                            {"Rose Cottage", "Rose Cottage"},
                            {"Town_Hall", "Town Hall"},
                            {"cellar/17", "place no. 17"},
                            {"cellar/9f3a-44c1", "the place"},
                            {"7", "place no. 7"}};
    std::string toml = field(20, 20);
    for (const auto& [key, name] : wanted) {
        toml += place_entry(key);
    }
    Play play(toml);
    EXPECT_EQ(place_names(play), wanted);
}

TEST(PlayersNames, LanesAndKindsNameTheirPlaces) {
    Play play(field(120, 80) + R"(
        [[level.lane]]
        key = "tanners-row"
        points = [[10, 20], [110, 20]]
        buildings = { home = 1 }
        [[level.lane]]
        key = "b"
        name = "St. Olaf's Way"
        points = [[10, 60], [110, 60]]
        buildings = { home = 1 }
        [[place_kind]]
        key = "tavern"
        name = "alehouse"
    )",
              {.people = 10});
    const NamesByKey names = place_names(play);
    EXPECT_EQ(names.at("tanners-row-2"), "2 Tanners Row");
    EXPECT_EQ(names.at("b-1"), "1 St. Olaf's Way");
    EXPECT_EQ(names.at("tavern-1"), "alehouse no. 1");
}

TEST(PlayersNames, TheGamesOwnOutlastSavesAndPatches) {
    const auto files = [](std::string_view mill, std::string_view kiln) {
        return field(20, 20) + place_entry("mill", mill) + place_entry("kiln", kiln) +
               place_entry("ford", "name = 'Oxford'");
    };
    Play play(files("name = 'Old Mill'", "name = 'Old Kiln'"));
    play.act("add_place", R"("key": "camp", "at": [9, 9], "name": "Robin's camp")");
    play.act("add_place", R"("key": "mill", "at": [9, 9], "name": "Burnt Mill")");
    play.act("add_place", R"("key": "kiln", "at": [9, 9], "name": "Cold Kiln")");
    play.act("add_place", R"("key": "ford", "at": [9, 9])");
    play.run(1);
    play.save_and_load();
    NamesByKey wanted{{"camp", "Robin's camp"},
                      {"mill", "Burnt Mill"},
                      {"kiln", "Cold Kiln"},
                      {"ford", "Oxford"}};
    EXPECT_EQ(place_names(play), wanted);

    change_files(play, files("name = 'Old Mill'", "name = 'New Kiln'"));
    wanted["kiln"] = "New Kiln";
    EXPECT_EQ(place_names(play), wanted);
}

TEST(PlayersNames, OneThatIsNotALineOfTextIsRefused) {
    Play play(field(20, 20));
    PlaceDef def;
    def.key = text("camp");
    def.name = text("two\nlines");
    EXPECT_NE(play.world().add_place(def), THORP_OK);
}

TEST(PlayersNames, AnswersGiveThemBesideTheKeys) {
    Play play(field(20, 20) + place_entry("pump", "name = 'the parish pump'") + R"(
        [[activity]]
        key = "draw-water"
        [[activity]]
        key = "pray"
        name = "say a prayer"
        [[person]]
        key = "tova"
        age = 30
        likes = ["pray"]
        schedule = [{ from = "06:00", place = "pump", activity = "draw-water" }]
    )");
    play.run(30);
    const Json now = explanation_in(play, "tova");
    EXPECT_EQ(now.at("doing"), "at the parish pump, to draw water");
    EXPECT_EQ(now.at("activity"), "draw-water");
    EXPECT_EQ(now.at("activity_name"), "draw water");
    EXPECT_EQ(now.at("timeline").back().at("place"), "pump");
    EXPECT_EQ(now.at("timeline").back().at("place_name"), "the parish pump");
    EXPECT_NE(prose_about(play, "tova").find("likes to say a prayer"), std::string::npos);

    const Json names = app::ask(play.town(), &Town::facts).at("activity_names");
    thorp_text last{};
    check(
        play.town().key(THORP_KEYS_ACTIVITY_NAMES, static_cast<uint32_t>(names.size() - 1), last));
    EXPECT_EQ(view_of(last), "say a prayer");
    EXPECT_EQ(names.back(), "say a prayer");
}

TEST(PlayersNames, MemoriesNameTheirSubjectsEvenOnceTheyAreGone) {
    Play play(field(20, 20) + place_entry("hut-4", "name = 'Crow Hall'") + R"(
        [[person]]
        key = "smith-1"
        name = "Gunnar"
        at = [3, 3]
        [[person]]
        key = "tova"
        at = [4, 4]
        age = 40
        history = [
          { kind = "moved", about = "hut-4", years_ago = 5 },
          { kind = "fell_out", about = "smith-1", years_ago = 4 },
          { kind = "befriended", about = "dark_lord", years_ago = 3 },
          { kind = "arrived", about = "far_isles", years_ago = 2 },
        ]
    )");
    play.act("remove_place", R"("key": "hut-4")");
    play.act("remove_person", R"("who": "smith-1")");
    play.run(1);
    const std::string prose = prose_about(play, "tova");
    for (const char* told : {"moved to Crow Hall", "fell out with Gunnar", "a friend in dark_lord",
                             "from far isles"}) {
        EXPECT_NE(prose.find(told), std::string::npos) << prose;
    }
}

TEST(PlayersNames, ANameThatLooksLikeABlankStaysAName) {
    Play play(field(20, 20));
    play.add_avatar("x_{victim}_x", {5, 5});
    play.add_held("tova", {6, 5});
    play.act(
        "incident",
        R"("key": "purse", "kind": "theft", "who": "x_{victim}_x", "victim": "tova", "at": [5, 5])");
    play.run(1);
    Reader reader = play.read();
    const std::string tale = app::ask(reader, &Reader::incident, "purse").at("text");
    EXPECT_TRUE(tale.starts_with("x_{victim}_x stole from ")) << tale;
}

TEST(PlayersNames, CoinsAreCounted) {
    for (const auto& [money, told] :
         {std::pair{0.0, "0 coins of"}, {1.2, "1 coin of"}, {21.0, "21 coins of"}}) {
        Play play(
            field(20, 20) +
            fmt::format("[[person]]\nkey = 'tova'\nat = [4, 4]\nage = 30\nmoney = {}", money));
        EXPECT_NE(prose_about(play, "tova").find(told), std::string::npos) << told;
    }
}

TEST(PlayersNames, NoBiographyInABuiltInTownShowsAKey) {
    constexpr uint32_t people = 120;
    const std::regex key("[a-z]_[a-z]|[a-z]-[0-9]|[{}]");
    for (const char* town : {"birka", "station"}) {
        Play play("", {.people = people, .built_in = town});
        play.run_to_hour(36);
        for (uint32_t number = 1; number <= people; ++number) {
            const std::string prose = prose_about(play, fmt::format("citizen-{}", number));
            EXPECT_FALSE(std::regex_search(prose, key)) << prose;
        }
    }
}

} // namespace
} // namespace thorp::testing
