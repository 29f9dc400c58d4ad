#pragma once

#include "base/memory.hpp"

#include <new>

namespace thorp::testing {

/// An allocator that counts, for one thread.
struct BlockCounts {
    int made = 0;
    int held = 0;
    int64_t held_bytes = 0;

    Allocator allocator() {
        return {[](void* user, uint64_t size, uint64_t alignment) {
                    ++static_cast<BlockCounts*>(user)->made;
                    ++static_cast<BlockCounts*>(user)->held;
                    static_cast<BlockCounts*>(user)->held_bytes += static_cast<int64_t>(size);
                    return ::operator new(size, std::align_val_t(alignment));
                },
                [](void* user, void* block, uint64_t size, uint64_t alignment) {
                    static_cast<BlockCounts*>(user)->held_bytes -= static_cast<int64_t>(size);
                    --static_cast<BlockCounts*>(user)->held;
                    ::operator delete(block, std::align_val_t(alignment));
                },
                this};
    }
};

} // namespace thorp::testing
