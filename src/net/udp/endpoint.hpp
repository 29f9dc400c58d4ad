// An IPv4 address and a port.
#pragma once

#include <cstdint>
#include <string>

namespace thorp::net::udp {

constexpr uint32_t loopback_address = 0x7f000001;

struct Endpoint {
    uint32_t address = 0; // The first of its four numbers is the highest byte.
    uint16_t port = 0;

    [[nodiscard]] bool is_loopback() const { return address >> 24 == loopback_address >> 24; }
};

/// Reads "ADDRESS:PORT". Throws Failure, which calls it `name`.
Endpoint parse_endpoint(const std::string& text, const std::string& name);
std::string to_text(Endpoint endpoint);

} // namespace thorp::net::udp
