#include "base/sha256.hpp"

#include <algorithm>
#include <bit>

namespace thorp {

namespace {

constexpr size_t block_bytes = 64;
constexpr size_t length_bytes = 8;

using Words = std::array<uint32_t, 8>;

constexpr Words first_words{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                            0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

constexpr std::array<uint32_t, 64> round_constants{
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

std::array<uint32_t, 64> schedule_of(std::span<const uint8_t> block) {
    std::array<uint32_t, 64> words{};
    for (size_t byte = 0; byte < block_bytes; ++byte) {
        words[byte / 4] = words[byte / 4] << 8U | block[byte];
    }
    for (size_t index = block_bytes / 4; index < words.size(); ++index) {
        const uint32_t early = words[index - 15];
        const uint32_t late = words[index - 2];
        words[index] = words[index - 16] + words[index - 7] +
                       (std::rotr(early, 7) ^ std::rotr(early, 18) ^ early >> 3U) +
                       (std::rotr(late, 17) ^ std::rotr(late, 19) ^ late >> 10U);
    }
    return words;
}

void absorb(Words& state, std::span<const uint8_t> block) {
    const std::array<uint32_t, 64> schedule = schedule_of(block);
    Words working = state;
    for (size_t round = 0; round < schedule.size(); ++round) {
        const auto [a, b, c, d, e, f, g, h] = working;
        const uint32_t choice = h + (std::rotr(e, 6) ^ std::rotr(e, 11) ^ std::rotr(e, 25)) +
                                ((e & f) ^ (~e & g)) + round_constants[round] + schedule[round];
        const uint32_t majority =
            (std::rotr(a, 2) ^ std::rotr(a, 13) ^ std::rotr(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        working = {choice + majority, a, b, c, d + choice, e, f, g};
    }
    for (size_t index = 0; index < state.size(); ++index) {
        state[index] += working[index];
    }
}

} // namespace

Sha256 sha256_of(std::span<const uint8_t> bytes) {
    const uint64_t bit_count = uint64_t{bytes.size()} * 8;
    Words state = first_words;
    for (; bytes.size() >= block_bytes; bytes = bytes.subspan(block_bytes)) {
        absorb(state, bytes);
    }
    std::array<uint8_t, 2 * block_bytes> tail{};
    *std::copy(bytes.begin(), bytes.end(), tail.begin()) = 0x80;
    const size_t end = bytes.size() < block_bytes - length_bytes ? block_bytes : tail.size();
    for (size_t byte = 0; byte < length_bytes; ++byte) {
        tail[end - 1 - byte] = static_cast<uint8_t>(bit_count >> (8 * byte));
    }
    for (size_t start = 0; start < end; start += block_bytes) {
        absorb(state, std::span(tail).subspan(start));
    }
    Sha256 hash{};
    for (size_t byte = 0; byte < hash.size(); ++byte) {
        hash[byte] = static_cast<uint8_t>(state[byte / 4] >> (24 - 8 * (byte % 4)));
    }
    return hash;
}

String hexadecimal_of(std::span<const uint8_t> bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    String text;
    for (const uint8_t byte : bytes) {
        text += {digits[byte >> 4U], digits[byte & 15U]};
    }
    return text;
}

} // namespace thorp
