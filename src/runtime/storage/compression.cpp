#include "runtime/storage/compression.hpp"

#include "base/error.hpp"

#ifdef THORP_HAS_ZSTD
#include <zstd.h>
#endif

namespace thorp {

#ifdef THORP_HAS_ZSTD

bool can_compress() { return true; }

Bytes compress(std::span<const uint8_t> bytes) {
    constexpr int level = 3;
    Bytes packed(ZSTD_compressBound(bytes.size()));
    const size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc(); // With room for the worst case, nothing else can go wrong.
    }
    packed.resize(size);
    return packed;
}

Bytes decompress(std::span<const uint8_t> packed, size_t size) {
    require(ZSTD_getFrameContentSize(packed.data(), packed.size()) == size,
            "the save is damaged: its sizes disagree");
    Bytes bytes(size);
    require(ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size,
            "the save is damaged: it cannot be unpacked");
    return bytes;
}

#else

bool can_compress() { return false; }

Bytes compress(std::span<const uint8_t> bytes) { return {bytes.begin(), bytes.end()}; }

Bytes decompress(std::span<const uint8_t> /*packed*/, size_t /*size*/) {
    refuse("the save is compressed, but this thorp was built without zstd");
}

#endif

} // namespace thorp
