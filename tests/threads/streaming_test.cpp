#include "support/eventually.hpp"
#include "support/packed.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

using Fault = MemoryPack::Fault;

Driver::Settings streaming_settings(bool threaded = false) {
    Driver::Settings settings = Scene::with_people(10);
    settings.threaded = threaded;
    settings.streaming.loaders.first_wait = 1;
    return settings;
}

/// "zone:doors" for each that is in memory.
std::string resident_in(Scene& scene) {
    std::string text;
    for (const Streamer::Report& load : scene.driver().streamer().report()) {
        if (load.files_done == load.files) {
            text += concat(text.empty() ? "" : " ", load.zone, ":",
                           load.doors == no_index ? String("-") : concat(load.doors));
        }
    }
    return text;
}

TEST(Streaming, ZonesAreLoadedByDistanceAndKeptWhileTheyFit) {
    MemoryPack pack(*town_of(row_of_rooms(12)));
    Driver::Settings settings = streaming_settings();
    const Shared<Town> town = pack.open();
    settings.streaming.budget_bytes = town->pack->zones[3].resident_bytes() * 13 / 2;
    Scene scene(town, settings);
    const auto go = [&](uint32_t zone, float x, const std::string& resident) {
        scene.watch(at(x, 5, zone));
        scene.run(0);
        EXPECT_TRUE(eventually([&] { return resident_in(scene) == resident; }))
            << resident_in(scene);
    };
    go(4, 28, "4:0 5:1 3:1 6:2 2:2");
    go(4, 2, "4:0 3:1 5:1 2:2 6:2"); // The player has turned round.
    go(5, 28, "5:0 6:1 4:1 7:2 3:2 2:-");
    go(9, 28, "9:0 10:1 8:1 11:2 7:2 5:-");
    EXPECT_EQ(pack.requests(5), 1);
    EXPECT_EQ(pack.requests(1), 0);
    EXPECT_FALSE(scene.events(THORP_EVENT_ZONE_UNLOADED).empty());
}

TEST(Streaming, ALoadThatIsNoLongerWantedIsCancelled) {
    MemoryPack pack(*town_of(row_of_rooms(8)));
    pack.inject(6, Fault::stall);
    Scene scene(pack.open(), streaming_settings());
    scene.watch(at(5, 5, 4));
    scene.run(0);
    ASSERT_TRUE(eventually([&] { return pack.requests(6) == 1; }));
    scene.watch(at(5, 5, 3));
    scene.run(0);
    EXPECT_TRUE(eventually([&] { return pack.cancellations(6) == 1; }));
    EXPECT_TRUE(scene.events(THORP_EVENT_ZONE_FAILED).empty());
}

TEST(Streaming, ASteppedWorldHasOneHashWhateverTheLoadsGoThrough) {
    const Shared<Town> town = town_of(row_of_rooms(6));
    const auto walk_through = [](const Shared<Town>& version, uint32_t reach) {
        Driver::Settings settings = streaming_settings();
        settings.streaming.loaders.reach = reach;
        Scene scene(version, settings);
        scene.walker("a", at(5, 5), at(25, 4, 5));
        for (uint32_t zone = 0; zone < 6; ++zone) {
            scene.watch(at(5, 5, zone));
            scene.run(25);
        }
        EXPECT_TRUE(scene.events(THORP_EVENT_ZONE_FAILED).empty());
        return scene.hash();
    };
    for (const uint32_t reach : {0U, 1U, 5U}) {
        MemoryPack pack(*town);
        pack.inject(0, Fault::cut, 1);
        pack.inject(1, Fault::error, 3);
        pack.inject(2, Fault::cut, 2);
        pack.inject(4, Fault::wrong_byte, 1);
        EXPECT_EQ(walk_through(pack.open(), reach), walk_through(town, reach));
        EXPECT_EQ(pack.requests(1), 4);
    }
}

TEST(Streaming, AFailureIsReportedOnceAndTheTownGoesOn) {
    for (const auto& [fault, cause] : {std::pair{Fault::error, "scratched"},
                                       {Fault::cut, "cut short"},
                                       {Fault::wrong_byte, "SHA-256"}}) {
        MemoryPack pack(*town_of(row_of_rooms(2)));
        pack.inject(1, fault);
        Scene scene(pack.open(), streaming_settings());
        scene.walker("a", at(5, 5), at(25, 4, 1));
        scene.watch(at(5, 5, 1));
        scene.run(60, 1, [] {});
        ASSERT_EQ(scene.events(THORP_EVENT_ZONE_FAILED).size(), 1U);
        EXPECT_NE(scene.events(THORP_EVENT_ZONE_FAILED)[0].text.find(cause), std::string::npos);
        EXPECT_EQ(scene.endings(), std::vector<std::string>{"a done"});
        pack.inject(1, Fault::none);
        EXPECT_TRUE(eventually([&] {
            scene.run(0);
            return scene.world().ground().is_awake(1);
        }));
    }
}

TEST(Streaming, TheGamesOwnFileComesWithItsZoneAndOutlastsIt) {
    const Bytes art{1, 2, 3};
    const std::array own{ZoneFile{3, "../art", art}};
    MemoryPack pack(*town_of(row_of_rooms(4)), own);
    for (const auto& [path, contents] : pack.files) {
        EXPECT_EQ(path.find(".."), std::string::npos);
    }
    Driver::Settings settings = streaming_settings();
    settings.streaming.budget_bytes = 0;
    Scene scene(pack.open(), settings);
    const Streamer& streamer = scene.driver().streamer();
    EXPECT_THROW(static_cast<void>(streamer.find_file(2, "../art")), InputError);
    scene.watch(at(5, 5, 3));
    ASSERT_TRUE(eventually([&] {
        scene.run(0);
        return !scene.events(THORP_EVENT_ZONE_LOADED).empty();
    }));
    const Shared<Bytes> held = streamer.find_file(3, "../art");
    scene.watch(at(5, 5));
    scene.run(0);
    EXPECT_EQ(streamer.find_file(3, "../art"), nullptr);
    EXPECT_EQ(*held, art);
}

TEST(Streaming, AThreadedWorldRunsOnPastAStalledLoadAndReplaysWithoutItsPack) {
    MemoryPack pack(*town_of(row_of_rooms(4)));
    pack.inject(2, Fault::stall);
    Driver::Settings settings = streaming_settings(true);
    settings.records = true;
    Driver driver(pack.open(), Space({1, THORP_AXES_Z_UP, 0}), settings);
    driver.set_speed(50);
    const auto comes_true = [&](const auto& condition) {
        return eventually([&] {
            const bool holds = condition(*driver.begin_read(std::chrono::minutes(1)));
            driver.end_read();
            return holds;
        });
    };
    driver.send(ChannelKind::crucial, AddPerson{"a", at(5, 5, 2), 1, 0, true});
    driver.send(ChannelKind::crucial, Observe{"camera", at(5, 5, 2), 100});
    ASSERT_TRUE(comes_true([](const World& world) {
        return world.clock().now() > 2000 && !world.detail().observers().empty() &&
               !world.ground().is_awake(2);
    }));
    pack.inject(2, Fault::none);
    uint64_t hash = 0;
    Bytes recording;
    ASSERT_TRUE(comes_true([&](const World& world) {
        if (world.crowd().bodies().count() == 0) {
            return false;
        }
        driver.recorder()->mark(world);
        hash = hash_state(world).whole;
        return driver.recorder()->take(recording);
    }));

    ThreadContext context("baking", ContextKind::visiting);
    const Shared<Town> alone = [&] {
        const ThreadContext::Scope scope(context);
        return share(OpenSave(starting_save_of(recording)).town());
    }();
    Driver::Settings replaying;
    replaying.save = recording;
    replaying.replays = true;
    Scene replay(alone, replaying);
    replay.driver().step(latest_time);
    EXPECT_EQ(replay.driver().replay_fault(), "");
    EXPECT_EQ(replay.hash(), hash);
}

} // namespace
} // namespace thorp::testing
