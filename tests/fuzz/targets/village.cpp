#include "fuzz/targets/village.hpp"

#include "fuzz/targets/worlds.hpp"
#include "support/follower.hpp"
#include "support/random_commands.hpp"

namespace thorp::fuzz {
namespace {

constexpr uint32_t villagers = 12;
constexpr double village_hour_s = 25;

constexpr std::string_view village_planners = R"(
[[planner]]
key = 'housing'
seconds = 5
delay = 1
[[planner]]
key = 'parties'
seconds = 3
)";

constexpr std::string_view village_patch = R"(
day_seconds = 900
job = [{ key = 'labourer', remove = true }]
activity = [{ key = 'stroll', remove = true }]
trait = [{ key = 'sociable', remove = true }]
thing_kind = [{ key = 'bench', remove = true }]
[level]
walls = [[[20, 0], [25, 0], [25, 3], [20, 3]]]
)";

} // namespace

std::string village_text() {
    return testing::village_leader + ("day_seconds = 600\n" + testing::village()) +
           testing::village_cast() + testing::village_growth() + testing::village_dealings() +
           std::string(village_planners);
}

const Shared<Town>& village_town() {
    static const Shared<Town> town = testing::town_of(village_text());
    return town;
}

const Shared<Town>& patched_village_town() {
    static const Shared<Town> town = testing::town_of(village_text(), {village_patch});
    return town;
}

Bytes village_state(uint64_t seed) {
    Driver::Settings settings = small_settings();
    settings.people = villagers;
    settings.seed = seed;
    testing::Scene scene(village_town(), settings);
    scene.run(static_cast<double>(seed) * village_hour_s);
    scene.watch({}, 20);
    testing::RandomCommands commands(scene, seed);
    scene.run(8, 0.2, [&] {
        for (int round = 0; round < 10; ++round) {
            commands.send_some();
        }
    });
    scene.send(StopSkip{});
    scene.run(0.45);
    return write_state(scene.world());
}

const Bytes& village_save() {
    static const Bytes save = pack_save(*village_town(), {}, village_state(3), Packing::none);
    return save;
}

std::vector<Seal> village_seals(uint64_t seed) {
    testing::SealLog log;
    Driver::Settings settings = small_settings();
    settings.save = village_save();
    settings.listener = &log;
    testing::Scene scene(village_town(), settings);
    testing::RandomCommands commands(scene, seed);
    scene.run(1, 0.25, [&] {
        for (int round = 0; round < 10; ++round) {
            commands.send_some();
        }
    });
    std::vector<Seal> seals;
    seals.reserve(log.seals.size());
    for (const Bytes& seal : log.seals) {
        seals.push_back(parse_seal(seal));
    }
    return seals;
}

} // namespace thorp::fuzz
