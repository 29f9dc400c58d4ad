// Every call to the operating system. To port thorp, replace system.cpp.
#pragma once

#include "base/memory.hpp"

#include <cstdint>

namespace thorp::system {

/// A clock that never goes back.
[[nodiscard]] int64_t now_nanoseconds();

/// Shown by debuggers and profilers. Some systems keep only the first 15 bytes.
void name_this_thread(const char* name);

/// Lowers this thread's priority for good; 0 leaves it as it is. It needs no privileges.
void lower_this_thread(int steps);

/// Tells the processor that this thread is in a loop, waiting for another.
void relax();

/// Sets the floating-point mode that our results assume, and puts the caller's back afterwards.
/// Engines turn on flush-to-zero, and now and then another rounding, on their own threads.
class FloatModeScope {
public:
    FloatModeScope() noexcept;
    ~FloatModeScope();
    FloatModeScope(const FloatModeScope&) = delete;
    FloatModeScope& operator=(const FloatModeScope&) = delete;

private:
    uint64_t previous_;
};

[[nodiscard]] bool has_avx2();

} // namespace thorp::system
