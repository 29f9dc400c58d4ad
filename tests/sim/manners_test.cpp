#include "support/scene.hpp"

#include <gtest/gtest.h>

#include <set>

namespace thorp::testing {
namespace {

using Keys = std::vector<std::string_view>;

const Keys five{"a", "b", "c", "d", "e"};

class Meeting : public Scene {
public:
    explicit Meeting(const std::string& toml = level(box(0, 0, 60, 40))) : Scene(toml) { watch(); }

    void gather(const Keys& keys, Vec2 middle) {
        for (size_t index = 0; index < keys.size(); ++index) {
            add(keys[index], {middle + direction_at(full_turn * static_cast<float>(index) /
                                                    static_cast<float>(keys.size())) *
                                           0.7F});
        }
        send(order(OrderKind::talk, keys));
        run(10);
    }

    [[nodiscard]] uint32_t body(std::string_view key) const {
        return world().crowd().body_of(slot(key));
    }
    [[nodiscard]] const Manner& manner(std::string_view key) const {
        return world().manners().manner(body(key));
    }

    [[nodiscard]] Vec2 middle_of(const Keys& keys) const {
        Vec2 middle;
        for (const std::string_view key : keys) {
            middle += where(key).at / static_cast<float>(keys.size());
        }
        return middle;
    }

    [[nodiscard]] float radius_of(const Keys& keys) const {
        float sum = 0;
        for (const std::string_view key : keys) {
            sum += distance(where(key).at, middle_of(keys));
        }
        return sum / static_cast<float>(keys.size());
    }

    [[nodiscard]] bool talk_together(const Keys& keys) const {
        return std::all_of(keys.begin(), keys.end(), [&](std::string_view key) {
            return manner(key).role.kind == RoleKind::circle &&
                   manner(key).role.group == manner(keys[0]).role.group;
        });
    }

    [[nodiscard]] std::set<std::string> remarks_of(std::string_view key) const {
        std::set<std::string> reasons;
        for (const Happening& remark : events(THORP_EVENT_REMARK)) {
            if (remark.who == key) {
                reasons.insert(remark.text);
            }
        }
        return reasons;
    }
};

TEST(Circles, APlayerWhoWalksThroughFivePartsThemAndTheyCloseAndTalkOn) {
    Meeting scene;
    scene.gather(five, {20, 20});
    const float before_m = scene.radius_of(five);
    const Vec2 middle = scene.middle_of(five);
    const Vec2 way = direction_of(scene.where("a").at - middle);
    float widest_m = 0;
    scene.add_player({middle - way * 5});
    scene.walk_player(middle - way * 5, middle + way * 1.5F, 1.3F, angle_of(way), [&] {
        widest_m = std::max(widest_m, scene.radius_of(five));
        ASSERT_GT(scene.closest(), 0.35F);
    });
    scene.walk_player(middle + way * 1.5F, middle + way * 5.4F, 1.3F, angle_of(way), [] {});
    EXPECT_GT(widest_m, before_m + 0.1F);
    EXPECT_NEAR(scene.radius_of(five), before_m, 0.1F);
    EXPECT_TRUE(scene.talk_together(five));
    EXPECT_EQ(scene.manner("player").role.kind, RoleKind::alone);
}

TEST(Circles, OneOpensForAPlayerFollowsThemAndClosesWhenTheyGo) {
    Meeting scene;
    const Keys three{"a", "b", "c"};
    scene.gather(three, {20, 20});
    scene.add_player(at(25, 20));
    scene.walk_player({25, 20}, {21.1F, 20}, 1, pi, [] {});
    scene.run(5);
    ASSERT_TRUE(scene.talk_together({"a", "b", "c", "player"}));
    scene.walk_player({21.1F, 20}, {23, 20}, 0.5F, pi, [] {});
    scene.run(4);
    EXPECT_TRUE(scene.talk_together({"a", "b", "c", "player"}));
    EXPECT_LT(scene.radius_of({"a", "b", "c", "player"}), 0.8F);
    scene.walk_player({23, 20}, {30, 20}, 1.3F, 0, [] {});
    EXPECT_EQ(scene.manner("player").role.kind, RoleKind::alone);
    EXPECT_TRUE(scene.talk_together(three));
    EXPECT_LT(scene.middle_of(three).x, 23.5F);
    EXPECT_NEAR(scene.radius_of(three), 0.53F, 0.15F);
}

TEST(Circles, MembersTakeTurnsAndLookAtTheSpeaker) {
    Meeting scene;
    scene.gather(five, {20, 20});
    std::set<uint32_t> speakers;
    scene.run(120, 0.5, [&] {
        std::vector<uint32_t> speaking;
        for (const std::string_view key : five) {
            if (scene.world().clock().now() < scene.manner(key).speaks_until) {
                speaking.push_back(scene.slot(key));
            }
        }
        ASSERT_LE(speaking.size(), 1U);
        for (const std::string_view key : five) {
            EXPECT_TRUE(speaking.empty() || scene.slot(key) == speaking[0] ||
                        scene.manner(key).attends == speaking[0]);
        }
        speakers.insert(speaking.begin(), speaking.end());
    });
    EXPECT_EQ(speakers.size(), 5U);
}

TEST(Circles, ASeventhSplitsOne) {
    Meeting scene;
    scene.gather({"a", "b", "c", "d", "e", "f"}, {20, 20});
    scene.add("g", at(26, 20));
    scene.join("g", "a");
    scene.run(15);
    std::multiset<uint32_t> sizes;
    for (const std::string_view key : {"a", "b", "c", "d", "e", "f", "g"}) {
        sizes.insert(scene.manner(key).role.group_size);
    }
    EXPECT_EQ(sizes, (std::multiset<uint32_t>{3, 3, 3, 4, 4, 4, 4}));
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 7U);
}

TEST(Circles, OneAtAWallMovesOffItAndComesToRest) {
    Meeting scene;
    for (size_t index = 0; index < five.size(); ++index) {
        scene.add(five[index], at(18 + static_cast<float>(index), 0.25F));
    }
    scene.send(Scene::order(OrderKind::talk, five));
    scene.run(20);
    EXPECT_GT(scene.middle_of(five).y, 0.6F);
    EXPECT_NEAR(scene.radius_of(five), 0.69F, 0.15F);
    float walked_m = 0;
    scene.run(60, 0.1,
              [&] { walked_m += length(scene.bodies().velocity[scene.body("a")]) * 0.1F; });
    EXPECT_LT(walked_m, 3);
}

TEST(Circles, TheyAreThereWhenAPlayerComesAndSurviveASave) {
    Meeting scene;
    scene.watch({}, 0);
    scene.gather(five, {20, 20});
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 5U);
    scene.watch();
    scene.run(3);
    EXPECT_TRUE(scene.talk_together(five));
    EXPECT_NEAR(scene.radius_of(five), 0.69F, 0.15F);
    Scene loaded = scene.reloaded();
    scene.run(20);
    loaded.run(20);
    EXPECT_EQ(loaded.hash(), scene.hash());
}

TEST(Circles, ACultureSetsTheirSize) {
    Meeting scene(level(box(0, 0, 60, 40)) +
                  "[[culture]]\nkey = 'giant'\nshare = 0\nspace = 2\nradius = 0.4");
    for (const std::string_view key : five) {
        scene.send(AddPerson{String(key), at(20, 20), 0, 0, true, false, "giant"});
    }
    scene.send(AddPerson{"x", at(5, 5), 0, 0, true, false, "gaint"});
    scene.send(Scene::order(OrderKind::talk, five));
    scene.run(15);
    EXPECT_NEAR(scene.radius_of(five), 2 * 0.69F, 0.15F);
    EXPECT_EQ(scene.bodies().radius[0], 0.4F);
    EXPECT_EQ(scene.events(THORP_EVENT_COMMAND_FAILED).at(0).text,
              "unknown culture 'gaint'; did you mean 'giant'?");
}

TEST(Circles, PassersByGoRoundUnlessTheyHaveNoManners) {
    for (const bool has_manners : {true, false}) {
        Meeting scene;
        scene.gather(five, {20, 20});
        scene.walker("w", {scene.middle_of(five) - Vec2{8, 0}},
                     {scene.middle_of(five) + Vec2{8, 0}});
        scene.send(SetManners{{{}, "w"}, has_manners, has_manners});
        float nearest_m = far_away;
        scene.run(16, 0.1, [&] {
            nearest_m = std::min(nearest_m, distance(scene.where("w").at, scene.middle_of(five)));
        });
        EXPECT_EQ(nearest_m > 1, has_manners) << nearest_m;
        EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 6U);
    }
}

TEST(Manners, NobodyLooksOrTalksThroughAWallOrAFloor) {
    const std::string floor = box(0, 0, 60, 40);
    const std::string storeys = level(floor) + "[[level.storey]]\nz = 3\nfloor = [" + floor + "]";
    for (const auto& [toml, z, is_seen] :
         {std::tuple{level(floor), 0.0F, true}, std::tuple{storeys, 3.0F, false},
          std::tuple{level(floor, box(0, 20.9, 60, 21)), 0.0F, false}}) {
        Meeting scene(toml);
        scene.gather({"a", "b", "c"}, {20, 20});
        scene.send(AddPerson{"player", at(20, 21.25F, 0, z), 0, -pi / 2, true, true});
        bool was_looked_at = false;
        scene.run(60, 0.2, [&] {
            for (const std::string_view key : {"a", "b", "c"}) {
                was_looked_at = was_looked_at || scene.manner(key).gaze == scene.slot("player");
            }
        });
        EXPECT_EQ(was_looked_at, is_seen);
        EXPECT_EQ(scene.talk_together({"a", "player"}), is_seen);
    }
}

TEST(Manners, APlayerIsSeenComingFromInFrontAndOnlyFeltFromBehind) {
    for (const bool from_behind : {false, true}) {
        Meeting scene;
        scene.send(AddPerson{"a", at(10, 10), 0, from_behind ? 0 : pi, true});
        scene.add_player(at(5, 10));
        scene.walk_player({5, 10}, {15, 10}, 1.3F, 0, [] {});
        EXPECT_EQ(scene.remarks_of("a").contains("bumped"), from_behind);
        scene.run(5);
        EXPECT_LT(distance(scene.where("a").at, {10, 10}), 0.15F);
    }
}

TEST(Manners, SomeonePressedMakesRoomSaysSoAndComesBack) {
    Meeting scene;
    scene.add("a", at(10, 10));
    scene.add_player(at(10.47F, 10));
    scene.run(4);
    EXPECT_GT(scene.closest(), 0.55F);
    EXPECT_EQ(scene.remarks_of("a"), std::set<std::string>{"pressed"});
    scene.walk_player({10.47F, 10}, {14, 10}, 1, 0, [] {});
    scene.run(3);
    EXPECT_LT(distance(scene.where("a").at, {10, 10}), 0.1F);
}

TEST(Parties, ThreeWalkAbreastAndFallIntoFileForAnAlley) {
    Meeting scene(level(box(0, 0, 60, 20), box(25, 0, 35, 9.5) + "," + box(25, 10.5, 35, 20)));
    const Keys three{"a", "b", "c"};
    for (size_t index = 0; index < three.size(); ++index) {
        scene.add(three[index], at(2 + static_cast<float>(index), 10),
                  1.2F + 0.2F * static_cast<float>(index));
    }
    scene.send(Scene::order(OrderKind::go, three, at(55, 10)));
    scene.run(70, 0.1, [&] {
        Box extent;
        for (const std::string_view key : three) {
            extent.include(scene.where(key).at);
        }
        const Vec2 size = extent.high - extent.low;
        const float x = extent.centre().x;
        EXPECT_TRUE(std::abs(x - 15) > 2 || (size.y > 1.2F && size.x < 0.4F)) << x;
        EXPECT_TRUE(std::abs(x - 30) > 2 || (size.y < 0.4F && size.x > 1.4F && size.x < 2.5F)) << x;
        EXPECT_TRUE(std::abs(x - 47) > 2 || size.y > 1.2F) << x;
    });
    const std::vector<Happening> done = scene.events(THORP_EVENT_ORDER_DONE);
    ASSERT_EQ(done.size(), 3U);
    EXPECT_EQ(done.front().seconds, done.back().seconds);
    EXPECT_LT(distance(scene.middle_of(three), {55, 10}), 0.3F);
}

TEST(Parties, TheRestArriveThoughOneIsCalledAwayWatchedOrNot) {
    for (const float radius_m : {0.0F, 1000.0F}) {
        Meeting scene;
        scene.watch({}, radius_m);
        scene.add("a", at(20, 10));
        scene.add("b", at(2, 30));
        scene.add("c", at(21, 10));
        scene.send(Scene::order(OrderKind::go, {"a", "b", "c"}, at(25, 10)));
        scene.run(15);
        EXPECT_TRUE(scene.events(THORP_EVENT_ORDER_DONE).empty());
        scene.go("b", at(2, 30));
        scene.run(30);
        EXPECT_EQ(scene.events(THORP_EVENT_ORDER_FAILED).size(), 1U);
        EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 3U);
    }
}

TEST(Parties, PartiesFromBothSidesAllGetThroughOneDoor) {
    Meeting scene(level(box(0, 0, 20, 10), box(9.9, 0, 10.1, 4.6) + "," + box(9.9, 5.4, 10.1, 10)));
    for (int party = 0; party < 10; ++party) {
        const float x = party % 2 == 0 ? 2 + 0.6F * static_cast<float>(party)
                                       : 18 - 0.6F * static_cast<float>(party);
        const std::array names{concat("a", party), concat("b", party), concat("c", party)};
        for (size_t index = 0; index < names.size(); ++index) {
            scene.add(names[index], at(x, 4 + static_cast<float>(index)));
        }
        scene.send(Scene::order(OrderKind::go, {names[0], names[1], names[2]},
                                at(party % 2 == 0 ? 18 : 2, 5), true));
    }
    scene.run(120);
    EXPECT_EQ(scene.events(THORP_EVENT_ORDER_DONE).size(), 30U);
}

} // namespace
} // namespace thorp::testing
