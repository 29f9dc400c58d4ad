// All that a town is made from, as one run of bytes. Saves and recordings carry it, so that they
// can be opened by themselves, and understood once the town has been patched.
#pragma once

#include "sim/content/content.hpp"

namespace thorp {

constexpr uint32_t max_town_files = 1024;

/// `files` begin with the built-in rules. Of their names, the folders are left out.
[[nodiscard]] Bytes pack_source(std::span<const SourceFile> files, const LevelSource& level,
                                std::string_view level_name);

/// A source that compiles to the same content, but for the geometry that its level gave: of that,
/// only each zone's extent is left.
[[nodiscard]] Bytes source_without_geometry(const Content& content);

/// One zone's shapes and polygons.
[[nodiscard]] Bytes pack_geometry(const ZoneSource& zone);
/// The reverse, in place of the zone's own. Only their form is checked; throws InputError.
void unpack_geometry(std::span<const uint8_t> geometry, ZoneSource& zone);
/// Gives `zone` with those. Throws InputError unless they are the ones that its digest is of.
[[nodiscard]] ZoneSource with_geometry(const ZoneSource& zone, std::span<const uint8_t> geometry);

/// Throws InputError if it is not a source, or does not compile.
[[nodiscard]] Content compile_source(std::span<const uint8_t> source);

} // namespace thorp
