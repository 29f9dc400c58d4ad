// Callers whose headers are older or newer than the library's.
#include "support/public_world.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cstring>

namespace thorp::testing {
namespace {

constexpr uint8_t not_ours = 0xAB;

TEST(Versions, AShorterDefIsReadAsIfTheRestWereZero) {
    World world = public_world(WorldDef());
    thorp_person_def def;
    std::memset(&def, not_ours, sizeof def);
    thorp_person_def_init(&def, offsetof(thorp_person_def, culture));
    def.key = text("early");
    def.position.at = {5, 5, 0};
    EXPECT_EQ(reinterpret_cast<const uint8_t&>(def.culture), not_ours);
    ASSERT_EQ(world.add_person(def), THORP_OK) << thorp_last_error();
    ASSERT_EQ(world.step(0), THORP_OK);
    EXPECT_EQ(drain(world).at(0).kind, THORP_EVENT_PERSON_ADDED);
}

TEST(Versions, ALongerDefWillDoUnlessItUsesWhatIsNew) {
    struct Newer {
        thorp_observe_def def;
        uint64_t added;
    } newer{};
    World world = public_world(WorldDef());
    thorp_observe_def_init(&newer.def, sizeof newer);
    newer.def.key = text("camera");
    EXPECT_EQ(world.observe(newer.def), THORP_OK);
    newer.added = 1;
    EXPECT_EQ(world.observe(newer.def), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_STREQ(thorp_last_error(), "the struct uses fields of a newer thorp");
}

TEST(Versions, ShorterAnswersAreFilledOnlyAsFarAsTheyGo) {
    struct EarlyBody {
        thorp_person_id person;
        thorp_vec3 at;
    };
    WorldDef def;
    def.people = 0;
    World world = public_world(def);
    ASSERT_EQ(world.observe(camera()), THORP_OK);
    ASSERT_EQ(world.add_person(held_person("first", {5, 5, 0})), THORP_OK);
    ASSERT_EQ(world.add_person(held_person("second", {9, 5, 0})), THORP_OK);
    ASSERT_EQ(world.step(100), THORP_OK);

    thorp_view view;
    std::memset(&view, not_ours, sizeof view);
    thorp_view_init(&view, offsetof(thorp_view, tick_start_milliseconds));
    std::array<EarlyBody, 3> bodies{};
    auto* records = reinterpret_cast<thorp_body*>(bodies.data());
    ASSERT_EQ(thorp_world_copy_view(world.get(), &view, records, 3, sizeof bodies[0]), THORP_OK);
    EXPECT_EQ(view.time_milliseconds, 100);
    EXPECT_EQ(reinterpret_cast<const uint8_t&>(view.tick_start_milliseconds), not_ours);
    EXPECT_NEAR(bodies[0].at.x + bodies[1].at.x, 14, 0.01);
    EXPECT_EQ(bodies[2].person.bits, 0U);

    Audience audience;
    thorp_interest interest{};
    const thorp_position centre{{5, 5, 0}, 0, 0};
    ASSERT_EQ(audience.create(), THORP_OK);
    ASSERT_EQ(
        thorp_audience_update(audience.get(), &centre, 2, records, 2, sizeof bodies[0], &interest),
        THORP_OK);
    EXPECT_EQ(interest.body_count, 1U);
}

TEST(Versions, TheHeadersAndTheBuildAgreeOnTheVersion) {
    EXPECT_STREQ(thorp_version_string(), THORP_PROJECT_VERSION);
    EXPECT_EQ(std::to_string(THORP_VERSION_MAJOR) + "." + std::to_string(THORP_VERSION_MINOR) +
                  "." + std::to_string(THORP_VERSION_PATCH),
              THORP_PROJECT_VERSION);
}

} // namespace
} // namespace thorp::testing
