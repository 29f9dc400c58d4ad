#include "support/public_world.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace thorp::testing {
namespace {

/// Birka as work begins, with its harbour watched.
class Questions : public ::testing::Test {
protected:
    void SetUp() override {
        thorp_file birka{};
        ASSERT_EQ(thorp_built_in_file(text("birka"), &birka), THORP_OK);
        world = public_world(WorldDef(), view_of(birka.contents));
        IncidentDef gift;
        gift.key = text("gift");
        gift.kind = text("gift");
        gift.who = by_key("citizen-1");
        gift.position.at = {38, 2, 0};
        for (const thorp_status status : {world.step(220000), world.observe(camera(60)),
                                          world.raise_incident(gift), world.step(3000)}) {
            ASSERT_EQ(status, THORP_OK);
        }
        before = summary_of(world);
        ASSERT_EQ(world.begin_read(0, reader), THORP_OK);
        thorp_people all{};
        ASSERT_EQ(reader.people_named("", UINT32_MAX, all), THORP_OK);
        everyone.assign(all.ids, all.ids + all.count);
    }

    void TearDown() override {
        reader = {};
        EXPECT_EQ(summary_of(world), before);
    }

    template <class Holds> std::set<uint64_t> those_for_whom(const Holds& holds) {
        std::set<uint64_t> found;
        for (const thorp_person_id person : everyone) {
            Where where;
            if (reader.where(person, where) == THORP_OK && holds(where)) {
                found.insert(person.bits);
            }
        }
        return found;
    }

    static std::set<uint64_t> as_set(thorp_people people) {
        std::set<uint64_t> found;
        for (size_t index = 0; index < people.count; ++index) {
            found.insert(people.ids[index].bits);
        }
        return found;
    }

    World world;
    Reader reader;
    std::string before;
    std::vector<thorp_person_id> everyone;
};

TEST_F(Questions, WhoIsHereAgreesWithWhereEachIs) {
    thorp_people people{};
    uint32_t market = 0;
    const std::set<uint64_t> near = those_for_whom([](const thorp_where& where) {
        return std::hypot(where.position.at.x - 70, where.position.at.y) <= 55;
    });
    ASSERT_EQ(reader.people_near({{70, 0, 0}, 0, 0}, 55, people), THORP_OK);
    EXPECT_GT(near.size(), 50U);
    EXPECT_EQ(as_set(people), near);

    ASSERT_EQ(reader.find_place("harbour-market", market), THORP_OK);
    const std::set<uint64_t> present =
        those_for_whom([&](const thorp_where& where) { return where.place == market; });
    ASSERT_EQ(reader.people_at(market, people), THORP_OK);
    EXPECT_GT(present.size(), 10U);
    EXPECT_EQ(as_set(people), present);

    ASSERT_EQ(reader.people_named("åSA OF", 3, people), THORP_OK);
    EXPECT_EQ(people.count, 3U);
    Where nowhere;
    EXPECT_EQ(reader.where({everyone[0].bits + (uint64_t{1} << 32U)}, nowhere),
              THORP_ERROR_STALE_ID);
}

TEST_F(Questions, TheExplainedChoiceIsTheBestThatWasPossible) {
    for (const thorp_person_id person : everyone) {
        thorp_text json{};
        ASSERT_EQ(reader.explain(person, json), THORP_OK);
        const std::string_view text = view_of(json);
        const size_t first = text.find(R"("score":)");
        const size_t second = text.find(R"("score":)", first + 1);
        if (second == std::string::npos) { // A small child may have nothing to choose between.
            EXPECT_NE(text.find("a small child cannot be left alone"), std::string::npos) << text;
            continue;
        }
        EXPECT_GE(std::stod(json.data + first + 8), std::stod(json.data + second + 8)) << text;
        EXPECT_GT(text.find("lost_because"), second);
        EXPECT_EQ(text.find(R"("timeline":[])"), std::string::npos);
    }
}

TEST_F(Questions, EveryOverlayDrawsOnlyWhatIsAskedFor) {
    uint32_t index = 0;
    for (; thorp_overlay_name(index) != nullptr; ++index) {
        DrawDef def;
        def.overlay = text(thorp_overlay_name(index));
        def.centre.at = {40, 0, 0};
        def.reach = 90;
        thorp_shape first{};
        uint32_t count = 0;
        ASSERT_EQ(reader.draw(def, &first, 1, count), THORP_OK);
        EXPECT_GT(count, 5U) << def.overlay.data;
        EXPECT_NE(first.colour, 0U);
        def.centre.at.x = 9000;
        ASSERT_EQ(reader.draw(def, nullptr, 0, count), THORP_OK);
        EXPECT_EQ(count, 0U) << def.overlay.data;
    }
    EXPECT_GE(index, 5U);
}

TEST(Avatar, ItHasABodyUnwatchedAndGoesWhereItIsPosed) {
    WorldDef def;
    def.people = 0;
    World world = public_world(def);
    PersonDef player = held_person("player", {1, 5, 0});
    player.flags = THORP_PERSON_AVATAR;
    PoseDef pose;
    pose.who = by_key("player");
    View view;
    thorp_body body{};
    const auto move_to = [&](double x) {
        pose.position.at = {x, 5, 0};
        EXPECT_TRUE(world.pose(pose) == THORP_OK && world.step(50) == THORP_OK &&
                    world.copy_view(view, &body, 1) == THORP_OK);
    };
    ASSERT_EQ(world.add_person(player), THORP_OK);
    move_to(1);
    move_to(-1);
    EXPECT_EQ(body.at.x, -1);
    EXPECT_EQ(body.flags, THORP_BODY_AVATAR);
    pose.flags = THORP_POSE_KEEP_ON_FLOOR;
    move_to(-0.5);
    EXPECT_NEAR(body.at.x, 0.2, 0.01);
    move_to(30);
    EXPECT_EQ(body.flags, THORP_BODY_AVATAR | THORP_BODY_JUMPED);

    ASSERT_EQ(world.skip_to_hour(5), THORP_OK);
    ASSERT_EQ(world.step(23 * 180000 - 250), THORP_OK);
    ASSERT_EQ(world.copy_view(view), THORP_OK);
    EXPECT_EQ(view.body_count, 0U);
    move_to(31);
    EXPECT_EQ(view.body_count, 1U);
    EXPECT_NEAR(view.hour, 5, 0.001);
}

} // namespace
} // namespace thorp::testing
