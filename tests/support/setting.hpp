#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace thorp::testing {

/// A number from the environment, by which tools/soak makes a quick test a long one.
inline int64_t setting(const char* name, int64_t usual) {
    const char* given = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing sets any.
    return given != nullptr ? std::stoll(given) : usual;
}

} // namespace thorp::testing
