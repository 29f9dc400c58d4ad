// zstd, unless the build leaves it out.
#pragma once

#include "base/memory.hpp"

#include <span>

namespace thorp {

[[nodiscard]] bool can_compress();
[[nodiscard]] Bytes compress(std::span<const uint8_t> bytes);
/// Throws InputError unless it comes to exactly `size` bytes.
[[nodiscard]] Bytes decompress(std::span<const uint8_t> packed, size_t size);

} // namespace thorp
