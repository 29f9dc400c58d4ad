#include "counters.hpp"

#include "base/thread_local.hpp"

namespace bench {
namespace {

const thorp::ThreadLocal<uint64_t> thorp_counter;
constinit thread_local uint64_t native_counter = 0;

// Aligned alike, so that neither gains from where the linker puts it.
[[gnu::aligned(64)]] uint64_t add_to_thorp_counter() { return ++*thorp_counter; }
[[gnu::aligned(64)]] uint64_t add_to_native_counter() { return ++native_counter; }

/// The pointer is volatile, so the compiler cannot lift the search for the counter out of the loop.
[[gnu::noinline]] uint64_t count_through(uint64_t (*function)(), uint64_t times) {
    uint64_t (*volatile add)() = function;
    const uint64_t first = add();
    uint64_t last = first;
    for (uint64_t done = 1; done < times; ++done) {
        last = add();
    }
    return last - first + 1;
}

} // namespace

uint64_t count_with_thorp(uint64_t times) {
    thorp::ThreadLocalBlock block;
    const thorp::ThreadLocalBlock::Scope scope(block);
    return count_through(add_to_thorp_counter, times);
}

uint64_t count_natively(uint64_t times) { return count_through(add_to_native_counter, times); }

} // namespace bench
