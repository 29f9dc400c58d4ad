#include "base/float4.hpp"
#include "base/list_table.hpp"
#include "base/prefetch.hpp"
#include "base/random.hpp"
#include "base/short_text.hpp"
#include "base/small_list.hpp"
#include "base/sorted.hpp"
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

TEST(PagedTable, KeepsItsRowsWhereAndAsTheyWereHoweverItGrows) {
    constexpr uint32_t width = 3;
    PagedTable<uint32_t> table(width);
    std::vector<const uint32_t*> rows;
    Random random(1, Purpose::choice);
    while (table.size() < 20000) {
        table.reserve(table.size() + random.below(3) * 300);
        table.grow_to(table.size() + random.below(400));
        for (auto row = static_cast<uint32_t>(rows.size()); row < table.size(); ++row) {
            ASSERT_EQ(std::count(table.row_at(row), table.row_at(row) + width, 0U), width);
            std::fill_n(table.row_at(row), width, row);
            rows.push_back(table.row_at(row));
        }
    }
    for (uint32_t row = 0; row < table.size(); ++row) {
        ASSERT_EQ(table.row_at(row), rows[row]);
        ASSERT_EQ(std::count(rows[row], rows[row] + width, row), width);
    }
}

TEST(ListTable, MatchesAVectorForEachRow) {
    constexpr uint32_t rows = 40;
    ListTable<uint32_t, 2> table;
    table.grow_to(rows);
    std::vector<std::vector<uint32_t>> expected(rows);
    Random random(1, Purpose::choice);
    for (uint32_t item = 0; item < 3000; ++item) {
        const uint32_t row = random.below(rows);
        if (random.below(5) > 0) {
            table[row].push_back(item);
            expected[row].push_back(item);
        } else {
            const auto is_unwanted = [&](uint32_t old) { return old % 3 == item % 3; };
            table[row].erase_if(is_unwanted);
            std::erase_if(expected[row], is_unwanted);
        }
        for (uint32_t other = 0; other < rows; ++other) {
            ASSERT_TRUE(std::ranges::equal(std::as_const(table)[other], expected[other]));
        }
    }
}

TEST(ShortText, KeepsTextOfEveryLengthThroughCopiesAndLeaksNothing) {
    testing::BlockCounts blocks;
    const AllocatorScope scope(blocks.allocator());
    ShortText last;
    for (std::string text; text.size() <= UINT8_MAX; text += "thorp"[text.size() % 5]) {
        ShortText made(text);
        last = made;
        const ShortText moved(std::move(made));
        ASSERT_EQ(moved.view(), text);
        ASSERT_EQ(last.view(), text);
        ASSERT_EQ(blocks.held, text.size() > 15 ? 2 : 0);
    }
}

TEST(Sorting, RowsByTheirDigitsGivesWhatComparingThemDoes) {
    Random random(1, Purpose::choice);
    Vector<uint32_t> scratch;
    for (const uint32_t row_count : {1U, 256U, 257U, 70000U, UINT32_MAX}) {
        Vector<uint32_t> rows(500);
        std::ranges::generate(rows, [&] { return random.below(row_count); });
        Vector<uint32_t> expected = rows;
        sort_and_thin(expected);
        sort_and_thin_rows(rows, row_count, scratch);
        EXPECT_EQ(rows, expected);
    }
}

TEST(Float4, GivesEachLaneTheBitsThatItWouldGetAlone) {
    using Lanes = std::array<float, Float4::lanes>;
    Random random(1, Purpose::choice);
    for (int trial = 0; trial < 200; ++trial) {
        Lanes a{};
        Lanes b{};
        std::ranges::generate(a, [&] { return random.between(-9, 9); });
        std::ranges::generate(b, [&] { return random.between(-9, 9); });
        const Float4 x = Float4::load(a.data());
        const Float4 y = Float4::load(b.data());
        Lanes sums{};
        Lanes ranks{};
        (lesser(x, y) * x + greater(x, y) - y).store(sums.data());
        x.if_below(y, 10).numbered(4, 7).store(ranks.data());
        for (uint32_t lane = 0; lane < Float4::lanes; ++lane) {
            const auto [low, high] = std::minmax(a[lane], b[lane]);
            ASSERT_EQ(sums[lane], low * a[lane] + high - b[lane]);
            ASSERT_EQ(std::bit_cast<uint32_t>(ranks[lane]),
                      (std::bit_cast<uint32_t>(a[lane] < b[lane] ? a[lane] : 10) & ~7U) + 4 + lane);
        }
        ASSERT_EQ(x.greatest(), std::ranges::max(a));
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
