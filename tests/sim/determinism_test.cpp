// What could not be added later. These must keep passing as the simulation grows.
#include "base/random.hpp"
#include "support/follower.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

void send_random_command(Scene& scene, Random& random) {
    const uint32_t zone = random.below(4) == 0 ? 1 : 0;
    const Position position{
        {random.between(0, zone == 0 ? 60 : 40), random.between(0, zone == 0 ? 30 : 12)}, 0, zone};
    const String guest = concat("guest-", random.below(6));
    const String cart = concat("cart-", random.below(3));
    const String citizen = concat("citizen-", 1 + random.below(40));
    const String other = concat("citizen-", 1 + random.below(40));
    switch (random.below(19)) {
    case 14:
        scene.send(Scene::order(OrderKind::talk, {guest, citizen, other, "player"}));
        break;
    case 15:
        scene.join(guest, citizen);
        break;
    case 16:
        scene.send(
            Scene::order(OrderKind::go, {guest, citizen, other}, position, random.below(8) == 0));
        break;
    case 17:
        scene.send(SetManners{{{}, citizen}, random.below(2) == 0, random.below(2) == 0});
        break;
    case 12:
    case 13:
        scene.send(AddPerson{"player", position, 0, 0, true, true});
        scene.send(Pose{{{}, "player"}, position, 1, random.below(2) == 0});
        break;
    case 0:
    case 1:
        scene.watch(position, random.below(4) == 0 ? 0 : random.between(1, 25), guest);
        break;
    case 2:
    case 3:
        scene.send(AddPerson{guest, position, 0, 0, random.below(2) == 0});
        break;
    case 4:
        scene.send(
            Block{cart, zone,
                  box_outline(position.at.x, position.at.y, position.at.x + 3, position.at.y + 2)});
        break;
    case 5:
        scene.send(Unblock{cart});
        break;
    case 6:
        scene.send(SetRate{5U << random.below(4)});
        break;
    case 7:
        scene.send(Skip{random.below(1500)});
        break;
    case 8:
        scene.go(citizen, position);
        break;
    default:
        scene.go(guest, position, random.below(3) == 0);
    }
}

class Following : public ::testing::TestWithParam<uint64_t> {};

TEST_P(Following, AWorldFromASnapshotThatDropsItsCachesEveryTickMatchesEveryHash) {
    const Shared<Town> town = town_of("day_seconds = 600\nstart = '17:00'\n" + village() +
                                      "[budget]\nsearch_steps = 100\nplanner_period = "
                                      "5\nplanner_delay = 1\n[detail]\ntracked_ring = 5");
    SealLog log;
    Driver::Settings settings = Scene::with_people(40, 2);
    settings.seed = GetParam();
    settings.listener = &log;
    Scene host(town, settings);
    Random random(GetParam(), Purpose::choice);
    std::optional<Follower> follower;
    uint32_t ticks_with_bodies = 0;
    for (int tick = 0; tick < 1500; ++tick) {
        if (tick % 300 == 50) {
            follower.emplace(town, save_state(host.world()));
        }
        log.seals.clear();
        while (random.below(6) == 0) {
            send_random_command(host, random);
        }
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
    scene.run(5);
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
    scene.run(5);
    const Bytes save = save_state(scene.world());
    Random random(1, Purpose::choice);
    uint32_t refused = 0;
    for (int attempt = 0; attempt < 300; ++attempt) {
        Bytes altered(save.begin(), save.end() - sizeof(uint64_t));
        const auto bit = static_cast<uint8_t>(1U << random.below(8));
        altered[random.below(count_of(altered))] ^= bit;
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
