// gettext's PO format.
#pragma once

#include "base/text.hpp"

namespace thorp {

constexpr size_t max_po_bytes = size_t{64} << 20U;

struct PoEntry {
    String context{};
    String text{};
    String plural{};
    Vector<String> translations{};
    Vector<String> notes{}; ///< For the translator. They are written, and not read.
    bool is_fuzzy = false;
    uint32_t line = 0;
};

/// The header is the entry with no text. Errors begin with `name` and the line.
[[nodiscard]] Vector<PoEntry> read_po(std::string_view name, std::string_view contents);

/// A template. Entries that are alike become one, with the notes of all.
[[nodiscard]] String write_pot(std::string_view project, std::span<const PoEntry> entries);

[[nodiscard]] uint64_t hash_of_entry(std::string_view context, std::string_view text);

} // namespace thorp
