// What saves and packs share: a checksum, and zstd unless the build leaves it out.
#pragma once

#include "base/memory.hpp"

#include <span>

namespace thorp {

enum class Packing : uint8_t { none, zstd };

/// Compresses `body` if that can and may be done, and says whether it was.
[[nodiscard]] Packing compress(Bytes& body);

/// Throws InputError, which calls the file `what`, unless it comes to exactly `size` bytes.
[[nodiscard]] Bytes decompress(std::span<const uint8_t> stored, Packing packing, size_t size,
                               std::string_view what);

/// Appends the checksum that every kind of file ends with.
void append_checksum(Bytes& file);

/// What lies between a file's `magic` and its checksum. Throws InputError unless both are right.
[[nodiscard]] std::span<const uint8_t>
checked_contents(std::span<const uint8_t> file, std::string_view magic, std::string_view what);

[[nodiscard]] bool begins_with(std::span<const uint8_t> file, std::string_view magic);

} // namespace thorp
