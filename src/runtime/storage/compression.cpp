#include "runtime/storage/compression.hpp"

#include "base/binary_archive.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"

#include <algorithm>

#ifdef THORP_HAS_ZSTD
#include <zstd.h>
#endif

namespace thorp {
namespace {

constexpr size_t checksum_bytes = sizeof(uint64_t);
/// A file may not unpack to more than this many times its size, so a small one cannot claim much
/// memory. One that would is stored as it is.
constexpr size_t most_swelling = 200;

} // namespace

Packing compress([[maybe_unused]] Bytes& body) {
#ifdef THORP_HAS_ZSTD
    constexpr int level = 3;
    Bytes packed(ZSTD_compressBound(body.size()));
    const size_t size =
        ZSTD_compress(packed.data(), packed.size(), body.data(), body.size(), level);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc(); // With room for the worst case, nothing else can go wrong.
    }
    if (size * most_swelling >= body.size()) {
        packed.resize(size);
        body = std::move(packed);
        return Packing::zstd;
    }
#endif
    return Packing::none;
}

Bytes decompress(std::span<const uint8_t> stored, Packing packing, size_t size,
                 std::string_view what) {
    require(packing == Packing::none ? size == stored.size()
                                     : size <= most_swelling * stored.size(),
            "the ", what, " claims to hold ", size, " bytes, which is more than it can");
    if (packing == Packing::none) {
        return {stored.begin(), stored.end()};
    }
#ifdef THORP_HAS_ZSTD
    require(ZSTD_getFrameContentSize(stored.data(), stored.size()) == size, "the ", what,
            " is damaged: its sizes disagree");
    Bytes bytes(size);
    require(ZSTD_decompress(bytes.data(), size, stored.data(), stored.size()) == size, "the ", what,
            " is damaged: it cannot be unpacked");
    return bytes;
#else
    refuse("the ", what, " is compressed, but this thorp was built without zstd");
#endif
}

void append_checksum(Bytes& file) {
    uint64_t checksum = hash_bytes(file);
    BinaryWriter(file).field("checksum", checksum);
}

std::span<const uint8_t> checked_contents(std::span<const uint8_t> file, std::string_view magic,
                                          std::string_view what) {
    require(begins_with(file, magic), "this is not a thorp ", what);
    require(file.size() >= magic.size() + checksum_bytes, "the ", what, " is cut short");
    const std::span<const uint8_t> covered = file.first(file.size() - checksum_bytes);
    uint64_t checksum = 0;
    BinaryReader(file.last(checksum_bytes)).field("checksum", checksum);
    // Every format ends so, which tells a newer file from a damaged one.
    require(checksum == hash_bytes(covered), "the ", what,
            " is damaged or cut short: its checksum does not match");
    return covered.subspan(magic.size());
}

bool begins_with(std::span<const uint8_t> file, std::string_view magic) {
    return file.size() >= magic.size() && std::equal(magic.begin(), magic.end(), file.begin());
}

} // namespace thorp
