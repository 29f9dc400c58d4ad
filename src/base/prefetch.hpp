// A large town's records are far from the processor, and visited at random. Asking for them a few
// visits ahead lets the waits overlap. None of this can reach a result.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace thorp {

constexpr size_t cache_line_bytes = 64;

/// Any address will do, even null.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    __asm__ volatile(""); // GCC drops calls to a function that does nothing else.
#elif defined(_MSC_VER) && defined(_M_X64)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

/// `size` is above 0.
inline void prefetch_bytes(const void* start, size_t size) {
    const char* bytes = static_cast<const char*>(start);
    for (size_t offset = 0; offset < size; offset += cache_line_bytes) {
        prefetch(bytes + offset);
    }
    prefetch(bytes + size - 1);
}

template <class Object> void prefetch_whole(const Object& object) {
    prefetch_bytes(&object, sizeof(Object));
}

/// Calls `visit(index)` for each index below `count`, in order. Each of `hints` is called for it
/// earlier, a few indices apart, so that one can follow a pointer that the one before has fetched.
/// They are left out when the list is short, and so may do nothing but prefetch.
template <class Visit, class... Hints>
void visit_with_hints(size_t count, const Visit& visit, const Hints&... hints) {
    constexpr size_t gap = 3;
    constexpr size_t fewest_hinted = 16;
    const size_t lead = count >= fewest_hinted ? gap * sizeof...(Hints) : 0;
    for (size_t front = 0; front < count + lead; ++front) {
        if (lead > 0) {
            size_t index = front + gap; // Below 0 it wraps round, to far past `count`.
            (((index -= gap) < count ? hints(index) : void()), ...);
        }
        if (front >= lead) {
            visit(front - lead);
        }
    }
}

} // namespace thorp
