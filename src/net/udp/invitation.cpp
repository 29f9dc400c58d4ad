#include "net/udp/invitation.hpp"

#include "net/error.hpp"

#include <span>

namespace thorp::net::udp {
namespace {

void read_hex(std::string_view digits, std::span<uint8_t> bytes) {
    if (digits.size() != 2 * bytes.size() ||
        sodium_hex2bin(bytes.data(), bytes.size(), digits.data(), digits.size(), nullptr, nullptr,
                       nullptr) != 0) {
        throw Failure(THORP_ERROR_BAD_ARGUMENT,
                      "'invitation' is not 32 hex digits, alone or followed by \"-\" and 64 more");
    }
}

std::string hex_of(std::span<const uint8_t> bytes) {
    std::string digits(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
    digits.pop_back();
    return digits;
}

} // namespace

Secret random_secret() {
    Secret secret;
    randombytes_buf(secret.data(), secret.size());
    return secret;
}

Invitation parse_invitation(std::string_view text) {
    Invitation invitation;
    const size_t dash = text.find('-');
    read_hex(text.substr(0, dash), invitation.secret);
    if (dash != std::string_view::npos) {
        read_hex(text.substr(dash + 1), invitation.host_key.emplace());
    }
    return invitation;
}

std::string to_text(const Invitation& invitation) {
    const std::string secret = hex_of(invitation.secret);
    return invitation.host_key ? secret + "-" + hex_of(*invitation.host_key) : secret;
}

} // namespace thorp::net::udp
