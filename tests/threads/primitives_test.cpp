#include "base/ring.hpp"
#include "base/triple_buffer.hpp"
#include "base/worker_pool.hpp"
#include "support/public_world.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

struct alignas(256) Wide {
    int value = 0;
};

/// Writes its life into a shared diary, and may refuse to be copied.
struct Noisy {
    Noisy(std::string& shared_diary, char own_letter, bool will_throw = false)
        : diary(&shared_diary), letter(own_letter), throws(will_throw) {}
    Noisy(Noisy&& other) noexcept
        : diary(std::exchange(other.diary, nullptr)), letter(other.letter), throws(other.throws) {}
    Noisy(const Noisy& other) : diary(other.diary), letter(other.letter) {
        if (other.throws) {
            throw std::runtime_error("refused");
        }
        *diary += letter;
    }
    Noisy& operator=(const Noisy&) = delete;
    ~Noisy() {
        if (diary != nullptr) {
            *diary += static_cast<char>(letter - 'A' + 'a');
        }
    }
    std::string* diary;
    char letter;
    bool throws = false;
};

TEST(ThreadLocal, EachThreadHasItsOwnOfAnyTypeInOneAlignedBlock) {
    const ThreadLocal<char> small('x');
    const ThreadLocal<Wide> wide(Wide{7});
    const ThreadLocal<std::mutex> immovable;
    CountingAllocator counter;
    const auto use = [&] {
        const AllocatorScope allocator(
            {counter.hooks().allocate, counter.hooks().release, &counter});
        ThreadLocalBlock block;
        const ThreadLocalBlock::Scope scope(block);
        EXPECT_EQ(reinterpret_cast<uintptr_t>(&*wide) % alignof(Wide), 0U);
        const std::scoped_lock lock(*immovable);
        EXPECT_EQ(std::exchange(*small, 'y'), 'x');
        EXPECT_EQ(wide->value++, 7);
    };
    std::thread other(use);
    use();
    other.join();
    EXPECT_EQ(counter.allocations, 2);
    EXPECT_EQ(counter.outstanding, 0);
}

TEST(ThreadLocal, ObjectsDieInReverseEvenWhenAConstructorThrows) {
    std::string diary;
    const ThreadLocal<Noisy> first({diary, 'A'});
    const ThreadLocal<Noisy> second({diary, 'B'});
    {
        const ThreadLocalBlock block;
    }
    EXPECT_EQ(std::exchange(diary, ""), "ABba");
    const ThreadLocal<Noisy> third({diary, 'C', true});
    EXPECT_THROW(ThreadLocalBlock(), std::runtime_error);
    EXPECT_EQ(diary, "ABba");
}

TEST(Ring, CarriesRecordsOfEveryLengthInOrder) {
    constexpr uint32_t count = 20000;
    Ring ring(512);
    const auto record = [](uint32_t number) {
        return Bytes(1 + number % 200, static_cast<uint8_t>(number));
    };
    std::thread writer([&] {
        for (uint32_t number = 0; number < count; ++number) {
            while (!ring.push(record(number))) {
                std::this_thread::yield();
            }
        }
    });
    uint32_t wrong = 0;
    for (uint32_t number = 0; number < count; ++number) {
        while (ring.front().empty()) {
            std::this_thread::yield();
        }
        wrong += Bytes(ring.front().begin(), ring.front().end()) != record(number) ? 1 : 0;
        ring.pop();
    }
    writer.join();
    EXPECT_EQ(wrong, 0U);
    EXPECT_EQ(ring.bytes_in_use(), 0U);
}

TEST(TripleBuffer, TheReaderSeesWholeValuesAndNeverAnOlderOne) {
    constexpr int last = 50000;
    TripleBuffer<std::array<int, 16>> buffer;
    std::thread writer([&] {
        for (int value = 1; value <= last; ++value) {
            buffer.draft().fill(value);
            buffer.publish();
        }
    });
    bool sound = true;
    for (int seen = 0; seen < last;) {
        const std::array<int, 16>& values = buffer.newest();
        sound = sound && values.front() == values.back() && values.front() >= seen;
        seen = values.front();
    }
    writer.join();
    EXPECT_TRUE(sound);
}

TEST(WorkerPool, RunsEachJobOnceInAContextAndPassesOnAnException) {
    ThreadContext context("caller", ContextKind::simulation);
    const ThreadContext::Scope scope(context);
    WorkerPool pool(3, {});
    std::vector<int> runs(50);
    for (int round = 0; round < 300; ++round) {
        pool.run(50,
                 [&](uint32_t job) { runs[job] += ThreadContext::current() != nullptr ? 1 : 0; });
    }
    EXPECT_EQ(runs, std::vector(50, 300));
    EXPECT_THROW(pool.run(50, [](uint32_t /*job*/) { throw std::bad_alloc(); }), std::bad_alloc);
}

} // namespace
} // namespace thorp::testing
