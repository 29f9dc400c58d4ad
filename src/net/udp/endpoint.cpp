#include "net/udp/endpoint.hpp"

#include "net/error.hpp"

#include <array>
#include <charconv>

namespace thorp::net::udp {

Endpoint parse_endpoint(const std::string& text, const std::string& name) {
    const char* next = text.c_str();
    const auto read = [&](auto& number, char follower) {
        const auto [end, error] = std::from_chars(next, text.c_str() + text.size(), number);
        if (error != std::errc{} || *end != follower) {
            throw Failure(THORP_ERROR_BAD_ARGUMENT,
                          "'" + name + "' is not a numeric IPv4 address, \":\" and a port");
        }
        next = end + 1;
    };
    Endpoint endpoint;
    for (const char follower : std::array{'.', '.', '.', ':'}) {
        uint8_t part = 0;
        read(part, follower);
        endpoint.address = endpoint.address << 8 | part;
    }
    read(endpoint.port, '\0');
    return endpoint;
}

std::string to_text(Endpoint endpoint) {
    std::string text;
    for (int shift = 24; shift >= 0; shift -= 8) {
        text += std::to_string(endpoint.address >> shift & 0xff);
        text += shift > 0 ? '.' : ':';
    }
    return text + std::to_string(endpoint.port);
}

} // namespace thorp::net::udp
