#include "base/memory.hpp"

#include "base/system.hpp"

#include <algorithm>
#include <new>

namespace thorp {
namespace {

/// Lies directly before every block.
struct BlockHeader {
    decltype(Allocator::release) release;
    void* user;
    size_t size;
    size_t alignment;
};

/// A table this large that is read at random spends much of its time on looking up small pages.
constexpr size_t large_block_bytes = size_t{4} << 20U;

// Trivial, so that the C++ runtime registers nothing to run when a game's thread ends.
constinit thread_local Allocator scope_allocator;

size_t header_space(size_t alignment) {
    return (sizeof(BlockHeader) + alignment - 1) / alignment * alignment;
}

} // namespace

AllocatorScope::AllocatorScope(const Allocator& allocator) noexcept
    : previous_(std::exchange(scope_allocator, allocator)) {}

AllocatorScope::~AllocatorScope() { scope_allocator = previous_; }

Allocator current_allocator() noexcept { return scope_allocator; }

void* allocate(size_t size, size_t alignment) {
    const Allocator allocator = scope_allocator;
    alignment = std::max(alignment, alignof(std::max_align_t));
    const size_t total = header_space(alignment) + size;
    void* start = allocator.allocate != nullptr
                      ? allocator.allocate(allocator.user, total, alignment)
                      : ::operator new(total, std::align_val_t(alignment));
    if (start == nullptr) {
        throw std::bad_alloc();
    }
    if (total >= large_block_bytes) {
        system::prefer_large_pages(start, total);
    }
    std::byte* block = static_cast<std::byte*>(start) + header_space(alignment);
    new (block - sizeof(BlockHeader))
        BlockHeader{allocator.release, allocator.user, total, alignment};
    return block;
}

void release(void* block) noexcept {
    if (block == nullptr) {
        return;
    }
    const BlockHeader header = *(static_cast<const BlockHeader*>(block) - 1);
    void* start = static_cast<std::byte*>(block) - header_space(header.alignment);
    if (header.release != nullptr) {
        header.release(header.user, start, header.size, header.alignment);
    } else {
        ::operator delete(start, std::align_val_t(header.alignment));
    }
}

} // namespace thorp
