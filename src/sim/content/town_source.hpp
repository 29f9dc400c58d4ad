// All that a town is made from, as one run of bytes. Saves and recordings carry it, so that they
// can be opened by themselves, and understood once the town has been patched.
#pragma once

#include "sim/content/content.hpp"

namespace thorp {

constexpr uint32_t max_town_files = 1024;

/// `files` begin with the built-in rules. Of their names, the folders are left out.
[[nodiscard]] Bytes pack_source(std::span<const SourceFile> files, const LevelSource& level,
                                std::string_view level_name);

/// Throws InputError if it is not a source, or does not compile.
[[nodiscard]] Content compile_source(std::span<const uint8_t> source);

} // namespace thorp
