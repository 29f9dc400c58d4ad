#include "base/maths.hpp"
#include "sim/crowd/kernels.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace thorp {
namespace {

/// All the way round, in a number that leaves a remainder for any width of vector.
std::vector<Vec2> compass_points() {
    constexpr int steps = 203;
    std::vector<Vec2> directions{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {0, 0}};
    for (int step = 0; step < steps; ++step) {
        directions.push_back(direction_at(full_turn * static_cast<float>(step) / steps));
    }
    return directions;
}

TEST(Kernels, FindTheSameAnglesAsThePlainFunction) {
    const std::vector<Vec2> directions = compass_points();
    for (const CrowdKernels* kernels : {&baseline_kernels, &best_kernels()}) {
        std::vector<float> angles(directions.size());
        kernels->find_angles(&directions[0].x, angles.data(), static_cast<uint32_t>(angles.size()));
        for (size_t index = 0; index < angles.size(); ++index) {
            EXPECT_EQ(angles[index], angle_of(directions[index])) << index;
        }
    }
}

TEST(Kernels, TurnAllButTheExemptUntilTheyFaceAsTheyWant) {
    const std::vector<Vec2> before = compass_points();
    const std::vector<Vec2> wanted(before.size(), Vec2{1, 0});
    std::vector<uint8_t> is_exempt(before.size());
    for (size_t index = 0; index < before.size(); ++index) {
        is_exempt[index] = index % 5 == 0 ? 1 : 0;
    }
    const auto turned_by = [&](const CrowdKernels& kernels) {
        std::vector<Vec2> facing = before;
        for (int tick = 0; tick < 40; ++tick) {
            kernels.turn({&facing[0].x, &wanted[0].x, is_exempt.data(),
                          static_cast<uint32_t>(facing.size()), 0.3F});
        }
        return facing;
    };
    const std::vector<Vec2> after = turned_by(best_kernels());
    EXPECT_EQ(after, turned_by(baseline_kernels));
    for (size_t index = 0; index < before.size(); ++index) {
        EXPECT_LT(distance(after[index], (is_exempt[index] != 0 ? before : wanted)[index]), 0.001F);
    }
}

} // namespace
} // namespace thorp
