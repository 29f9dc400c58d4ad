#pragma once

#include "thorp/types.h"
#include "variant.hpp"

namespace thorp::godot {

/// Nobody's mistake: thorp is busy, or what was asked about is not there. The call gives null or
/// zero, and no error is shown.
struct NoAnswer : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void check(thorp_status status) {
    if (status == THORP_ERROR_BUSY || status == THORP_ERROR_NOT_FOUND ||
        status == THORP_ERROR_STALE_ID) {
        throw NoAnswer(thorp_last_error());
    }
    if (status != THORP_OK) {
        throw Mistake(thorp_last_error());
    }
}

} // namespace thorp::godot
