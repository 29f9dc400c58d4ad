// The shape of a day: meals, habits, opening hours, rest days, seasons and rain.
#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace thorp::testing {
namespace {

constexpr double usual_day_s = 4320;
constexpr double usual_hour_s = usual_day_s / 24;

Scene green_town(const std::string& first = "", const std::string& last = "",
                 uint32_t people = 150) {
    return Scene(first + "\n" + level(box(0, 0, 160, 120)) + last, people);
}

const ActivityRule* activity_of(const Scene& scene, const Person& person) {
    return person.activity != no_index
               ? &scene.world().town().content.rules.activities[person.activity]
               : nullptr;
}

bool is_at(const Scene& scene, const Person& person, std::string_view activity) {
    return person.began_at != never && activity_of(scene, person) != nullptr &&
           activity_of(scene, person)->key == activity;
}

/// Calls `look(person)` for everyone, four times in each hour.
template <class Look> void watch_hours(Scene& scene, double hours, const Look& look) {
    scene.run(hours * usual_hour_s, usual_hour_s / 4, [&] {
        for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
            if (scene.people()[slot].alive) {
                look(scene.people()[slot]);
            }
        }
    });
}

int count_over(Scene& scene, double hours, FunctionRef<bool(const Person&)> is_counted) {
    int count = 0;
    watch_hours(scene, hours, [&](const Person& person) { count += is_counted(person) ? 1 : 0; });
    return count;
}

TEST(Days, HouseholdsSupTogetherAndWorkersEatWhereTheyWork) {
    Scene scene = green_town();
    std::map<std::pair<Time, uint32_t>, int> at_table;
    int lunches_at_work = 0;
    int lunches_elsewhere = 0;
    watch_hours(scene, 48, [&](const Person& person) {
        const float hour = scene.world().clock().hour();
        if (!is_at(scene, person, "eat")) {
            return;
        }
        if (hour > 17 && person.place == person.home &&
            scene.world().places()[person.home].residents > 2) {
            ++at_table[{scene.world().clock().now(), person.home}];
        } else if (hour > 11 && hour < 14 && person.job != no_index &&
                   person.workplace != person.home) {
            ++(person.place == person.workplace ? lunches_at_work : lunches_elsewhere);
        }
    });
    int together = 0;
    int alone = 0;
    for (const auto& [table, count] : at_table) {
        (count > 1 ? together : alone) += count;
    }
    EXPECT_GT(together, 5 * alone);
    EXPECT_GT(lunches_at_work, 4 * lunches_elsewhere);
}

TEST(Days, PeopleKeepToTheirOwnTavernAndRepeatNoErrand) {
    const auto share_at_own = [](const std::string& habit) {
        Scene scene = green_town("place_kind = [{ key = 'tavern', one_per = 25 }]\nactivity = [{ "
                                 "key = 'drink', appeal = 1" +
                                 habit + " }]");
        std::map<std::pair<std::string, Time>, uint32_t> drinks;
        std::map<std::string, std::set<Time>> shopped;
        watch_hours(scene, 24 * 10, [&](const Person& person) {
            if (is_at(scene, person, "drink")) {
                drinks[{std::string(person.key.view()), person.began_at}] = person.place;
            } else if (is_at(scene, person, "shop")) {
                shopped[std::string(person.key.view())].insert(person.began_at);
            }
        });
        EXPECT_GT(shopped.size(), 30U);
        for (const auto& [who, times] : shopped) {
            const auto is_too_soon = [](Time first, Time next) {
                return next - first < from_seconds(15 * usual_hour_s);
            };
            EXPECT_EQ(std::adjacent_find(times.begin(), times.end(), is_too_soon), times.end())
                << who;
        }
        std::map<std::string, std::map<uint32_t, int>> visits;
        for (const auto& [drink, place] : drinks) {
            ++visits[drink.first][place];
        }
        double at_own = 0;
        for (const auto& [who, places] : visits) {
            at_own +=
                std::max_element(places.begin(), places.end(), [](const auto& a, const auto& b) {
                    return a.second < b.second;
                })->second;
        }
        return at_own / static_cast<double>(drinks.size());
    };
    EXPECT_GT(share_at_own(""), 0.75);
    EXPECT_LT(share_at_own(", habit = 0"), 0.65);
}

TEST(Days, NobodySetsOffForAShopThatIsShutOrStaysInIt) {
    Scene scene = green_town("place_kind = [{ key = 'market', one_per = 0 }]", R"(
        [[place]]
        key = "shop"
        kind = "market"
        at = [80, 60]
        hours = ["09:00", "15:00"]
        when = { weekday = { not = "wednesday" } }
    )");
    const uint32_t shop = scene.world().places().find("shop");
    std::map<int64_t, int> by_day;
    watch_hours(scene, 24 * 4, [&](const Person& person) {
        if (person.place == shop) {
            ++by_day[scene.world().clock().today()];
            EXPECT_LT(scene.world().clock().hour(), 15.1F) << person.key.view();
            EXPECT_GT(scene.world().clock().hour(), person.began_at != never ? 8.7F : 7.5F);
        }
    });
    EXPECT_GT(by_day[1], 50);
    EXPECT_EQ(by_day[2], 0);
    EXPECT_GT(by_day[3], 50);
}

TEST(Days, HoursPastMidnightBelongToTheDayOnWhichTheyBegin) {
    Scene scene = green_town(
        "job = [{ key = 'artisan', hours = ['22:00', '05:00'], when = { weekday = 'monday' } }]");
    const uint32_t artisan = row_of(scene.world().town().content.rules.jobs, "artisan");
    std::set<std::pair<int64_t, bool>> worked; // (day, in the evening)
    watch_hours(scene, 24 * 3, [&](const Person& person) {
        if (person.job == artisan && is_at(scene, person, "work")) {
            worked.insert({scene.world().clock().today(), scene.world().clock().hour() > 12});
        }
    });
    EXPECT_EQ(worked, (std::set<std::pair<int64_t, bool>>{{0, true}, {1, false}}));
}

TEST(Days, GeneratedPeopleRestOnTheRestDayAndShopOnMarketDay) {
    Scene scene = green_town("start = '00:00'", R"(
        [[person]]
        key = "written"
        at = [5, 5]
        job = "artisan"
        workplace = "forge"
        [[place]]
        key = "forge"
        kind = "workshop"
        at = [9, 9]
    )");
    const uint32_t artisan = scene.person("written").job;
    std::array<int, 7> at_work{};
    std::array<int, 7> written_at_work{};
    std::array<int, 7> shopping{};
    watch_hours(scene, 24 * 14, [&](const Person& person) {
        const int64_t weekday = scene.world().clock().today() % 7;
        (person.cast == no_index ? at_work : written_at_work)[weekday] +=
            person.job == artisan && is_at(scene, person, "work") ? 1 : 0;
        shopping[weekday] += is_at(scene, person, "shop") ? 1 : 0;
    });
    EXPECT_GT(at_work[5], 500);
    EXPECT_EQ(at_work[6], 0);
    EXPECT_GT(written_at_work[6], 30);
    EXPECT_GT(shopping[5], 3 * shopping[3] / 2);
    EXPECT_EQ(shopping[6], 0);
}

TEST(Days, RainEmptiesTheGreenWatchedOrNot) {
    for (const float radius_m : {0.0F, 1000.0F}) {
        Scene scene = green_town("start = '13:45'");
        scene.watch({}, radius_m);
        const Rules& rules = scene.world().town().content.rules;
        const auto is_for_the_green = [&](const Person& person) {
            const uint32_t kind =
                person.place != no_index ? scene.world().places()[person.place].kind : no_index;
            return kind != no_index && !rules.place_kinds[kind].open.when.is_always();
        };
        EXPECT_GT(count_over(scene, 1, is_for_the_green), 10);
        scene.send(SetVariable{"rain", 1});
        scene.run(usual_hour_s / 6);
        EXPECT_EQ(count_over(scene, 1, is_for_the_green), 0);
        scene.send(SetVariable{"rain", 0});
        EXPECT_GT(count_over(scene, 2, is_for_the_green), 5);
    }
}

TEST(Days, InWinterDaysAreShortAndFarmersThresh) {
    const auto day_in = [](const std::string& date) {
        std::string text(built_in_file("birka").text);
        text.insert(text.find("market_days"), "first_date = '" + date + "'\n");
        Scene dated(town_of(text), Scene::with_people(200));
        std::map<std::string, int> counts;
        watch_hours(dated, 48, [&](const Person& person) {
            ++counts[person.began_at != never ? std::string(activity_of(dated, person)->key)
                                              : "travel"];
        });
        return counts;
    };
    std::map<std::string, int> summer = day_in("summer 1");
    std::map<std::string, int> winter = day_in("winter 1");
    EXPECT_EQ(summer["thresh"], 0);
    EXPECT_EQ(winter["farm"], 0);
    EXPECT_GT(winter["thresh"], summer["farm"] / 2);
    EXPECT_LT(winter["play"], summer["play"] * 9 / 10);
    EXPECT_GT(winter["sleep"], summer["sleep"] * 21 / 20);
}

TEST(Days, TheBuiltInRulesFitAnyCalendarAndAnyVariables) {
    Scene scene = green_town("variables = { tide = 1 }\ncalendar = { weekdays = ['odd', 'even'], "
                             "seasons = [{ key = 'dry', days = 3 }] }");
    scene.send(SetVariable{"rain", 1});
    for (int day = 0; day < 2; ++day) {
        EXPECT_GT(count_over(scene, 24,
                             [&](const Person& person) { return is_at(scene, person, "work"); }),
                  1000);
    }
    EXPECT_TRUE(scene.events(THORP_EVENT_COMMAND_FAILED).empty());
}

} // namespace
} // namespace thorp::testing
