// How thorp-net fails: by exceptions inside, and by a status and a message at its C functions.
#pragma once

#include "thorp/types.h"

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

namespace thorp::net {

class Failure : public std::runtime_error {
public:
    Failure(thorp_status status, const std::string& cause)
        : std::runtime_error(cause), status_(status) {}
    [[nodiscard]] thorp_status status() const noexcept { return status_; }

private:
    thorp_status status_;
};

/// Refuses an argument unless `holds`.
inline void require(bool holds, const char* cause) {
    if (!holds) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT, cause);
    }
}

/// Sets this thread's last error, and returns `status`.
thorp_status fail(thorp_status status, std::string_view message) noexcept;

/// Runs `call`, which returns a status, and lets no exception out.
template <class Call> thorp_status guarded(const Call& call) noexcept {
    try {
        return call();
    } catch (const Failure& failure) {
        return fail(failure.status(), failure.what());
    } catch (const std::bad_alloc&) {
        return fail(THORP_ERROR_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return fail(THORP_ERROR_FAILED, error.what());
    } catch (...) {
        return fail(THORP_ERROR_FAILED, "a callback threw an exception");
    }
}

} // namespace thorp::net
