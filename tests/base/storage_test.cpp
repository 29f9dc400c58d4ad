#include "base/prefetch.hpp"
#include "base/random.hpp"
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
