#include "support/scene.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

/// A governor over 400 people who stand in a square, at a load that follows from what it does.
class Governed final : private EventSink {
public:
    using Stage = Governor::Stage;
    static constexpr double budget = 0.1;

    Governed() {
        session_.submit(command_bytes(Observe{"camera", at(50, 50), 80}));
        for (int row = 0; row < 20; ++row) {
            for (int column = 0; column < 20; ++column) {
                session_.submit(command_bytes(AddPerson{
                    concat(row, "-", column),
                    at(2.5F + 5 * static_cast<float>(row), 2.5F + 5 * static_cast<float>(column)),
                    1, 0, true}));
            }
        }
        replica_.populate(0, 1);
        session_.seal(0);
    }

    /// `demand` is the load with all the detail, as a share of the budget. Gives how often it
    /// changed its mind.
    int run(double seconds, double demand, double allowed = budget) {
        int changes = 0;
        for (Time left = std::llround(seconds * 1000); left > 0; left -= Governor::window) {
            governor.review(load_at(demand) * noise_.between(0.93F, 1.07F), allowed, session_);
            changes += session_.has_commands() ? 1 : 0;
            session_.seal(world().clock().now());
        }
        return changes;
    }

    [[nodiscard]] double load_at(double demand) const {
        return demand * budget * world().crowd().bodies().count() / 400 *
               (world().clock().tick_length() > 50 ? tick_saving : 1) *
               (world().detail().limit().attentive_m < far_away ? 0.85 : 1);
    }
    [[nodiscard]] const World& world() const { return replica_.world(); }

    Governor governor;
    double tick_saving = 0.6;

private:
    void emit(Time /*time*/, const Event& /*event*/) override {}

    Shared<Town> town_ = town_of(level(box(0, 0, 100, 100)));
    ThreadContext context_{"governed", ContextKind::simulation};
    ThreadContext::Scope scope_{context_};
    SerialJobs jobs_;
    Replica replica_{town_, {jobs_, *this}};
    Session session_{replica_};
    Random noise_{1, Purpose::choice};
};

TEST(Governor, GivesUpTheLeastNoticedFirstAndHoldsStill) {
    for (const auto& [demand, stage] : {std::pair{0.9, Governed::Stage::full},
                                        {1.02, Governed::Stage::far_bodies_slower},
                                        {1.4, Governed::Stage::fewer_ticks},
                                        {6.0, Governed::Stage::fewer_bodies}}) {
        Governed town;
        town.run(2, demand);
        EXPECT_LE(town.load_at(demand), Governed::budget * 1.03) << demand;
        town.run(20, demand);
        EXPECT_EQ(town.governor.stage(), stage) << demand;
        EXPECT_EQ(town.run(120, demand), 0) << demand;
        EXPECT_GT(town.load_at(demand), Governed::budget / 2) << demand;
    }
}

TEST(Governor, KeepsTheNearestBodiesAndRestoresAllWhenThereIsRoom) {
    Governed town;
    town.run(3, 8);
    const Bodies& bodies = town.world().crowd().bodies();
    ASSERT_GT(bodies.count(), 40U);
    for (const Vec2 body : bodies.at) {
        EXPECT_LT(distance(body, {50, 50}), 32);
    }
    town.run(15, 0.5);
    EXPECT_EQ(town.governor.stage(), Governed::Stage::full);
    EXPECT_EQ(bodies.count(), 400U);
    EXPECT_EQ(town.world().clock().tick_length(), 50);
}

TEST(Governor, TriesLessAndLessOftenToRestoreWhatDoesNotFit) {
    Governed town;
    town.tick_saving = 0.3; // Far more than it expects.
    const int at_first = town.run(120, 1.6);
    EXPECT_LE(town.run(120, 1.6), 4);
    EXPECT_GT(at_first, 4);
}

TEST(Governor, ItsLimitsEndWithTheBudgetAndWithALoad) {
    Governed town;
    town.run(2, 8);
    const Bytes save = save_state(town.world());
    town.run(0.25, 8, 0);
    EXPECT_EQ(town.world().crowd().bodies().count(), 400U);

    Driver::Settings settings;
    settings.save = save;
    Scene loaded(town.world().shared_town(), settings);
    EXPECT_LT(loaded.bodies().count(), 200U);
    loaded.run(0);
    EXPECT_EQ(loaded.bodies().count(), 400U);
}

TEST(Governor, ABodyThatNobodyAttendsToStillArrives) {
    Scene scene(village());
    scene.watch();
    scene.send(LimitDetail{0});
    scene.send(LimitRate{10});
    scene.walker("a", at(5, 2), at(55, 28));
    scene.run(70, 1, [&] { ASSERT_TRUE(scene.is_everyone_on_the_floor()); });
    EXPECT_EQ(scene.endings(), std::vector<std::string>{"a done"});
}

} // namespace
} // namespace thorp::testing
