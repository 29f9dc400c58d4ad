#include "net/error.hpp"

#include "thorp/net_error.h"

#include <array>

namespace thorp::net {
namespace {

constexpr size_t longest_error_bytes = 511;

// Plain bytes need no destructor, which could run after the library has been unloaded.
constinit thread_local std::array<char, longest_error_bytes + 1> last_error{};

} // namespace

thorp_status fail(thorp_status status, std::string_view message) noexcept {
    last_error[message.copy(last_error.data(), longest_error_bytes)] = '\0';
    return status;
}

} // namespace thorp::net

const char* thorp_net_last_error(void) { return thorp::net::last_error.data(); }
