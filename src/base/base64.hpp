// Base64 as in RFC 4648, with padding.
#pragma once

#include "base/memory.hpp"

#include <optional>
#include <span>
#include <string_view>

namespace thorp {

[[nodiscard]] String to_base64(std::span<const uint8_t> bytes);
/// Empty unless it is base64.
[[nodiscard]] std::optional<Bytes> from_base64(std::string_view text);

} // namespace thorp
