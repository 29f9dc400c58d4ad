#include "net/http/digest.hpp"

#include "net/error.hpp"

#include <array>

namespace thorp::net {
namespace {

using DigestBytes = std::array<unsigned char, crypto_hash_sha256_BYTES>;

std::string digits_of(const DigestBytes& bytes) {
    std::array<char, digest_digits + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), bytes.data(), bytes.size());
}

} // namespace

Hasher::Hasher() { crypto_hash_sha256_init(&state_); }

void Hasher::add(std::string_view bytes) {
    crypto_hash_sha256_update(&state_, reinterpret_cast<const unsigned char*>(bytes.data()),
                              bytes.size());
}

std::string Hasher::finish() {
    DigestBytes bytes{};
    crypto_hash_sha256_final(&state_, bytes.data());
    return digits_of(bytes);
}

std::string digest_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

bool is_digest(std::string_view text) {
    return text.size() == digest_digits &&
           text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string checked_digest(std::string text) {
    for (char& digit : text) {
        if (digit >= 'A' && digit <= 'F') {
            digit = static_cast<char>(digit - 'A' + 'a');
        }
    }
    require(text.empty() || is_digest(text), "'sha256' is not 64 hexadecimal digits");
    return text;
}

std::string random_digest() {
    DigestBytes bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return digits_of(bytes);
}

} // namespace thorp::net
