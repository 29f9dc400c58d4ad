#include "base/maths.hpp"
#include "base/random.hpp"
#include "base/system.hpp"
#include "sim/crowd/kernels.hpp"
#include "sim/crowd/neighbour_grid.hpp"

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

/// All that this processor can run.
std::vector<const CrowdKernels*> runnable_kernels() {
    std::vector<const CrowdKernels*> all{&baseline_kernels, &best_kernels()};
#ifdef THORP_HAS_AVX_KERNELS
    if (system::has_avx2()) {
        all.push_back(&avx2_kernels);
    }
#endif
    return all;
}

TEST(Kernels, FindTheSameAnglesAsThePlainFunction) {
    const std::vector<Vec2> directions = compass_points();
    for (const CrowdKernels* kernels : runnable_kernels()) {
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
    const std::vector<Vec2> after = turned_by(baseline_kernels);
    for (const CrowdKernels* kernels : runnable_kernels()) {
        EXPECT_EQ(after, turned_by(*kernels));
    }
    for (size_t index = 0; index < before.size(); ++index) {
        EXPECT_LT(distance(after[index], (is_exempt[index] != 0 ? before : wanted)[index]), 0.001F);
    }
}

TEST(Kernels, FindEachClosePairOnceWhateverTheSizes) {
    constexpr float gap_m = 0.15F;
    Random random(1, Purpose::layout);
    Bodies bodies;
    for (uint32_t body = 0; body < max_rows_per_call; ++body) {
        bodies.add();
        bodies.at[body] = {random.between(-20, 20), random.between(-20, 20)};
        bodies.radius[body] = body % 50 == 0 ? random.between(0.5F, 1.2F) : 0.2F;
        bodies.z[body] = body % 7 == 0 ? 3 : 0;
    }
    std::vector<std::pair<uint32_t, uint32_t>> close;
    for (uint32_t first = 0; first < bodies.count(); ++first) {
        for (uint32_t second = first + 1; second < bodies.count(); ++second) {
            if (bodies.z[first] == bodies.z[second] &&
                distance(bodies.at[first], bodies.at[second]) <
                    bodies.radius[first] + bodies.radius[second] + gap_m) {
                close.emplace_back(first, second);
            }
        }
    }
    ASSERT_GT(close.size(), 50U);
    NeighbourGrid grid;
    SerialJobs jobs;
    grid.build(bodies, jobs);
    for (const CrowdKernels* kernels : runnable_kernels()) {
        std::vector<RowPair> pairs(size_t{max_rows_per_call} * max_pairs_per_row);
        pairs.resize(kernels->find_pairs(
            grid.sorted(), grid.pair_search({0, bodies.count()}, gap_m), pairs.data()));
        std::vector<std::pair<uint32_t, uint32_t>> found;
        found.reserve(pairs.size());
        for (const RowPair rows : pairs) {
            found.emplace_back(
                std::minmax({grid.body_in_row(rows.first), grid.body_in_row(rows.second)}));
        }
        std::sort(found.begin(), found.end());
        EXPECT_EQ(found, close);
    }
}

} // namespace
} // namespace thorp
