#pragma once

#include "base/text.hpp"

namespace thorp {

constexpr uint32_t max_plural_forms = 16;
constexpr size_t max_plural_rule_bytes = 512;

/// Which form a language has for a number, by the `Plural-Forms` of a PO file.
class PluralRule {
public:
    /// That of English.
    PluralRule() = default;
    /// From "nplurals=2; plural=(n != 1);". Throws InputError.
    explicit PluralRule(std::string_view header);

    [[nodiscard]] uint32_t form_count() const { return form_count_; }
    [[nodiscard]] uint32_t form_for(uint64_t number) const;

private:
    uint32_t form_count_ = 2;
    String expression_ = "n != 1";
};

} // namespace thorp
