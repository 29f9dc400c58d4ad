#include "base/prefetch.hpp"
#include "base/random.hpp"
#include "base/recycler.hpp"
#include "base/small_list.hpp"
#include "support/block_counts.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <optional>

namespace thorp {
namespace {

using testing::BlockCounts;

TEST(SmallList, MatchesAVectorAsItSpillsAndShrinksAndLeaksNothing) {
    BlockCounts blocks;
    const AllocatorScope scope(blocks.allocator());
    {
        SmallList<uint32_t, 3> list;
        std::vector<uint32_t> expected;
        Random random(1, Purpose::choice);
        for (int step = 0; step < 5000; ++step) {
            const uint32_t item = random.below(8);
            if (random.below(2) == 0) {
                list.push_back(item);
                expected.push_back(item);
            } else {
                list.erase(item);
                std::erase(expected, item);
            }
            const SmallList<uint32_t, 3> copy = list;
            if (step % 7 == 0) {
                list = copy;
            }
            ASSERT_EQ(std::vector(copy.begin(), copy.end()), expected);
        }
    }
    EXPECT_GT(blocks.made, 0);
    EXPECT_EQ(blocks.held, 0);
}

TEST(Recycler, HandsBlocksOutAgainAndLetsThemOutliveIt) {
    BlockCounts blocks;
    const AllocatorScope outer(blocks.allocator());
    std::optional<Bytes> survivor;
    {
        const Recycler recycler;
        const AllocatorScope inner(recycler.allocator());
        const auto churn = [] { return Bytes(100, 1).size() + Bytes(500, 2).size(); };
        ASSERT_EQ(churn(), 600U);
        const int made = blocks.made;
        for (int round = 0; round < 100; ++round) {
            ASSERT_EQ(churn(), 600U);
        }
        EXPECT_EQ(blocks.made, made);
        survivor.emplace(100, 3);
    }
    EXPECT_EQ(survivor, Bytes(100, 3));
    survivor.reset();
    EXPECT_EQ(blocks.held, 0);
}

TEST(Recycler, NeedsNothingNewForASecondRushUnlessItIsIdle) {
    for (const bool is_idle : {false, true}) {
        BlockCounts blocks;
        const AllocatorScope outer(blocks.allocator());
        const Recycler recycler(is_idle);
        const AllocatorScope inner(recycler.allocator());
        const auto rush = [&] {
            const int before = blocks.made;
            std::vector<Bytes> all;
            for (size_t size = 1; size < 8000; size += 8) {
                all.emplace_back(size, static_cast<uint8_t>(size));
            }
            for (const Bytes& bytes : all) {
                EXPECT_EQ(bytes.back(), static_cast<uint8_t>(bytes.size()));
            }
            return blocks.made - before;
        };
        EXPECT_EQ(rush(), 1000);
        EXPECT_EQ(rush(), is_idle ? 1000 : 0);
    }
}

TEST(Hints, EachComesBeforeTheNextAndEveryVisitIsMadeInOrder) {
    for (const size_t count : {0U, 1U, 15U, 16U, 100U}) {
        std::vector<int> hints(count);
        std::vector<size_t> visited;
        visit_with_hints(
            count,
            [&](size_t index) {
                EXPECT_EQ(hints.at(index), count < 16 ? 0 : 2);
                visited.push_back(index);
            },
            [&](size_t index) { EXPECT_EQ(hints.at(index)++, 0); },
            [&](size_t index) { EXPECT_EQ(hints.at(index)++, 1); });
        std::vector<size_t> expected(count);
        std::iota(expected.begin(), expected.end(), 0);
        EXPECT_EQ(visited, expected);
    }
}

} // namespace
} // namespace thorp
