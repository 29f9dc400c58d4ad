#pragma once

#include "base/hash_index.hpp"
#include "sim/wording/plural_rule.hpp"
#include "sim/wording/po_file.hpp"

namespace thorp {

/// The translations of a town's texts. It is one player's own, and no part of the state.
class Language {
public:
    /// Everything stays as it was written.
    Language() = default;
    /// From a PO file. Throws InputError, with the file's name and the line.
    Language(std::string_view name, std::string_view contents);

    /// Null if there is none. `count` picks among the forms of a plural.
    [[nodiscard]] const String* translate(std::string_view context, std::string_view text,
                                          uint64_t count) const;

private:
    [[nodiscard]] uint32_t find(std::string_view context, std::string_view text) const;
    void read_header(std::string_view header);
    void check(const PoEntry& entry) const;

    Vector<PoEntry> entries_;
    HashIndex index_;
    PluralRule plurals_;
};

} // namespace thorp
