#pragma once

#include "thorp/thorp.hpp"

#include <atomic>
#include <new>

namespace bench {

/// An allocator that counts.
struct Meter {
    std::atomic<int64_t> bytes = 0;
    std::atomic<int64_t> most_bytes = 0;
    std::atomic<int64_t> allocations = 0;

    thorp_allocator allocator() {
        const auto allocate = [](void* user, uint64_t size, uint64_t alignment) {
            Meter& meter = *static_cast<Meter*>(user);
            ++meter.allocations;
            const int64_t now = meter.bytes += static_cast<int64_t>(size);
            for (int64_t most = meter.most_bytes;
                 now > most && !meter.most_bytes.compare_exchange_weak(most, now);) {
            }
            return ::operator new(size, std::align_val_t(alignment), std::nothrow);
        };
        const auto release = [](void* user, void* block, uint64_t size, uint64_t alignment) {
            static_cast<Meter*>(user)->bytes -= static_cast<int64_t>(size);
            ::operator delete(block, std::align_val_t(alignment));
        };
        return {allocate, release, this};
    }
};

} // namespace bench
