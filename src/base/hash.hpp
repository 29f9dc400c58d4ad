#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace thorp {

/// XXH3. Pass an earlier result as `seed` to hash several pieces in a row.
[[nodiscard]] uint64_t hash_bytes(std::span<const uint8_t> bytes, uint64_t seed = 0);
[[nodiscard]] uint64_t hash_text(std::string_view text);

/// SplitMix64's finaliser: every bit of the input reaches every bit of the result.
constexpr uint64_t scramble(uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31U);
}

constexpr uint64_t golden_ratio_bits = 0x9E3779B97F4A7C15U;

constexpr uint64_t hash_combine(uint64_t hash, uint64_t value) {
    return scramble(scramble(hash + golden_ratio_bits) ^ value);
}

} // namespace thorp
