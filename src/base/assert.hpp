#pragma once

namespace thorp {

/// Reports one of our own mistakes and ends the program. Bad input never comes here.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

} // namespace thorp

#ifdef THORP_ASSERTS
#define THORP_ASSERT(condition)                                                                    \
    ((condition) ? void() : ::thorp::assertion_failed(#condition, __FILE__, __LINE__))
#else
#define THORP_ASSERT(condition) void(sizeof(!(condition)))
#endif
