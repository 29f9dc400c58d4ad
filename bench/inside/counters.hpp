// A small shared library with a counter for each thread, kept in two ways. It is shared because a
// program reaches its own thread-local variables more cheaply than a library can.
#pragma once

#include <cstdint>

namespace bench {

/// Each finds the calling thread's counter afresh `times` times, adds 1, and gives what it gained.
[[gnu::visibility("default")]] uint64_t count_with_thorp(uint64_t times);
[[gnu::visibility("default")]] uint64_t count_natively(uint64_t times);

} // namespace bench
