// A town as a game ships it: a manifest with all that stays in memory, and files for each zone.
// docs/streaming.md has the layout.
#pragma once

#include "base/function_ref.hpp"
#include "base/sha256.hpp"
#include "sim/world/town.hpp"
#include "thorp/source.h"

namespace thorp {

constexpr uint32_t pack_format = 1;
constexpr size_t max_packed_file_bytes = size_t{1} << 30U;
constexpr uint32_t max_files_per_zone = 256;
constexpr std::string_view manifest_path = "town.pack";

struct PackedFile {
    String name; ///< The game's own. Empty for a zone's ground.
    Sha256 hash{};
    uint32_t size = 0;

    /// It follows from the hash, so a manifest has no way to name any other.
    [[nodiscard]] String path() const { return concat("files/", hexadecimal_of(hash)); }
};

struct PackedZone {
    Vector<PackedFile> files; ///< Its ground comes first.
    int64_t detail_bytes = 0; ///< Once that is baked.

    /// When all of it is loaded.
    [[nodiscard]] uint64_t resident_bytes() const;
};

/// A thorp_source that owns its text.
struct PackSource {
    decltype(thorp_source::fetch) fetch = nullptr;
    void* user = nullptr;
    std::optional<String> folder{};

    [[nodiscard]] bool is_given() const { return fetch != nullptr || folder; }
};

struct Pack {
    Vector<PackedZone> zones;
    PackSource source;
};

/// One of the game's own.
struct ZoneFile {
    uint32_t zone = 0;
    String name;
    std::span<const uint8_t> contents;
};

/// Calls `write` for each file, and for the manifest last. The town must not be a packed one.
void write_pack(const Town& town, std::span<const ZoneFile> files,
                FunctionRef<void(std::string_view path, std::span<const uint8_t>)> write);

/// Of a zone's ground file.
[[nodiscard]] Bytes geometry_in(std::span<const uint8_t> file);
/// Throws InputError if it is not that zone's.
[[nodiscard]] Shared<ZoneDetail> bake_geometry(const Town& town, uint32_t zone,
                                               std::span<const uint8_t> geometry);

/// What a save holds of its town: its source, and for a packed one the ground of these zones too.
[[nodiscard]] Bytes source_to_keep(const Town& town, std::span<const Shared<ZoneDetail>> zones);

/// From that, a town's source or a manifest. Throws InputError with the cause.
[[nodiscard]] Town open_town(std::span<const uint8_t> source, PackSource files = {});
/// From a manifest and nothing else.
[[nodiscard]] Town open_manifest(std::span<const uint8_t> manifest, PackSource files);

} // namespace thorp
