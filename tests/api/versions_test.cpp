// Programs that were built against other headers than the library's.
#include "support/public_world.hpp"
#include "support/sizes.hpp"

#include <gtest/gtest.h>

#include <array>
#include <span>

namespace thorp::testing {
namespace {

/// It has one body, and events that have not been taken.
World watched_yard() {
    WorldDef def;
    def.people = 0;
    World world = public_world(def);
    EXPECT_EQ(world.observe(camera()), THORP_OK);
    EXPECT_EQ(world.add_person(held_person("first", {5, 5, 0})), THORP_OK);
    EXPECT_EQ(world.step(100), THORP_OK);
    return world;
}

/// `use` passes an array of one record, and the size that it claims for that.
template <class Record, class Use>
void expect_record_size_checked(const char* name, const Use& use) {
    constexpr uint32_t size = sizeof(Record);
    std::array<Record, 2> records{};
    for (const uint32_t given : {0U, size - 8, size + 8}) {
        EXPECT_EQ(use(records.data(), given), THORP_ERROR_BAD_ARGUMENT);
        EXPECT_EQ(thorp_last_error(), advice_to_rebuild(name, given, size));
        EXPECT_TRUE(std::ranges::all_of(std::as_bytes(std::span(records)),
                                        [](std::byte byte) { return byte == std::byte{}; }));
    }
    EXPECT_EQ(use(static_cast<Record*>(nullptr), size), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_TRUE(std::string_view(thorp_last_error()).ends_with("is null")) << thorp_last_error();
    EXPECT_EQ(use(records.data(), size), THORP_OK) << thorp_last_error();
}

TEST(Versions, ACommandsDefOfAnotherSizeIsRefused) {
    const World world = public_world(WorldDef());
    expect_size_checked("thorp_observe_def", thorp_observe_def_init,
                        [&](auto* it) { return thorp_world_observe(world.get(), it, nullptr); });
    expect_size_checked("thorp_person_def", thorp_person_def_init,
                        [&](auto* it) { return thorp_world_add_person(world.get(), it, nullptr); });
    expect_size_checked("thorp_obstacle_def", thorp_obstacle_def_init,
                        [&](auto* it) { return thorp_world_block(world.get(), it, nullptr); });
    expect_size_checked("thorp_pose_def", thorp_pose_def_init,
                        [&](auto* it) { return thorp_world_pose(world.get(), it, nullptr); });
    expect_size_checked("thorp_fact_def", thorp_fact_def_init,
                        [&](auto* it) { return thorp_world_set_fact(world.get(), it, nullptr); });
    expect_size_checked("thorp_incident_def", thorp_incident_def_init, [&](auto* it) {
        return thorp_world_raise_incident(world.get(), it, nullptr);
    });
    expect_size_checked("thorp_hold_def", thorp_hold_def_init,
                        [&](auto* it) { return thorp_world_hold(world.get(), it, nullptr); });
    expect_size_checked("thorp_order_def", thorp_order_def_init,
                        [&](auto* it) { return thorp_world_order(world.get(), it, nullptr); });
    expect_size_checked("thorp_gathering_def", thorp_gathering_def_init,
                        [&](auto* it) { return thorp_world_gather(world.get(), it, nullptr); });
    expect_size_checked("thorp_place_def", thorp_place_def_init,
                        [&](auto* it) { return thorp_world_add_place(world.get(), it, nullptr); });
    expect_size_checked("thorp_thing_def", thorp_thing_def_init,
                        [&](auto* it) { return thorp_world_add_thing(world.get(), it, nullptr); });
    expect_size_checked("thorp_log_def", thorp_log_def_init,
                        [&](auto* it) { return thorp_world_log(world.get(), it); });
}

TEST(Versions, AnObjectsDefOfAnotherSizeIsRefused) {
    Level level;
    Town town;
    World world;
    Join join;
    expect_size_checked("thorp_level_def", thorp_level_def_init,
                        [&](auto* it) { return level.create(*it); });
    expect_size_checked("thorp_town_def", thorp_town_def_init,
                        [&](auto* it) { return town.create(*it); });
    expect_size_checked("thorp_world_def", thorp_world_def_init,
                        [&](auto* it) { return world.create(*it); });
    expect_size_checked("thorp_join_def", thorp_join_def_init,
                        [&](auto* it) { return join.create(*it); });
    ASSERT_EQ(level.create(LevelDef()), THORP_OK);
    expect_size_checked("thorp_outline_def", thorp_outline_def_init,
                        [&](auto* it) { return level.add_outline(*it); });
    expect_size_checked("thorp_polygon_def", thorp_polygon_def_init,
                        [&](auto* it) { return level.add_polygon(*it); });
    expect_size_checked("thorp_link_def", thorp_link_def_init,
                        [&](auto* it) { return level.add_link(*it); });
    ASSERT_EQ(create_town(town, small_yard), THORP_OK);
    expect_size_checked("thorp_bake_def", thorp_bake_def_init,
                        [&](auto* it) { return town.bake(*it); });
}

TEST(Versions, AnAnswerOfAnotherSizeIsRefusedAndLeftAlone) {
    World world = watched_yard();
    expect_size_checked("thorp_view", thorp_view_init,
                        [&](auto* it) { return world.copy_view(*it); });

    JoinDef def;
    def.transport.send = [](void*, uint64_t, thorp_bytes) {};
    def.transport.receive = [](void*, thorp_packet*) { return 0U; };
    def.transport.close = [](void*, uint64_t) {};
    Join join;
    ASSERT_EQ(join.create(def), THORP_OK) << thorp_last_error();
    expect_size_checked("thorp_join_progress", thorp_join_progress_init,
                        [&](auto* it) { return join.update(it); });

    Reader reader;
    thorp_person_id person{};
    uint32_t count = 0;
    ASSERT_EQ(world.begin_read(0, reader), THORP_OK);
    ASSERT_EQ(reader.find_person("first", person), THORP_OK);
    expect_size_checked("thorp_where", thorp_where_init,
                        [&](auto* it) { return reader.where(person, *it); });
    expect_size_checked("thorp_draw_def", thorp_draw_def_init,
                        [&](auto* it) { return reader.draw(*it, nullptr, 0, count); });
}

TEST(Versions, AnArrayOfRecordsOfAnotherSizeIsRefused) {
    World world = watched_yard();
    uint32_t count = 0;
    expect_record_size_checked<thorp_event>("thorp_event", [&](auto* events, uint32_t size) {
        return thorp_world_take_events(world.get(), THORP_LANE_CRUCIAL, events, 1, size, &count);
    });
    EXPECT_EQ(count, 1U);

    View view;
    expect_record_size_checked<thorp_body>("thorp_body", [&](auto* bodies, uint32_t size) {
        return thorp_world_copy_view(world.get(), &view, bodies, 1, size);
    });
    EXPECT_EQ(view.body_count, 1U);

    Audience audience;
    thorp_interest interest{};
    const thorp_position centre{};
    ASSERT_EQ(audience.create(), THORP_OK);
    expect_record_size_checked<thorp_body>("thorp_body", [&](auto* bodies, uint32_t size) {
        return thorp_audience_update(audience.get(), &centre, 2, bodies, 1, size, &interest);
    });

    Reader reader;
    DrawDef def;
    def.overlay = text("walk_mesh");
    def.reach = 100;
    ASSERT_EQ(world.begin_read(0, reader), THORP_OK);
    expect_record_size_checked<thorp_shape>("thorp_shape", [&](auto* shapes, uint32_t size) {
        return thorp_reader_draw(reader.get(), &def, shapes, 1, size, &count);
    });
}

TEST(Versions, ARefusedArrayLosesNoEvent) {
    World world = watched_yard();
    World undisturbed = watched_yard();
    thorp_event event{};
    uint32_t count = 0;
    EXPECT_EQ(thorp_world_take_events(world.get(), THORP_LANE_CRUCIAL, &event, 1, 8, &count),
              THORP_ERROR_BAD_ARGUMENT);
    const size_t expected = drain(undisturbed).size();
    EXPECT_GT(expected, 0U);
    EXPECT_EQ(drain(world).size(), expected);
}

TEST(Versions, AnEmptyArrayNeedsNoSize) {
    const World world = watched_yard();
    View view;
    EXPECT_EQ(thorp_world_copy_view(world.get(), &view, nullptr, 0, 0), THORP_OK);
    EXPECT_EQ(view.body_count, 1U);
}

TEST(Versions, TheHeadersAndTheBuildAgreeOnTheVersion) {
    EXPECT_STREQ(thorp_version_string(), THORP_PROJECT_VERSION);
    EXPECT_EQ(std::to_string(THORP_VERSION_MAJOR) + "." + std::to_string(THORP_VERSION_MINOR) +
                  "." + std::to_string(THORP_VERSION_PATCH),
              THORP_PROJECT_VERSION);
}

} // namespace
} // namespace thorp::testing
