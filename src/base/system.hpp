// Every call to the operating system. To port thorp, replace system.cpp.
#pragma once

#include "base/function_ref.hpp"
#include "base/memory.hpp"

#include <cstdint>
#include <span>
#include <string_view>

namespace thorp {

constexpr int64_t nanoseconds_per_millisecond = 1000000;

} // namespace thorp

namespace thorp::system {

/// A clock that never goes back.
[[nodiscard]] int64_t now_nanoseconds();

/// That nobody can guess. They are never for the simulation.
[[nodiscard]] uint64_t random_bits();

/// Text that is the same for each process of this user, at least until the machine restarts, and
/// that no other machine can guess. Where the system has none to give, it is new each time.
[[nodiscard]] String user_secret();

/// Shown by debuggers and profilers. Some systems keep only the first 15 bytes.
void name_this_thread(const char* name);

/// Lowers this thread's priority for good; 0 leaves it as it is. It needs no privileges.
void lower_this_thread(int steps);

/// Gives a file to `take` a piece at a time, while that returns true. `path` is UTF-8. False if the
/// file cannot be read.
[[nodiscard]] bool read_file(std::string_view path,
                             FunctionRef<bool(std::span<const uint8_t>)> take);

/// Asks for large pages behind a block, if the system has them. It changes nothing but speed.
void prefer_large_pages(void* block, size_t size) noexcept;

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
[[nodiscard]] bool has_avx512();

} // namespace thorp::system
