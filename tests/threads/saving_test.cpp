// Saving, reloading and recording a threaded world, as a game does.

#include "support/eventually.hpp"
#include "support/public_world.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

std::string copy_of(thorp_bytes bytes) {
    return bytes.size > 0 ? std::string(static_cast<const char*>(bytes.data), bytes.size) : "";
}

World world_from(const std::string& bytes, uint32_t flags = 0) {
    TownDef town_def;
    town_def.save = {bytes.data(), bytes.size()};
    Town town;
    World world;
    if (town.create(town_def) == THORP_OK) {
        WorldDef def;
        def.town = town.get();
        def.flags = flags;
        def.save = town_def.save;
        static_cast<void>(world.create(def));
    }
    return world;
}

TEST(Saving, ASaveIsPackedWhilePlayGoesOnAndHoldsWhatWasSentBeforeIt) {
    WorldDef def;
    def.flags = THORP_WORLD_THREADED;
    def.people = 300;
    def.worker_count = 1;
    World world = public_world(def);
    thorp_bytes save{};
    EXPECT_EQ(world.take_save(save), THORP_ERROR_NOT_FOUND);
    for (const char* key : {"first", "second"}) {
        ASSERT_EQ(world.add_person(held_person(key, {5, 5, 0})), THORP_OK);
        ASSERT_EQ(world.begin_save(), THORP_OK);
        ASSERT_TRUE(eventually([&] { return world.take_save(save) == THORP_OK; }));
        World loaded = world_from(copy_of(save));
        Reader reader;
        thorp_person_id person{};
        ASSERT_EQ(loaded.begin_read(0, reader), THORP_OK);
        EXPECT_EQ(reader.find_person(key, person), THORP_OK);
        ASSERT_EQ(world.set_speed(0), THORP_OK); // The second is made while it is paused.
    }
}

TEST(Saving, ARecordingWithAReloadInItReplaysWholeOrUpToWhereItIsCut) {
    WorldDef def;
    def.flags = THORP_WORLD_THREADED | THORP_WORLD_RECORDS;
    def.hash_milliseconds = 500;
    def.people = 40;
    World world = public_world(def);
    Town wider;
    ASSERT_EQ(create_town(wider, "[level]\nfloor = [[[0, 0], [400, 0], [400, 40], [0, 40]]]"),
              THORP_OK);
    std::string recording;
    thorp_bytes bytes{};
    View view;
    const auto run_until = [&](int64_t milliseconds) {
        return eventually([&] {
            recording += world.take_recording(bytes) == THORP_OK ? copy_of(bytes) : "";
            return world.observe(camera()) == THORP_OK && world.copy_view(view) == THORP_OK &&
                   view.time_milliseconds > milliseconds;
        });
    };
    ASSERT_EQ(world.set_speed(20), THORP_OK);
    ASSERT_TRUE(run_until(2000));
    ASSERT_EQ(world.reload(wider), THORP_OK);
    ASSERT_EQ(world.add_person(held_person("far", {390, 5, 0})), THORP_OK);
    ASSERT_TRUE(run_until(view.time_milliseconds + 4000));

    Reader reader;
    thorp_text summary{};
    thorp_person_id far{};
    Where where;
    ASSERT_EQ(world.begin_read(60000, reader), THORP_OK);
    ASSERT_EQ(reader.find_person("far", far), THORP_OK);
    ASSERT_EQ(reader.where(far, where), THORP_OK);
    EXPECT_NEAR(where.position.at.x, 390, 0.5);
    ASSERT_EQ(reader.mark_recording(), THORP_OK);
    ASSERT_EQ(world.take_recording(bytes), THORP_OK);
    recording += copy_of(bytes);
    ASSERT_EQ(reader.summary(summary), THORP_OK);

    World replay = world_from(recording, THORP_WORLD_REPLAYS);
    EXPECT_EQ(replay.skip(1000), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(replay.step(INT32_MAX), THORP_ERROR_ENDED);
    EXPECT_STREQ(thorp_last_error(), "the recording has ended");
    EXPECT_EQ(summary_of(replay), view_of(summary));

    World cut = world_from(recording.substr(0, recording.size() - 30), THORP_WORLD_REPLAYS);
    EXPECT_EQ(cut.step(INT32_MAX), THORP_ERROR_ENDED);
    EXPECT_TRUE(cut.copy_view(view) == THORP_OK && view.flags == THORP_VIEW_CUT_SHORT);
    EXPECT_TRUE(replay.copy_view(view) == THORP_OK && view.flags == 0);
    EXPECT_STREQ(thorp_last_error(), "the recording is cut short");
    EXPECT_EQ(summary_of(cut), view_of(summary));
}

} // namespace
} // namespace thorp::testing
