#pragma once

#include "thorp/thorp.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace app {

constexpr int exit_bad_input = 2;

/// Ends the program with a message.
struct Failure : std::runtime_error {
    explicit Failure(const std::string& message, int status = exit_bad_input)
        : std::runtime_error(message), exit_status(status) {}
    int exit_status;
};

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw Failure(fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Throws thorp's last error, after `where` if that is given, unless the call went well.
inline void check(thorp_status status, std::string_view where = {}) {
    if (status != THORP_OK) {
        const bool ours = status == THORP_ERROR_OUT_OF_MEMORY || status == THORP_ERROR_FAILED;
        throw Failure(fmt::format("{}{}{}", where, where.empty() ? "" : ": ", thorp_last_error()),
                      ours ? 1 : exit_bad_input);
    }
}

/// The body of `main`: turns whatever `run` throws into a message and an exit status.
template <class Run> int report_failures(const char* program, const Run& run) noexcept {
    try {
        return run();
    } catch (const Failure& failure) {
        std::fprintf(stderr, "%s: %s\n", program, failure.what());
        return failure.exit_status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", program, error.what());
        return 1;
    }
}

} // namespace app
