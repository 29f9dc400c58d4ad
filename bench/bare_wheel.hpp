// The least that waking someone can cost: a timing wheel that updates each cache line of their
// 256-byte record and one word of another's, at random, and decides nothing.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace bench {

class BareWheel {
public:
    explicit BareWheel(uint32_t people) {
        records_.reserve(people);
        prefer_large_pages(records_.data(), people * sizeof(Record));
        records_.resize(people);
        for (uint32_t person = 0; person < people; ++person) {
            schedule(person);
        }
    }

    /// Runs whole ticks until at least `wanted` have woken, and gives how many did.
    uint64_t wake(uint64_t wanted) {
        uint64_t woken = 0;
        for (; woken < wanted; ++tick_) {
            std::vector<uint32_t>& due = slots_[tick_ % slot_count];
            for (const uint32_t person : due) {
                touch(person);
                schedule(person);
            }
            woken += due.size();
            due.clear();
        }
        return woken;
    }

private:
    static constexpr uint32_t slot_count = 4096;
    static constexpr size_t words_per_line = 8;
    struct alignas(64) Record {
        std::array<uint64_t, 4 * words_per_line> words{};
    };

    /// As thorp does for its own tables.
    static void prefer_large_pages([[maybe_unused]] void* block, [[maybe_unused]] size_t size) {
#if defined(MADV_HUGEPAGE)
        constexpr size_t large_page_bytes = size_t{2} << 20U;
        if (std::align(large_page_bytes, large_page_bytes, block, size) != nullptr) {
            madvise(block, size - size % large_page_bytes, MADV_HUGEPAGE);
        }
#endif
    }

    uint32_t draw_below(uint64_t limit) {
        random_ = random_ * 6364136223846793005U + 1442695040888963407U; // Knuth's MMIX.
        return static_cast<uint32_t>((random_ >> 32U) * limit >> 32U);
    }

    void touch(uint32_t person) {
        const uint64_t seen = ++records_[draw_below(records_.size())].words[0];
        Record& own = records_[person];
        for (size_t word = 0; word < own.words.size(); word += words_per_line) {
            own.words[word] += seen;
        }
    }

    /// Never into the slot that is being emptied.
    void schedule(uint32_t person) {
        slots_[(tick_ + 1 + draw_below(slot_count - 1)) % slot_count].push_back(person);
    }

    std::vector<Record> records_;
    std::vector<std::vector<uint32_t>> slots_{slot_count};
    uint64_t tick_ = 0;
    uint64_t random_ = 1;
};

} // namespace bench
