// What could not be added later. These must keep passing as the simulation grows.
#include "base/random.hpp"
#include "support/follower.hpp"
#include "support/random_commands.hpp"

#include <gtest/gtest.h>

#include <map>

namespace thorp::testing {
namespace {

void expect_each_order_to_end_once(Scene& scene, const RandomCommands& commands) {
    for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
        scene.send(SetCondition{{scene.people().id_of(slot), {}}, Condition::removed});
    }
    scene.run(30);
    scene.send(SetCondition{named("player"), Condition::removed});
    scene.run(1);
    std::map<std::pair<Ticket, std::string>, int> endings;
    for (const int32_t kind : {THORP_EVENT_ORDER_DONE, THORP_EVENT_ORDER_FAILED}) {
        for (const Happening& event : scene.events(kind)) {
            ++endings[{event.ticket, event.who}];
        }
    }
    for (const auto& order : commands.orders()) {
        EXPECT_EQ(endings[order], 1) << order.first << " " << order.second;
    }
}

class Following : public ::testing::TestWithParam<uint64_t> {};

TEST_P(Following, AWorldFromASnapshotThatDropsItsCachesEveryTickMatchesEveryHash) {
    const Shared<Town> town =
        town_of(village_leader + ("day_seconds = 600\nstart = '17:00'\n" + village()) +
                village_cast() + village_growth() + village_dealings() +
                "[budget]\nsearch_steps = 100\n[detail]\ntracked_ring = 5\n"
                "[[planner]]\nkey = 'housing'\nseconds = 5\ndelay = 1\n[[planner]]\nkey = "
                "'parties'\nseconds = 3");
    SealLog log;
    Driver::Settings settings = Scene::with_people(40, 2);
    settings.seed = GetParam();
    settings.listener = &log;
    Scene host(town, settings);
    RandomCommands commands(host, GetParam());
    std::optional<Follower> follower;
    uint32_t ticks_with_bodies = 0;
    for (int tick = 0; tick < 1500; ++tick) {
        if (tick % 300 == 50) {
            follower.emplace(town, save_state(host.world()));
        }
        log.seals.clear();
        commands.send_some();
        host.run(0.001);
        ticks_with_bodies += host.bodies().count() > 0 ? 1 : 0;
        ASSERT_TRUE(host.is_everyone_on_the_floor());
        if (follower) {
            for (const Bytes& seal : log.seals) {
                follower->follow(seal, true);
            }
            ASSERT_EQ(hash_state(follower->world()).by_subsystem,
                      hash_state(host.world()).by_subsystem)
                << "tick " << tick;
        }
    }
    EXPECT_GT(ticks_with_bodies, 400U);
}

TEST_P(Following, GenerationsComeAndGoAlikeForAFollowerThatDropsItsCaches) {
    const Shared<Town> town = town_of(village_leader + ("day_seconds = 600\n" + village()) +
                                      village_cast() + village_growth() + village_dealings());
    SealLog log;
    Driver::Settings settings = Scene::with_people(40, 2);
    settings.seed = GetParam();
    settings.listener = &log;
    Scene host(town, settings);
    RandomCommands commands(host, GetParam());
    host.send(SetRate{5});
    for (int day = 0; day < 25; ++day) {
        host.run(0);
        Follower follower(town, save_state(host.world()));
        log.seals.clear();
        host.run(600, 100, [&] { commands.send_some(); });
        for (size_t seal = 0; seal < log.seals.size(); ++seal) {
            follower.follow(log.seals[seal], seal % 50 == 0);
        }
        ASSERT_EQ(hash_state(follower.world()).by_subsystem, hash_state(host.world()).by_subsystem)
            << "day " << day;
    }
    EXPECT_GT(host.events(THORP_EVENT_MILESTONE).size(), 10U);
}

TEST_P(Following, PatchesAtAnyTickLoseNoOrderAndAFollowerMatchesThem) {
    const std::string base = village_leader + ("day_seconds = 600\n" + village()) + village_cast() +
                             village_growth() + village_dealings() + "[systems]\ntrade = false";
    const std::array towns{
        town_of(base),
        town_of(base, {"[level]\nfloor = [[[-40, 0], [1, 0], [1, 9], [-40, 9]]]\nwalls = [[[20, "
                       "0], [25, 0], [25, 3], [20, 3]]]"}),
        town_of(base, {"day_seconds = 900\njob = [{ key = 'labourer', remove = true }]\nactivity = "
                       "[{ key = 'stroll', remove = true }]\n"
                       "trait = [{ key = 'sociable', remove = true }]\nneed = [{ key = 'rest', "
                       "remove = true }]\n"
                       "reason = [{ key = 'sibling', remove = true }]\nincident_kind = [{ key = "
                       "'theft', remove = true }]\n"
                       "thing_kind = [{ key = 'bench', remove = true }]\nperson = [{ key = "
                       "'guest-0', remove = true }]\n"
                       "place = [{ key = 'plot', remove = true }, { key = 'pier', at = [2, 20] }, "
                       "{ key = 'new', at = [5, 5] }]"})};
    SealLog log;
    Driver::Settings settings = Scene::with_people(40);
    settings.listener = &log;
    Scene host(towns[0], settings);
    Follower follower(towns[0], save_state(host.world()));
    RandomCommands commands(host, GetParam());
    Random random(GetParam(), Purpose::choice);
    for (int patch = 0; patch < 30; ++patch) {
        host.run(6, 0.1, [&] { commands.send_some(); });
        host.driver().reload(towns[random.below(towns.size())]);
        host.run(0);
        ASSERT_TRUE(host.is_everyone_on_the_floor());
        for (const Bytes& seal : std::exchange(log.seals, {})) {
            follower.follow(seal, true);
        }
        ASSERT_EQ(hash_state(follower.world()).by_subsystem, hash_state(host.world()).by_subsystem)
            << "patch " << patch;
        ASSERT_EQ(host.reloaded().hash(), host.hash());
    }
    EXPECT_EQ(host.events(THORP_EVENT_RELOADED).size(), 30U + commands.reloads());
    expect_each_order_to_end_once(host, commands);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Following, ::testing::Range<uint64_t>(1, 5));

TEST(Determinism, UnwatchedLifeIsTheSameAtAnyTickRateAndThroughASkip) {
    std::vector<uint64_t> hashes;
    for (const uint32_t rate : {20U, 5U, 40U, 0U}) {
        Scene scene(village(), 60);
        if (rate == 0) {
            scene.send(Skip{500000});
        } else {
            scene.send(SetRate{rate});
        }
        scene.run(100.025); // At each rate this ends on another tick before the same grid line.
        scene.walker("guest", at(2, 2), at(35, 4, 1));
        scene.send(AddPerson{"settler", at(2, 28)});
        scene.go("citizen-7", at(2, 2));
        scene.block("cart", box_outline(29, -1, 31, 5));
        scene.run(static_cast<double>(900000 - scene.world().clock().now()) / 1000);
        hashes.push_back(scene.hash("life"));
    }
    EXPECT_EQ(hashes, std::vector(4, hashes[0]));
}

TEST(Determinism, HowTimeIsDividedIntoStepsDoesNotMatter) {
    Scene whole(village(), 60);
    Scene pieces(village(), 60);
    whole.watch(at(2, 2), 15);
    pieces.watch(at(2, 2), 15);
    whole.run(420);
    pieces.run(420, 0.35, [] {});
    EXPECT_EQ(whole.hash(), pieces.hash());
}

TEST(Determinism, APlannerInFlightIsPlannedAgainAfterALoad) {
    Scene scene(village(), 30);
    scene.send(AddPerson{"settler", at(2, 2)});
    scene.run(65);
    ASSERT_EQ(scene.world().planning().pending().size(), 1U);
    ASSERT_EQ(scene.person("settler").home, no_index);
    Scene loaded = scene.reloaded();
    scene.run(20);
    loaded.run(20);
    EXPECT_TRUE(loaded.world().planning().pending().empty());
    EXPECT_NE(loaded.person("settler").home, no_index);
    EXPECT_NE(loaded.person("settler").job, no_index);
    EXPECT_EQ(loaded.hash(), scene.hash());
}

TEST(Saves, OneThatWasAlteredAndGivenANewChecksumIsRefusedOrRuns) {
    const Shared<Town> town = town_of(village());
    Scene scene(town, Scene::with_people(6));
    scene.watch(at(2, 2), 30);
    scene.walker("a", at(2, 2), at(35, 4, 1));
    scene.block("cart", box_outline(29, 1, 31, 2));
    scene.send(AddThing{"gate", "push_door", at(20, 2), 0, {0, 2}});
    scene.send(SetLock{"gate", true, {"a"}});
    scene.send(AddThing{"seat", "seat", at(3, 3)});
    scene.use("citizen-1", "seat", "sit", {.approaches = true});
    scene.send(Scene::order(OrderKind::talk, {"citizen-2", "citizen-3"}));
    scene.order_about(OrderKind::follow, "citizen-4", "a");
    scene.run(5);
    const Bytes save = pack_save(*town, {}, write_state(scene.world()), Packing::none);
    Random random(1, Purpose::choice);
    uint32_t refused = 0;
    for (int attempt = 0; attempt < 300; ++attempt) {
        Bytes altered(save.begin(), save.end() - sizeof(uint64_t));
        const auto bit = static_cast<uint8_t>(1U << random.below(8));
        const uint32_t source = count_of(town->content.source);
        altered[source + random.below(count_of(altered) - source)] ^= bit;
        uint64_t checksum = hash_bytes(altered);
        BinaryWriter(altered).field("checksum", checksum);
        Driver::Settings settings;
        settings.save = altered;
        std::optional<Scene> loaded;
        try {
            loaded.emplace(town, settings);
        } catch (const InputError&) {
            ++refused;
            continue;
        }
        EXPECT_NO_THROW(loaded->run(2));
    }
    EXPECT_GT(refused, 30U);
}

} // namespace
} // namespace thorp::testing
