// SHA-256, always as lower-case hexadecimal digits.
#pragma once

#include <sodium.h>

#include <string>
#include <string_view>

namespace thorp::net {

constexpr size_t digest_digits = 64;

class Hasher {
public:
    Hasher();
    void add(std::string_view bytes);
    /// Nothing may be added after this.
    [[nodiscard]] std::string finish();

private:
    crypto_hash_sha256_state state_{};
};

[[nodiscard]] std::string digest_of(std::string_view bytes);
[[nodiscard]] bool is_digest(std::string_view text);
/// Takes digits of either case, or none; refuses anything else.
[[nodiscard]] std::string checked_digest(std::string text);
/// Random digits, of a digest's form.
[[nodiscard]] std::string random_digest();

} // namespace thorp::net
