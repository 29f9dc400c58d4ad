#include "runtime/storage/compression.hpp"
#include "sim/content/town_source.hpp"
#include "support/eventually.hpp"
#include "support/packed.hpp"
#include "support/random_commands.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

std::string sha256_text(std::string_view text) {
    return std::string(hexadecimal_of(sha256_of(Bytes(text.begin(), text.end()))));
}

TEST(Packs, TheHashIsTheStandardOne) {
    EXPECT_EQ(sha256_text(""), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    EXPECT_EQ(sha256_text("abc"),
              "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    EXPECT_EQ(sha256_text(std::string(55, 'a')),
              "9f4390f8d30c2dd92ec9f095b65e2b9ae9b0a925a5258e241c9f1e910f734318");
    EXPECT_EQ(sha256_text(std::string(56, 'a')),
              "b35439a4ac6f0948b6d6f9e3c6af0f5f590ce20f1bde7090ef7970686ec6738a");
    EXPECT_EQ(sha256_text(std::string(1000, 'a')),
              "41edece42d63e8d9bf515a9ba6932e1c20cbc9f5a5d134645adb5db1b9737ea3");
}

TEST(Packs, TheStationLivesTheSameLifeFromItsPack) {
    const Shared<Town> town = town_of(built_in_file("station").text);
    MemoryPack pack(*town);
    Scene whole(town, Scene::with_people(100));
    Scene packed(pack.open(), Scene::with_people(100));
    EXPECT_EQ(pack.requests(2), 0);
    for (const uint32_t deck : {3U, 1U, 0U, 2U}) {
        for (Scene* scene : {&whole, &packed}) {
            scene->run(300);
            scene->watch(at(0, 0, deck));
            scene->run(20);
            scene->watch({}, 0);
        }
        ASSERT_EQ(whole.hash(), packed.hash()) << deck;
    }
    EXPECT_GT(packed.events(THORP_EVENT_SHOWN).size(), 10U);
}

/// Takes away all that keeps it awake, so that it must be loaded again.
void leave_the_hall(Scene& scene) {
    scene.run(0);
    scene.send(PinZone{1, false});
    for (const Block& obstacle : scene.world().ground().obstacles()) {
        if (obstacle.door == no_index) {
            scene.send(Unblock{obstacle.key});
        }
    }
    for (const Observe& observer : scene.world().detail().observers()) {
        scene.watch({}, 0, observer.key);
    }
    scene.let_zones_sleep();
}

TEST(Packs, RandomCommandsGiveTheSameHashWithNothingKeptInMemory) {
    const Shared<Town> town = town_of(village() + only_adults);
    MemoryPack pack(*town);
    Driver::Settings settings = Scene::with_people(30);
    settings.streaming.budget_bytes = 0;
    Scene whole(town, settings);
    Scene packed(pack.open(), settings);
    RandomCommands first(whole, 7);
    RandomCommands second(packed, 7);
    for (int step = 0; step < 3000; ++step) {
        first.send_some();
        second.send_some();
        whole.run(0.05);
        packed.run(0.05);
        if (step % 300 == 0) {
            leave_the_hall(whole);
            leave_the_hall(packed);
        }
    }
    EXPECT_EQ(whole.hash(), packed.hash());
    EXPECT_GT(pack.requests(1), 1);
}

TEST(Packs, ALevelsGeometryIsLeftOutOfTheManifest) {
    LevelSource level;
    for (const char* key : {"yard", "cellar"}) {
        const uint32_t zone = level.add_zone(key);
        level.add_shape(zone, {ShapeKind::floor, box_outline(5000, 0, 5030, 30), 0, {}});
        for (int post = 1; post < 29; ++post) {
            const float x = 5000 + static_cast<float>(post);
            level.add_shape(zone, {ShapeKind::wall, box_outline(x, 3, x + 0.25F, 5), 0, {}});
        }
    }
    ThreadContext context("baking", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    const Town town(compile_content({}, level));
    EXPECT_LT(source_without_geometry(town.content).size() + 1000, town.content.source.size());
    MemoryPack pack(town);
    const Shared<Town> opened = pack.open();
    EXPECT_EQ(opened->content.fingerprint, town.content.fingerprint);
    EXPECT_EQ(opened->content.level.hash(), town.content.level.hash());
    EXPECT_EQ(FetchingShelf().take(*opened, 1)->bytes(), town.zones[1]->bytes());
}

TEST(Packs, PeopleCrossZonesThatAreNeverLoaded) {
    MemoryPack pack(*town_of(row_of_rooms(6)));
    Scene scene(pack.open());
    scene.walker("a", at(5, 5), at(25, 4, 5));
    scene.run(200);
    EXPECT_EQ(scene.endings(), std::vector<std::string>{"a done"});
    EXPECT_EQ(scene.where("a").zone, 5U);
    for (uint32_t zone = 1; zone < 5; ++zone) {
        EXPECT_EQ(pack.requests(zone), 0);
    }
}

TEST(Packs, WhatHappensInAZoneThatCannotBeLoadedIsPutRightWhenItIs) {
    std::string rooms = row_of_rooms(2);
    rooms.insert(rooms.rfind("walls = [") + 9, box(20, 0, 24, 3) + ",");
    MemoryPack pack(*town_of(rooms));
    pack.inject(1, MemoryPack::Fault::error);
    Driver::Settings settings;
    settings.streaming.loaders.first_wait = 1;
    Scene scene(pack.open(), settings);
    const Position in_the_wall = at(14.6F, 4, 1);
    scene.add("thief", at(12, 4, 1));
    scene.add("watcher", at(8, 4, 1));
    scene.send(AddPerson{"beyond", at(17, 4, 1), 0, pi, true});
    scene.add("walled_in", at(14.9F, 2, 1));
    scene.send(AddPlace{"niche", "", in_the_wall});
    scene.walker("sent", at(2, 2), at(22, 1, 1));
    scene.raise("purse", "theft", "thief", at(12, 4, 1));
    scene.run(1);
    ASSERT_FALSE(scene.world().ground().is_awake(1));
    ASSERT_EQ(scene.reloaded().hash(), scene.hash());

    pack.inject(1, MemoryPack::Fault::none);
    ASSERT_TRUE(eventually([&] {
        scene.run(0);
        return scene.world().ground().is_awake(1);
    }));
    const Mesh& mesh = scene.world().ground().mesh();
    EXPECT_EQ(scene.endings(), std::vector<std::string>{"sent off_floor"});
    EXPECT_NE(scene.known("watcher", "purse"), nullptr);
    EXPECT_EQ(scene.known("beyond", "purse"), nullptr);
    EXPECT_TRUE(mesh.locate(scene.where("walled_in"), weld_m));
    EXPECT_TRUE(
        mesh.locate(scene.world().places()[scene.world().places().find("niche")].position, weld_m));
}

TEST(Packs, AnObserverOfAWholeZoneFindsItsPeopleAtTheirSpots) {
    MemoryPack pack(*town_of(row_of_rooms(3) + R"(
[[person]]
key = "cook"
at = [5, 5]
schedule = [{ from = "07:00", at = [28, 9], zone = "room-2" }]
[[person]]
key = "guard"
at = [6, 5]
schedule = [{ from = "07:00", at = [3, 8], zone = "room-2" }]
)",
                             {"people = 0"}));
    Scene scene(pack.open());
    scene.run(300);
    scene.watch(at(1, 1, 2));
    scene.run(0);
    ASSERT_EQ(scene.bodies().count(), 2U);
    EXPECT_LT(distance(scene.where("cook").at, {28, 9}), 0.5);
    EXPECT_LT(distance(scene.where("guard").at, {3, 8}), 0.5);
}

TEST(Packs, ADoorThatTheFilesLockHoldsAndOpensWhileItsZoneSleeps) {
    MemoryPack pack(*town_of(row_of_rooms(3) +
                             "[[thing]]\nkey = 'gate'\nkind = 'push_door'\nzone = 'room-1'\nspan = "
                             "[[14.6, 8], [14.6, 10]]\nlocked_to = ['owner']\n"));
    Scene scene(pack.open());
    scene.walker("owner", at(5, 5), at(3, 4, 2));
    scene.walker("thief", at(6, 5), at(3, 4, 2));
    scene.run(60);
    EXPECT_EQ(scene.endings(), (std::vector<std::string>{"thief no_route", "owner done"}));
    scene.send(SetLock{"gate", false});
    scene.go("thief", at(3, 4, 2));
    scene.run(60);
    EXPECT_EQ(scene.endings().back(), "thief done");
    EXPECT_EQ(pack.requests(1), 0);
}

TEST(Packs, AnObstacleOrAPinKeepsAZoneAwake) {
    MemoryPack pack(*town_of(row_of_rooms(3)));
    Scene scene(pack.open());
    const auto awake = [&] {
        scene.run(0);
        return std::vector(scene.world().ground().awake_zones().begin(),
                           scene.world().ground().awake_zones().end());
    };
    scene.walker("a", at(5, 5), at(25, 4, 1));
    scene.run(5);
    scene.send(Block{"cart", 1, box_outline(13, 7, 17, 11)});
    scene.send(PinZone{2});
    EXPECT_EQ(awake(), (std::vector{0U, 1U, 2U}));
    scene.run(5);
    EXPECT_EQ(scene.endings(), std::vector<std::string>{"a no_route"});
    EXPECT_EQ(scene.reloaded().hash(), scene.hash());
    scene.run(30);
    scene.send(Unblock{"cart"});
    scene.send(PinZone{2, false});
    EXPECT_EQ(awake(), std::vector{0U});
}

TEST(Packs, ASaveOpensWithoutItsPackAndInALaterOne) {
    MemoryPack pack(*town_of(row_of_rooms(4)));
    Scene scene(pack.open(), Scene::with_people(10));
    scene.add("far", at(5, 5, 3));
    scene.add("walled_in", at(5, 5, 2));
    scene.watch(at(1, 1, 1));
    scene.let_zones_sleep();
    ThreadContext context("baking", ContextKind::visiting);
    const Shared<Town> alone = [&] {
        const ThreadContext::Scope scope(context);
        return share(OpenSave(save_state(scene.world())).town());
    }();
    EXPECT_EQ(scene.loaded_in(alone).hash(), scene.hash());

    std::string later = row_of_rooms(4);
    later.insert(later.find("walls = [", later.find("key = 'room-2'")) + 9, box(4, 4, 6, 6) + ",");
    MemoryPack patch(*town_of(later));
    const Scene patched = scene.loaded_in(patch.open());
    EXPECT_GT(distance(patched.where("walled_in").at, {5, 5}), 1);
    EXPECT_EQ(patched.where("far").at, scene.where("far").at);
    EXPECT_EQ(patch.requests(3), 0);
}

TEST(Packs, AManifestThatIsAlteredIsRefusedOrHarmless) {
    MemoryPack pack(*town_of(row_of_rooms(3)));
    const Bytes sound = pack.files.at("town.pack");
    // Its body, stored as it is, so that a change gets past the checksum.
    BinaryReader reader(checked_contents(sound, "thorppak", "manifest"));
    std::array<int64_t, 3> heading{};
    for (int64_t& field : heading) {
        reader.field({}, field);
    }
    const Bytes body =
        decompress(reader.rest(), static_cast<Packing>(heading[1]), heading[2], "manifest");
    Bytes source;
    BinaryReader rest(body);
    rest.blob({}, source, SIZE_MAX);
    heading[1] = 0;
    int refused = 0;
    Random random(1, Purpose::choice);
    for (int trial = 0; trial < 60; ++trial) {
        Bytes file(sound.begin(), sound.begin() + 8);
        for (int64_t& field : heading) {
            BinaryWriter(file).field({}, field);
        }
        file.insert(file.end(), body.begin(), body.end());
        file[file.size() - 1 - random.below(count_of(rest.rest()))] ^=
            static_cast<uint8_t>(1U << random.below(8));
        append_checksum(file);
        pack.files["town.pack"] = file;
        try {
            Driver::Settings settings;
            settings.streaming.loaders.first_wait = 1;
            Scene scene(pack.open(), settings);
            scene.walker("a", at(5, 5), at(25, 4, 2));
            scene.run(100);
        } catch (const InputError& error) {
            EXPECT_EQ(std::string_view(error.what()).find("stopped"), std::string_view::npos);
            ++refused;
        }
    }
    EXPECT_GT(refused, 3);
}

} // namespace
} // namespace thorp::testing
