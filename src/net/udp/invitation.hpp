// The secret that lets a guest in, and the key by which it knows the host.
#pragma once

#include <sodium.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace thorp::net::udp {

/// Bytes that do not stay in memory once they have served.
template <size_t Size> struct Wiped : std::array<uint8_t, Size> {
    Wiped() : std::array<uint8_t, Size>{} {}
    Wiped(const Wiped&) = default;
    Wiped& operator=(const Wiped&) = default;
    ~Wiped() { sodium_memzero(this->data(), Size); }
};

using Secret = Wiped<16>;
using PublicKey = std::array<uint8_t, crypto_kx_PUBLICKEYBYTES>;

/// A new one is random.
struct KeyPair {
    KeyPair() { crypto_kx_keypair(public_key.data(), secret_key.data()); }

    PublicKey public_key{};
    Wiped<crypto_kx_SECRETKEYBYTES> secret_key;
};

struct Invitation {
    Secret secret;
    std::optional<PublicKey> host_key;
};

Secret random_secret();
/// Takes the long form or the short. Throws Failure.
Invitation parse_invitation(std::string_view text);
std::string to_text(const Invitation& invitation);

} // namespace thorp::net::udp
