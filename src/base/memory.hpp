// The one seam for allocation. Containers ask the allocator of the scope that they grow in, and
// each block remembers where it came from, so it can be freed from any scope and any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace thorp {

/// A game's allocator. With null functions, memory comes from the C++ runtime.
struct Allocator {
    void* (*allocate)(void* user, uint64_t size, uint64_t alignment) = nullptr;
    void (*release)(void* user, void* block, uint64_t size, uint64_t alignment) = nullptr;
    void* user = nullptr;
};

/// Sends this thread's allocations to `allocator` until the scope ends.
class AllocatorScope {
public:
    explicit AllocatorScope(const Allocator& allocator) noexcept;
    ~AllocatorScope();
    AllocatorScope(const AllocatorScope&) = delete;
    AllocatorScope& operator=(const AllocatorScope&) = delete;

private:
    Allocator previous_;
};

[[nodiscard]] Allocator current_allocator() noexcept;

/// Throws std::bad_alloc when the allocator has nothing to give.
[[nodiscard]] void* allocate(size_t size, size_t alignment);
void release(void* block) noexcept;

template <class T> struct SeamAllocator {
    using value_type = T;
    SeamAllocator() = default;
    template <class Other> SeamAllocator(const SeamAllocator<Other>& /*other*/) noexcept {}
    [[nodiscard]] T* allocate(size_t count) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
        return static_cast<T*>(thorp::allocate(count * sizeof(T), alignof(T)));
    }
    void deallocate(T* block, size_t /*count*/) noexcept { release(static_cast<void*>(block)); }
    friend bool operator==(const SeamAllocator& /*a*/, const SeamAllocator& /*b*/) { return true; }
};

template <class T> using Vector = std::vector<T, SeamAllocator<T>>;
using String = std::basic_string<char, std::char_traits<char>, SeamAllocator<char>>;
using Bytes = Vector<uint8_t>;

struct SeamDeleter {
    template <class T> void operator()(T* object) const noexcept {
        object->~T();
        release(object);
    }
};

template <class T> using Owned = std::unique_ptr<T, SeamDeleter>;

template <class T, class... Arguments> Owned<T> make_owned(Arguments&&... arguments) {
    std::unique_ptr<void, void (*)(void*)> block(allocate(sizeof(T), alignof(T)), release);
    Owned<T> object(new (block.get()) T(std::forward<Arguments>(arguments)...));
    static_cast<void>(block.release()); // NOLINT(bugprone-unused-return-value): `object` has it.
    return object;
}

/// An immutable value with several owners. It behaves as a copy, at the price of a pointer.
template <class T> using Shared = std::shared_ptr<const T>;

template <class T> Shared<T> share(T value) {
    return std::allocate_shared<T>(SeamAllocator<T>(), std::move(value));
}

/// For a table that is much of a town's memory: makes room for one more row, without doubling.
template <class T> void grow_gently(Vector<T>& table) {
    constexpr size_t rows_per_added_row = 8;
    constexpr size_t fewest_added_rows = 16;
    if (table.size() == table.capacity()) {
        table.reserve(table.size() + table.size() / rows_per_added_row + fewest_added_rows);
    }
}

/// The size of a container whose stated limit fits 32 bits, as all of ours do.
template <class Container> uint32_t count_of(const Container& container) {
    return static_cast<uint32_t>(container.size());
}

} // namespace thorp
