#include "net/error.hpp"

#include "abi/last_error.hpp"
#include "thorp/net_error.h"

namespace thorp::net {
namespace {

constinit thread_local abi::LastError last_error;

} // namespace

thorp_status fail(thorp_status status, std::string_view message) noexcept {
    last_error.set(message);
    return status;
}

} // namespace thorp::net

const char* thorp_net_last_error(void) { return thorp::net::last_error.text(); }
