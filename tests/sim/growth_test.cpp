#include "support/scene.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace thorp::testing {
namespace {

constexpr double short_day_s = 1200;

Scene growing(const std::string& first = "", const std::string& last = "", uint32_t people = 60) {
    return Scene(first + "\nday_seconds = 1200\n" + village_leader + village() + village_growth() +
                     last,
                 people);
}

nlohmann::json ledger_of(const Scene& scene) {
    return nlohmann::json::parse(scene.world().life().ledger().whole());
}

std::map<std::string, int> count_by_text(const Scene& scene, int32_t kind) {
    std::map<std::string, int> counts;
    for (const Happening& event : scene.events(kind)) {
        ++counts[event.text];
    }
    return counts;
}

TEST(Growth, GenerationsLiveAndDieAndEveryCoinIsAccountedFor) {
    Scene scene = growing();
    scene.run(200 * short_day_s, short_day_s, [&] {
        const Economy& economy = scene.world().life().economy();
        Money sum = economy.outside + economy.market + economy.treasury + economy.funds[0];
        for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
            sum += scene.people()[slot].character.money;
        }
        for (uint32_t place = 0; place < scene.world().places().count(); ++place) {
            sum += scene.world().places()[place].purse;
        }
        ASSERT_EQ(sum, 0);
    });
    std::map<std::string, int> milestones = count_by_text(scene, THORP_EVENT_MILESTONE);
    for (const char* milestone : {"born", "aged", "courting", "married", "inherited", "moved",
                                  "new_job", "retired", "settled", "visiting", "leaving"}) {
        EXPECT_GT(milestones[milestone], 0) << milestone;
    }
    EXPECT_GT(count_by_text(scene, THORP_EVENT_DIED)["old_age"], 0);
}

TEST(Growth, EachSystemCanBeSwitchedOffAndTheCastIsLeftAlone) {
    Scene scene = growing("systems = { ageing = false, death = false, birth = false, marriage = "
                          "false, migration = false, "
                          "trade = false, building = false, housing = false, job_changes = false, "
                          "factions = false, ties = false }");
    scene.run(40 * short_day_s);
    for (const int32_t kind : {THORP_EVENT_MILESTONE, THORP_EVENT_DIED, THORP_EVENT_SHIP,
                               THORP_EVENT_DECIDED, THORP_EVENT_BUILT}) {
        EXPECT_TRUE(scene.events(kind).empty()) << kind;
    }
    Scene harsh =
        growing("", "[[person]]\nkey = 'bride'\nat = [5, 2]\nage = 20\nsex = 'female'\nmoney = 0");
    harsh.send(SetVariable{"tax", 1});
    harsh.run(100 * short_day_s);
    for (const Happening& event : harsh.events(THORP_EVENT_MILESTONE)) {
        EXPECT_NE(event.who, "bride") << event.text;
    }
    EXPECT_EQ(harsh.person("bride").character.age_days, 200U);
}

TEST(Growth, AHarshTaxEmptiesTheTownOnFoot) {
    Scene fair = growing();
    Scene harsh = growing();
    harsh.send(SetVariable{"tax", 0.95F});
    fair.run(60 * short_day_s);
    bool has_walked_off = false;
    harsh.run(60 * short_day_s, 20, [&] {
        for (uint32_t slot = 0; slot < harsh.people().slot_count(); ++slot) {
            const Person& person = harsh.people()[slot];
            has_walked_off = has_walked_off || (person.alive && person.home != no_index &&
                                                person.order().reaction == Reaction::leave);
        }
    });
    EXPECT_TRUE(has_walked_off);
    EXPECT_LT(ledger_of(harsh)["residents"].get<double>(),
              0.7 * ledger_of(fair)["residents"].get<double>());
}

TEST(Economy, PricesRiseWithoutMakersAndShipsAndRationsFeedThePoor) {
    const auto after_a_month = [](const std::string& first, const std::string& policy) {
        std::string toml =
            first + "\nday_seconds = 1200\n" + village_leader + village() + village_growth();
        toml.replace(toml.find("tax = \"tax\""), 11, policy);
        Scene scene(toml, 60);
        scene.send(PayTreasury{5000});
        scene.run(30 * short_day_s);
        return ledger_of(scene);
    };
    const std::string still = "systems = { migration = false, death = false, birth = false";
    const nlohmann::json fed = after_a_month(still + " }", "tax = 1\nrations = 1");
    const nlohmann::json starved = after_a_month(still + " }", "tax = 1");
    EXPECT_LT(fed["hunger"].get<double>(), starved["hunger"].get<double>() / 2);
    EXPECT_GT(fed["goods"][0]["price"].get<double>(), starved["goods"][0]["price"].get<double>());
    EXPECT_LT(
        after_a_month(still + ", trade = false }", "tax = 0")["goods"][0]["price"].get<double>(),
        after_a_month(still + " }", "tax = 0")["goods"][0]["price"].get<double>());
}

TEST(Buildings, OneChangesWherePeopleWalkNearOrFarAndThroughASave) {
    for (const float radius : {0.0F, 1000.0F}) {
        Scene first = growing("systems = { building = false }", "", 0);
        first.watch({}, radius);
        first.walker("a", at(54, 5), at(54, 25));
        first.add("inside", at(54, 15));
        first.run(1);
        first.send(Build{"plot"});
        first.send(Build{"plot"});
        first.run(0.2);
        EXPECT_EQ(first.events(THORP_EVENT_BUILT).at(0).subject, "plot");
        EXPECT_EQ(first.events(THORP_EVENT_COMMAND_FAILED).at(0).text,
                  "something already stands on 'plot'");
        Scene scene = first.reloaded();
        scene.run(30, 0.2, [&] {
            const Vec2 now = scene.where("a").at;
            ASSERT_FALSE(now.x > 52 && now.x < 56 && now.y > 12 && now.y < 18);
            ASSERT_TRUE(scene.is_everyone_on_the_floor());
        });
        EXPECT_EQ(scene.endings(), std::vector<std::string>{"a done"});
        EXPECT_FALSE(scene.world().ground().mesh().can_see(at(54, 5), at(54, 25)));
        scene.send(Build{"plot", Work::pull_down});
        scene.run(1);
        EXPECT_TRUE(scene.world().ground().mesh().can_see(at(54, 5), at(54, 25)));
    }
}

TEST(Buildings, TheHomelessGetAHouseWhichFallsOnceTheyHaveGone) {
    Scene scene = growing("systems = { migration = false, trade = false }", "", 0);
    scene.send(PayTreasury{100});
    scene.send(AddPerson{"settler", at(2, 2)});
    scene.run(5 * short_day_s);
    EXPECT_EQ(scene.person("settler").home, scene.world().places().find("plot"));
    EXPECT_EQ(ledger_of(scene)["houses"], 1);
    scene.send(SetCondition{named("settler"), Condition::removed});
    scene.run(7 * short_day_s);
    const std::map<std::string, int> expected{{"begun", 1}, {"abandoned", 1}, {"pulled_down", 1}};
    EXPECT_EQ(count_by_text(scene, THORP_EVENT_BUILDING_CHANGED), expected);
    EXPECT_EQ(ledger_of(scene)["houses"], 0);
}

TEST(Buildings, OneRisesInAZoneThatSleeps) {
    Scene scene = growing(
        "",
        "[[place]]\nkey = 'booth'\nkind = 'home'\nzone = 'hall'\nat = [9, 5]\nempty = true\n"
        "building = [[10, -1], [12, -1], [12, 13], [10, 13]]",
        0);
    scene.send(Build{"booth"});
    scene.run(5);
    EXPECT_FALSE(scene.world().ground().is_awake(1));
    EXPECT_EQ(find_route(scene.world().ground().terrain(), {at(2, 2), at(35, 4, 1)}).path, nullptr);
    scene.walker("a", at(2, 2), at(35, 4, 1));
    scene.run(5);
    EXPECT_EQ(scene.endings(), std::vector<std::string>{"a no_route"});
    scene.watch(at(1, 1, 1));
    scene.run(1);
    EXPECT_FALSE(scene.world().ground().mesh().locate(at(11, 5, 1), 0.1F));
}

TEST(Buildings, OneThatMayBlockASleepingZoneWakesItHoweverTheTownIsStepped) {
    const auto woken_after_steps_of = [](double interval) {
        Scene scene = growing(
            "",
            "[[place]]\nkey = 'booth'\nkind = 'home'\nzone = 'hall'\nat = [9, 5]\nempty = true\n"
            "building = [[10, -1], [12, -1], [12, 13], [10, 13]]\n"
            "[[place]]\nkey = 'hut'\nkind = 'home'\nzone = 'hall'\nat = [4, 8]\nempty = true\n"
            "building = [[2, 9], [6, 9], [6, 11], [2, 11]]",
            20);
        scene.send(Build{"hut", Work::begin_at_public_cost});
        scene.run(10000, interval, [] {});
        const std::vector<Happening> log = scene.events(THORP_EVENT_LOG);
        const auto woken = std::find_if(log.begin(), log.end(), [](const Happening& event) {
            return event.text == "zone 'hall' wakes";
        });
        EXPECT_NE(woken, log.end());
        return scene.hash();
    };
    EXPECT_EQ(woken_after_steps_of(10000), woken_after_steps_of(8));
}

TEST(Planners, ACrowdedStreetIsPricedAndThenAvoided) {
    Scene scene("traffic = { crowded = 8, toll = 20 }\nplanner = [{ key = 'streets', seconds = 10, "
                "delay = 1 }]\n" +
                village());
    for (int index = 0; index < 10; ++index) {
        scene.add(concat(index), at(31 + static_cast<float>(index) / 2, 2), 0.1F);
        scene.go(concat(index), at(45, 2));
    }
    scene.run(12);
    ASSERT_EQ(scene.world().ground().terrain().crowded_chunks.size(), 1U);
    scene.walker("a", at(2, 2), at(58, 2));
    scene.run(25);
    EXPECT_GT(scene.where("a").at.y, 20);
    scene.run(200);
    EXPECT_TRUE(scene.world().ground().terrain().crowded_chunks.empty());
}

TEST(Planners, WalkersFallInTogetherWatchedOrNot) {
    const auto in_parties = [](const std::string& systems, float radius) {
        Scene scene("planner = [{ key = 'parties', seconds = 5 }]\nsystems = { company = false" +
                        systems + " }\n" + level(box(0, 0, 200, 20)),
                    150);
        scene.send(SetRate{5});
        scene.watch({}, radius);
        int count = 0;
        scene.run(400, 5, [&] {
            for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
                count +=
                    scene.world().life().groups().kind_for(scene.people()[slot]) == RoleKind::party
                        ? 1
                        : 0;
            }
        });
        return count;
    };
    EXPECT_EQ(in_parties(", parties = false", 0), 0);
    EXPECT_GT(in_parties("", 0), 100);
    EXPECT_GT(in_parties("", 1000), 100);
}

TEST(Planners, AStragglerIsLetGo) {
    const Shared<Town> town = town_of(village());
    const PartyDigest digest{{{{0, 1}, at(0, 0), 5, 0, 7, 3},
                              {{1, 1}, at(1, 0), 5, 0, 7, 3},
                              {{2, 1}, at(50, 0), 5, 0, 7, 3}}};
    EXPECT_EQ(plan_parties(town->content, digest), Answer{command_bytes(Regroup{{2, 1}})});
}

TEST(Planners, AFactionDecidesAndItsMembersAreSeenToDoIt) {
    Scene scene = growing("start = '10:00'");
    scene.run(short_day_s + 12);
    ASSERT_EQ(scene.events(THORP_EVENT_DECIDED).size(), 1U);
    EXPECT_EQ(scene.events(THORP_EVENT_DECIDED)[0].subject, "guild");
    int on_patrol = 0;
    for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
        on_patrol += scene.people()[slot].order().kind == OrderKind::patrol ? 1 : 0;
    }
    EXPECT_EQ(on_patrol, 2);
    EXPECT_GT(scene.world().life().economy().funds[0], 0);
}

TEST(Station, ItWorksRoundTheClockAndTravellersComeAndGo) {
    Scene scene(town_of(built_in_file("station").text), Scene::with_people(400));
    scene.run(3.9 * 4320);
    const Places& places = scene.world().places();
    EXPECT_GT(places[places.find("reactor")].at_work + places[places.find("scrubbers")].at_work,
              0U);
    EXPECT_GT(count_by_text(scene, THORP_EVENT_ACTIVITY)["rent_a_pod"], 10);
    EXPECT_GT(scene.events(THORP_EVENT_PERSON_REMOVED).size(), 10U);
}

} // namespace
} // namespace thorp::testing
