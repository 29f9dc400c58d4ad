#include "sim/world/problems.hpp"
#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// An hour is 100 s, and the town begins at six.
const std::string bakery =
    "day_seconds = 2400\n" + level(box(0, 0, 60, 40), box(28, 0, 30, 30)) + R"(
    [[place]]
    key = "oven"
    at = [2, 2]
    [[place]]
    key = "porch"
    at = [58, 8]
    [[place]]
    key = "hut"
    kind = "home"
    private = true
    at = [10, 38]
)";

std::string astrid(const std::string& schedule, const std::string& more = "") {
    return "[[person]]\nkey = 'astrid'\nhome = 'hut'\n" + more + "\nschedule = [" + schedule +
           "]\n";
}

void run_until(Scene& scene, double hour) {
    scene.run((hour - 6) * 100 - static_cast<double>(scene.world().clock().now()) / 1000);
}

bool is_near(const Scene& scene, Vec2 spot, float metres = 1.5F) {
    return distance(scene.where("astrid").at, spot) <= metres;
}

class Scheduled : public ::testing::TestWithParam<bool> {
protected:
    static Scene town(const std::string& toml, uint32_t people = 0) {
        Scene scene(bakery + toml, people);
        scene.send(SetRate{10});
        scene.watch({}, GetParam() ? 1000 : 0);
        return scene;
    }
};

TEST_P(Scheduled, SheIsThereOnTimeByTheLongWayRoundAndLeavesNoSoonerThanSheMust) {
    Scene scene = town(astrid(
        R"({ from = "7:00", place = "oven" }, { from = 12:00:00, at = [50, 3], facing = 1.5 })"));
    run_until(scene, 7);
    EXPECT_TRUE(is_near(scene, {2, 2}));
    run_until(scene, 11.2);
    EXPECT_TRUE(is_near(scene, {2, 2}));
    run_until(scene, 12);
    EXPECT_TRUE(is_near(scene, {50, 3}, 0.2F));
    run_until(scene, 30);
    scene.watch();
    scene.run(1);
    EXPECT_TRUE(is_near(scene, {50, 3}, 0.2F));
    EXPECT_NEAR(angle_of(scene.bodies().facing[0]), 1.5, 0.02);
    run_until(scene, 31);
    EXPECT_TRUE(is_near(scene, {2, 2}));
}

TEST_P(Scheduled, SheChangesPlanWhenAVariableDoesEvenOnTheWay) {
    Scene scene =
        town(astrid(R"({ from = "07:00", place = "oven" }, { from = "12:00", place = "porch" },
                                 { from = "12:00", place = "oven", when = { rain = { min = 0.5 } } })"));
    run_until(scene, 11.7);
    ASSERT_EQ(scene.person("astrid").doing, Doing::travelling);
    scene.send(SetVariable{"rain", 0.7F});
    run_until(scene, 12.6);
    EXPECT_TRUE(is_near(scene, {2, 2}));
    EXPECT_EQ(scene.person("astrid").situation.occasion, Occasion::plan_changed);
    Scene loaded = scene.reloaded();
    loaded.send(SetVariable{"rain", 0});
    loaded.send(SetVariable{"rian", 0});
    run_until(loaded, 13.5);
    EXPECT_TRUE(is_near(loaded, {58, 8}));
    EXPECT_EQ(loaded.events(THORP_EVENT_COMMAND_FAILED).at(0).text,
              "unknown variable 'rian'; did you mean 'rain'?");
}

TEST_P(Scheduled, AdviceGivesWayToHungerAndAStrictScheduleDoesNot) {
    for (const bool is_strict : {true, false}) {
        Scene scene = town(
            astrid(R"({ from = "06:00", place = "oven" })", is_strict ? "" : "strict = false"));
        uint32_t at_oven = 0;
        scene.run(1400, 14, [&] { at_oven += is_near(scene, {2, 2}) ? 1 : 0; });
        const std::vector<Happening> begun = scene.events(THORP_EVENT_ACTIVITY);
        EXPECT_EQ(std::none_of(begun.begin(), begun.end(),
                               [](const Happening& event) { return event.text == "eat"; }),
                  is_strict);
        EXPECT_GT(at_oven, is_strict ? 95U : 50U);
    }
}

TEST_P(Scheduled, AGatheringTakesHerFromHerScheduleGivesOutSpotsAndLetsAllGo) {
    Scene scene = town(astrid(R"({ from = "07:00", place = "oven" })", "tags = ['priest']") + R"(
        [[place]]
        key = "barrow"
        at = [45, 20]
        [[gathering]]
        key = "funeral"
        place = "barrow"
        from = "12:00"
        minutes = 60
        who = ["priest", "artisan", "labourer", "housekeeper", "trader", "server"]
        most = 12
        spots = [{ at = [45, 20] }]
        layout = "ring")",
                       20);
    run_until(scene, 12.05);
    EXPECT_TRUE(is_near(scene, {45, 20}, 0.3F));
    std::vector<Vec2> mourners;
    for (uint32_t slot = 0; slot < 20; ++slot) {
        if (const Person& person = scene.people()[slot]; person.gathering != 0) {
            const Vec2 spot = scene.where(person.key).at;
            EXPECT_NEAR(distance(spot, {45, 20}), 1.7, 0.4);
            EXPECT_TRUE(std::none_of(mourners.begin(), mourners.end(),
                                     [&](Vec2 other) { return distance(other, spot) < 0.6F; }));
            mourners.push_back(spot);
        }
    }
    EXPECT_EQ(mourners.size(), 11U);
    run_until(scene, 14);
    EXPECT_TRUE(is_near(scene, {2, 2}));
    EXPECT_EQ(scene.events(THORP_EVENT_GATHERING_BEGAN).at(0).seconds, 600);
    EXPECT_EQ(scene.events(THORP_EVENT_GATHERING_ENDED).at(0).seconds, 700);

    scene.send(Gather{"alarm", 0, 0, "porch", {}, {.names = {"astrid"}}});
    run_until(scene, 20);
    EXPECT_TRUE(is_near(scene, {58, 8}));
    scene.send(Dismiss{"alarm"});
    run_until(scene, 21);
    EXPECT_TRUE(is_near(scene, {2, 2}));
}

INSTANTIATE_TEST_SUITE_P(Watched, Scheduled, ::testing::Bool());

TEST(Calendar, ATownHasItsOwnHoursWeekdaysSeasonsAndDates) {
    Scene scene(
        "start = '0:00'\n" + bakery + R"(
        [calendar]
        hours = 10
        weekdays = ["sun", "moon", "tyr"]
        first_weekday = "moon"
        seasons = [{ key = "light", days = 3 }, { key = "long dark", days = 2 }]
        first_date = "light 2"
        )" +
        astrid(
            R"({ from = "5:00", place = "oven" }, { from = "5:00", place = "porch", when = { weekday = "tyr" } },
                       { from = "5:00", at = [20, 20], when = { date = "long dark 2" } },
                       { from = "5:00", at = [40, 20], when = { season = "light", weekday = ["sun"] } })"));
    scene.run(1200);
    for (const Vec2 spot : {Vec2{2, 2}, {58, 8}, {2, 2}, {20, 20}, {58, 8}, {40, 20}}) {
        EXPECT_TRUE(is_near(scene, spot)) << scene.world().clock().now();
        EXPECT_FLOAT_EQ(scene.driver().newest_view().view.hour, 5);
        scene.run(2400);
    }
    const thorp_view& view = scene.driver().newest_view().view;
    EXPECT_EQ(std::tuple(view.year, view.season, view.day_of_season, view.weekday),
              std::tuple(2, 0U, 3U, 1U));
}

TEST(Cast, AddingOneChangesNobodyWhoWasGeneratedAndAPrivateHomeIsLeftToThem) {
    const Scene without(bakery, 60);
    const Scene with(
        bakery + astrid("", "job = 'artisan'") + "[[person]]\nkey = 'ulf'\nat = [5, 5]\n", 60);
    for (uint32_t slot = 0; slot < 60; ++slot) {
        const auto traits = [&](const Scene& scene) {
            const Person& person = scene.people()[slot];
            return std::tuple(person.key, scene.people().name_of(scene.people().find(person.key)),
                              person.home, person.job, person.workplace, person.speed_mps);
        };
        EXPECT_EQ(traits(with), traits(without));
    }
    EXPECT_EQ(with.world().places()[with.world().places().find("hut")].residents, 1U);
}

TEST(Systems, EachIsOffForTheTownOrForOnePersonAndTheCastMustOptIn) {
    Scene scene(bakery + "[[person]]\nkey = 'hermit'\nat = [5, 5]\nsystems = { needs = false }\n"
                         "[[person]]\nkey = 'settler'\nat = [5, 6]\nsystems = { housing = true }\n",
                40);
    scene.run(600);
    const auto hunger_of = [&](std::string_view key) {
        return scene.world().life().chooser().needs_at(scene.person(key),
                                                       scene.world().clock().life_now())[0];
    };
    EXPECT_EQ(scene.person("hermit").home, no_index);
    EXPECT_EQ(hunger_of("hermit"), 0);
    EXPECT_NE(scene.person("settler").home, no_index);
    EXPECT_EQ(scene.person("settler").job, no_index);
    EXPECT_GT(hunger_of("settler"), 0);

    scene.send(SetSystem{{}, System::company, false});
    scene.send(SetSystem{{}, System::housing, false});
    scene.send(SetSystem{{named("hermit")}, System::housing, true});
    scene.send(SetSystem{{named("settler")}, System::gatherings, false});
    scene.send(Gather{"moot", 0, 0, "porch", {}, {.names = {"settler", "hermit"}}});
    scene.run(2400);
    EXPECT_EQ(scene.person("hermit").home, no_index);
    EXPECT_NE(scene.person("hermit").gathering, 0U);
    EXPECT_EQ(scene.person("settler").gathering, 0U);
    for (uint32_t slot = 0; slot < 42; ++slot) {
        EXPECT_NE(scene.world().life().groups().kind_for(scene.people()[slot]), RoleKind::circle);
    }
}

std::string problems_of(const std::string& toml) {
    const Shared<Town> town = town_of(toml);
    ThreadContext context("checking", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    std::string all;
    for (const String& problem : find_problems(*town)) {
        all += std::string(problem) + "\n";
    }
    return all;
}

TEST(Problems, EachIsFoundWithItsLine) {
    const std::string cellar = "[[zone]]\nkey = 'cellar'\nfloor = [" + box(0, 0, 5, 5) + "]\n";
    for (const auto& [toml, problem] : std::vector<std::pair<std::string, std::string>>{
             {astrid("{ from = '7:00', place = 'oven' },\n{ from = '7:30', place = 'porch' }"),
              "test.toml:23: 'astrid' cannot walk this schedule in time: from the entry at "
              "test.toml:22 it takes 57 s, but there are only 50"},
             {"[[need]]\nkey = 'glory'", "test.toml:18: nothing meets the need 'glory'"},
             {"[[place_kind]]\nkey = 'mine'\n[[job]]\nkey = 'miner'\nactivity = 'work'\nplace = "
              "'mine'",
              "test.toml:20: the job 'miner' has no workplace"},
             {astrid("", "job = 'artisan'"),
              "test.toml:18: 'astrid' has the job 'artisan' but no workplace"},
             {cellar + "[[thing]]\nkey = 'cot'\nkind = 'bed'\nzone = 'cellar'\nat = [2, 2]",
              "test.toml:21: the bed 'cot' is unreachable"},
             {astrid("{ from = '7:00', place = 'porch' }") +
                  "[[thing]]\nkey = 'gate'\nkind = 'push_door'\nspan = [[29, 30], [29, "
                  "40]]\nlocked_to = []",
              "test.toml:22: where this entry sends 'astrid' is unreachable"},
             {astrid("") + "[[gathering]]\nkey = 'moot'\nplace = 'oven'\nwho = ['astird']",
              "test.toml:23: 'moot' calls 'astird', which is no person, tag, job or place; did you "
              "mean 'astrid'?"}}) {
        const std::string found =
            problems_of(std::string("people = 0\n").append(bakery).append(toml));
        EXPECT_NE(found.find(problem), std::string::npos) << found;
    }
}

TEST(Problems, NoneIsFoundInTheBuiltInTownsNorBetweenEntriesThatNeverMeet) {
    EXPECT_EQ(problems_of(std::string(built_in_file("birka").text)), "");
    EXPECT_EQ(problems_of(std::string(built_in_file("starter").text)), "");
    EXPECT_EQ(
        problems_of(
            bakery +
            astrid(
                R"({ from = "7:00", place = "oven", when = { rain = 1 } }, { from = "7:10", place = "porch", when = { rain = 0 } })")),
        "");
}

} // namespace

} // namespace thorp::testing
