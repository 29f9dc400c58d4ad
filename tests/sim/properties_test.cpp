// Random commands against the invariants. tools/soak runs many more seeds.
#include "support/auditor.hpp"
#include "support/random_commands.hpp"
#include "support/setting.hpp"

#include <gtest/gtest.h>

#include <set>

namespace thorp::testing {
namespace {

using Faults = std::vector<std::string>;

Scene busy_village(uint64_t seed, uint32_t people, uint32_t workers = 0,
                   SealListener* listener = nullptr) {
    Driver::Settings settings = Scene::with_people(people, workers);
    settings.seed = seed;
    settings.listener = listener;
    return Scene(town_of(village_leader + ("day_seconds = 600\n" + village()) + village_cast() +
                         village_growth() + village_dealings()),
                 settings);
}

/// Some orders never end by themselves.
void remove_everyone(Scene& scene) {
    scene.run(1);
    for (uint32_t slot = 0; slot < scene.people().slot_count(); ++slot) {
        scene.send(SetCondition{{scene.people().id_of(slot), {}}, Condition::removed});
    }
    scene.run(1);
}

TEST(Goods, NoneAreLostInAPlaceThatGoesWhileADeedIsUnderWay) {
    Scene scene(level(box(0, 0, 30, 30)) +
                    "[[good]]\nkey = 'bread'\n[[activity]]\nkey = 'socialise'\nappeal = 20\n"
                    "[[place_kind]]\nkey = 'green'\none_per = 0\n"
                    "[[deed]]\nkey = 'offer'\non = 'self'\nplace = { is = 'green' }\ngrave = "
                    "true\nper_day = 500\neffects = "
                    "[{ good = 'bread', from = 'outside', to = 'place' }]" +
                    only_adults,
                20);
    Auditor auditor(scene);
    scene.send(AskBeforeDeeds{20000, true});
    scene.send(AddPlace{"yard", "green", at(15, 15)});
    scene.run(900);
    ASSERT_FALSE(scene.world().life().attempts().under_way.empty());
    scene.send(RemovePlace{"yard"});
    scene.run(60);
    EXPECT_EQ(auditor.audit(), Faults());
}

class Properties : public ::testing::TestWithParam<int64_t> {
protected:
    /// Sends commands and audits after each `interval`, and at the end checks every order.
    static void play(double seconds, double interval) {
        Scene scene = busy_village(GetParam(), 40);
        RandomCommands commands(scene, GetParam());
        Auditor auditor(scene);
        for (int64_t step = std::llround(seconds / interval); step > 0; --step) {
            commands.send_some();
            scene.run(interval);
            ASSERT_EQ(auditor.audit(), Faults());
        }
        remove_everyone(scene);
        ASSERT_EQ(auditor.audit(), Faults());
        for (const auto& [ticket, who] : commands.orders()) {
            EXPECT_EQ(auditor.endings(ticket, who), 1) << ticket << " " << who;
        }
        EXPECT_GT(commands.orders().size(), 20U);
        EXPECT_GT(auditor.events_seen(THORP_EVENT_SHOWN), 0);
    }
};

TEST_P(Properties, TheInvariantsHoldAtEveryTickOfAStormOfCommands) { play(120, 0.05); }

TEST_P(Properties, TheInvariantsHoldOverDaysOfOccasionalCommands) { play(3000, 5); }

TEST_P(Properties, TheHashIsTheSameAtAnyWorkerCount) {
    constexpr uint32_t enough_to_share_out = 600;
    std::vector<std::vector<uint64_t>> histories;
    for (const uint32_t workers : {0U, 1U, 5U}) {
        Scene scene = busy_village(GetParam(), enough_to_share_out, workers);
        RandomCommands commands(scene, GetParam());
        std::vector<uint64_t>& hashes = histories.emplace_back();
        scene.run(60);
        scene.watch();
        for (int stretch = 0; stretch < 3; ++stretch) {
            scene.run(4, 0.05, [&] { commands.send_some(); });
            hashes.push_back(scene.hash());
        }
    }
    EXPECT_EQ(histories, std::vector(3, histories[0]));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Properties,
                         ::testing::Range<int64_t>(1, 1 + setting("THORP_SEEDS", 6)));

/// Those of planners and of the runtime have no ticket, and do not count.
struct KindsSent final : SealListener {
    void on_seal(std::span<const uint8_t> seal) override {
        for (const Bytes& command : parse_seal(seal).commands) {
            if (const CommandHeading heading = heading_of_command(command); heading.ticket != 0) {
                kinds.insert(heading.kind);
            }
        }
    }

    std::set<uint32_t> kinds;
};

/// The world is asked, so that a new kind of command needs no list to be kept.
std::set<uint32_t> kinds_known_to(const World& world) {
    constexpr uint32_t most_kinds = 256;
    std::set<uint32_t> kinds{Reload::kind}; // The replica runs that one.
    for (uint32_t kind = 0; kind < most_kinds; ++kind) {
        Bytes bare;
        BinaryWriter writer(bare);
        CommandHeading heading{0, kind};
        try {
            describe(writer, heading);
            world.check_form(bare);
            kinds.insert(kind);
        } catch (const InputError& error) {
            if (!std::string_view(error.what()).starts_with("there is no command of kind")) {
                kinds.insert(kind);
            }
        }
    }
    return kinds;
}

TEST(RandomCommands, TheyAreOfEveryKindThatThereIs) {
    KindsSent sent;
    Scene scene = busy_village(1, 40, 0, &sent);
    RandomCommands commands(scene, 1);
    for (int step = 0; step < 100; ++step) {
        for (int round = 0; round < 150; ++round) {
            commands.send_some();
        }
        scene.run(0.2);
    }
    EXPECT_EQ(sent.kinds, kinds_known_to(scene.world()));
}

TEST(Auditing, ItNoticesAStateThatHasBeenTamperedWith) {
    const auto faults_after = [](const auto& tamper) {
        Scene scene = busy_village(1, 40);
        Auditor auditor(scene);
        scene.watch();
        scene.send(AddThing{"bench", "bench", at(3, 3)});
        scene.add("sitter", at(3, 2));
        scene.use("sitter", "bench", "sit");
        scene.run(5);
        EXPECT_EQ(auditor.audit(), Faults());
        EXPECT_EQ(auditor.leases_seen(), 1);
        tamper(const_cast<Person&>(scene.person("sitter")), const_cast<Bodies&>(scene.bodies()));
        return ::testing::PrintToString(auditor.audit());
    };
    const auto expect_fault = [&](const char* fault, const auto& tamper) {
        EXPECT_NE(faults_after(tamper).find(fault), std::string::npos) << fault;
    };
    expect_fault("accounts", [](Person& person, Bodies&) { ++person.character.money; });
    expect_fault("gone unannounced", [](Person& person, Bodies&) { person.alive = false; });
    expect_fault("holds the lease", [](Person& person, Bodies&) { person.duties.edit().use = {}; });
    expect_fault("keeps room", [](Person& person, Bodies&) { person.home = 0; });
    expect_fault("off the floor", [](Person&, Bodies& bodies) { bodies.at[0] = {30, 15}; });
    expect_fault("two bodies",
                 [](Person&, Bodies& bodies) { bodies.person[0] = bodies.person[1]; });
}

} // namespace
} // namespace thorp::testing
