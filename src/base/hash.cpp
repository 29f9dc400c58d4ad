#include "base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace thorp {

uint64_t hash_bytes(std::span<const uint8_t> bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

uint64_t hash_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

} // namespace thorp
