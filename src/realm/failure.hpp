// Inside thorp-realm, things fail by exceptions. Its C functions turn them into statuses.
#pragma once

#include "thorp/types.h"

#include <stdexcept>
#include <string>

namespace thorp::realm {

class Failure : public std::runtime_error {
public:
    Failure(thorp_status status, const std::string& cause)
        : std::runtime_error(cause), status_(status) {}
    [[nodiscard]] thorp_status status() const noexcept { return status_; }

private:
    thorp_status status_;
};

/// For what may work when it is tried again.
[[noreturn]] inline void put_off(const std::string& cause) {
    throw Failure(THORP_ERROR_BUSY, cause);
}

[[noreturn]] inline void give_way(const std::string& cause) {
    throw Failure(THORP_ERROR_ENDED, "this process is fenced off: " + cause);
}

inline void require_argument(bool holds, const char* cause) {
    if (!holds) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT, cause);
    }
}

inline void require_input(bool holds, const char* cause) {
    if (!holds) {
        throw Failure(THORP_ERROR_BAD_INPUT, cause);
    }
}

} // namespace thorp::realm
