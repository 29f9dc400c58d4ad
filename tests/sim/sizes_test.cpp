// Bodies that are wider or narrower than the usual one.
#include "base/random.hpp"
#include "sim/nav/clearance.hpp"
#include "support/follower.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// A wall across a hall, with a door of 0.8 m at y = 5 and one of 2 m at y = 25.
std::string hall_with_two_doors() {
    return level(box(0, 0, 20, 30), box(9.9, 0, 10.1, 4.6) + "," + box(9.9, 5.4, 10.1, 24) + "," +
                                        box(9.9, 26, 10.1, 30));
}

void add_sized(Scene& scene, std::string_view key, Position position, float radius_m) {
    scene.send(AddPerson{.key = String(key),
                         .position = position,
                         .speed_mps = 1.33F,
                         .held = true,
                         .radius_m = radius_m});
}

/// Where they first stand past the wall, from south to north; or a negative number.
float crossing_of(Scene& scene, std::string_view key) {
    float y = -1;
    scene.run(60, 0.2,
              [&] { y = y < 0 && scene.where(key).at.x > 10 ? scene.where(key).at.y : y; });
    return y;
}

class Sizes : public ::testing::TestWithParam<bool> {
protected:
    static Scene scene_in(const std::string& toml) {
        Scene scene(toml);
        scene.watch({}, GetParam() ? 1000 : 0);
        return scene;
    }
};

TEST_P(Sizes, EachTakesTheNearestDoorThatTheyFitThrough) {
    for (const auto& [radius_m, door_y] :
         {std::pair{0.12F, 5.0F}, {0.35F, 5.0F}, {0.45F, 25.0F}, {0.9F, 25.0F}}) {
        Scene scene = scene_in(hall_with_two_doors());
        add_sized(scene, "a", at(2, 5), radius_m);
        scene.go("a", at(18, 5));
        EXPECT_NEAR(crossing_of(scene, "a"), door_y, 0.9) << radius_m;
        EXPECT_EQ(scene.endings(), std::vector<std::string>{"a done"}) << radius_m;
    }
}

TEST_P(Sizes, WhoeverFitsNoDoorHasNoRoute) {
    Scene scene = scene_in(hall_with_two_doors());
    add_sized(scene, "ox", at(2, 5), 1.2F);
    scene.go("ox", at(18, 5));
    EXPECT_LT(crossing_of(scene, "ox"), 0);
    EXPECT_EQ(scene.endings(), std::vector<std::string>{"ox no_route"});
}

TEST_P(Sizes, AWrittenPersonKeepsTheirScheduleByTheWideDoor) {
    Scene scene = scene_in(hall_with_two_doors() +
                           "[[place]]\nkey = 'stall'\nat = [18, 5]\n[[person]]\nkey = 'ox'\nat = "
                           "[2, 5]\nradius = 0.6\n"
                           "schedule = [{ from = '06:10', place = 'stall' }]");
    EXPECT_NEAR(crossing_of(scene, "ox"), 25, 0.9);
}

TEST_P(Sizes, ARadiusSurvivesASaveAndAPatch) {
    Scene before = scene_in(hall_with_two_doors());
    add_sized(before, "a", at(2, 5), 0.6F);
    before.run(1);
    Scene after = before.loaded_in(town_of(hall_with_two_doors(), {"[walking]\nradius = 0.25"}));
    after.go("a", at(18, 5));
    EXPECT_NEAR(crossing_of(after, "a"), 25, 0.9);
}

INSTANTIATE_TEST_SUITE_P(WatchedOrNot, Sizes, ::testing::Bool());

TEST(WideBodies, KeepOffWallsAndEachOtherAmongRandomHouses) {
    for (uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, Purpose::layout);
        std::string houses;
        for (int house = 0; house < 14; ++house) {
            const Vec2 low{random.between(6, 38), random.between(4, 40)};
            houses +=
                box(low.x, low.y, low.x + random.between(1, 6), low.y + random.between(1, 6)) + ",";
        }
        Scene scene(level(box(0, 0, 50, 50), houses));
        scene.watch();
        constexpr int count = 12;
        for (int index = 0; index < count; ++index) {
            const float y = 3 + 4 * static_cast<float>(index);
            add_sized(scene, concat(index), at(index % 2 == 0 ? 2 : 48, y),
                      random.between(0.15F, 1));
            scene.go(concat(index), at(index % 2 == 0 ? 48 : 2, 50 - y));
        }
        const Bodies& bodies = scene.bodies();
        scene.run(120, 0.25, [&] {
            const ThreadContext::Scope scope(scene.driver().reading_context());
            for (uint32_t body = 0; body < bodies.count(); ++body) {
                const float wanted_m = bodies.radius[body] - 0.2F;
                ASSERT_TRUE(wanted_m <= 0 ||
                            Clearance(scene.world().ground().mesh(), wanted_m)
                                    .room_at(bodies.footing(body)) > 0.8F * wanted_m);
                for (uint32_t other = 0; other < body; ++other) {
                    ASSERT_GT(distance(bodies.at[body], bodies.at[other]),
                              0.85F * (bodies.radius[body] + bodies.radius[other]));
                }
            }
        });
        EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), size_t{count});
    }
}

TEST(WideBodies, MoveAlikeForAFollowerThatDropsItsCaches) {
    const Shared<Town> town = town_of(hall_with_two_doors());
    SealLog log;
    Driver::Settings settings = Scene::with_people(0, 2);
    settings.listener = &log;
    Scene host(town, settings);
    host.watch();
    for (int index = 0; index < 8; ++index) {
        const auto share = static_cast<float>(index);
        add_sized(host, concat(index), at(index % 2 == 0 ? 2 : 18, 3 + 3 * share),
                  0.1F + 0.1F * share);
        host.go(concat(index), at(index % 2 == 0 ? 18 : 2, 27 - 3 * share));
    }
    host.run(2);
    Follower follower(town, save_state(host.world()));
    log.seals.clear();
    host.run(30, 0.5, [] {});
    for (const Bytes& seal : log.seals) {
        follower.follow(seal, true);
    }
    EXPECT_EQ(hash_state(follower.world()).by_subsystem, hash_state(host.world()).by_subsystem);
}

TEST(SmallBodies, AreThoseOfChildren) {
    Scene scene("start = '10:00'\n" + level(box(0, 0, 80, 80)), 150);
    scene.watch();
    std::array<int, 2> seen{};
    scene.run(300, 30, [&] {
        for (uint32_t body = 0; body < scene.bodies().count(); ++body) {
            const float years = scene.people().years_of(scene.bodies().person[body].slot);
            if (years < 9 || years > 20) {
                ++seen[years < 9 ? 0 : 1];
                EXPECT_EQ(scene.bodies().radius[body] < 0.2F, years < 9);
            }
        }
    });
    EXPECT_GT(std::min(seen[0], seen[1]), 0);
}

} // namespace
} // namespace thorp::testing
