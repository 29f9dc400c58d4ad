#pragma once

#include "base/memory.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace thorp {

using Sha256 = std::array<uint8_t, 32>;

/// As in FIPS 180-4. It is written here so that the core can check a pack without a library.
[[nodiscard]] Sha256 sha256_of(std::span<const uint8_t> bytes);

/// Two small letters or digits for each byte.
[[nodiscard]] String hexadecimal_of(std::span<const uint8_t> bytes);

} // namespace thorp
