#include "base/base64.hpp"

namespace thorp {

namespace {

constexpr std::string_view base64_digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr uint32_t bits_per_digit = 6;
constexpr uint32_t digit_mask = (1U << bits_per_digit) - 1;

} // namespace

String to_base64(std::span<const uint8_t> bytes) {
    String text;
    uint32_t bits = 0;
    uint32_t count = 0;
    for (const uint8_t byte : bytes) {
        bits = (bits & UINT8_MAX) << 8U | byte;
        for (count += 8; count >= bits_per_digit;) {
            count -= bits_per_digit;
            text += base64_digits[bits >> count & digit_mask];
        }
    }
    if (count > 0) {
        text += base64_digits[bits << (bits_per_digit - count) & digit_mask];
    }
    text.append((4 - text.size() % 4) % 4, '=');
    return text;
}

std::optional<Bytes> from_base64(std::string_view text) {
    Bytes bytes;
    uint32_t bits = 0;
    uint32_t count = 0;
    for (const char letter : text.substr(0, text.find_last_not_of('=') + 1)) {
        const size_t digit = base64_digits.find(letter);
        if (digit == std::string_view::npos) {
            return std::nullopt;
        }
        bits = (bits & UINT8_MAX) << bits_per_digit | static_cast<uint32_t>(digit);
        count += bits_per_digit;
        if (count >= 8) {
            count -= 8;
            bytes.push_back(static_cast<uint8_t>(bits >> count));
        }
    }
    return bytes;
}

} // namespace thorp
