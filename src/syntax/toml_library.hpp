// toml++, set up alike for the core and thorp-import.
#pragma once

#include "syntax/toml_letters.hpp"

#include <stdexcept>

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32

// Its parser asserts things that mistyped text makes false, such as "[$" and "a = [}", just before
// it would report them properly. So its asserts must neither abort nor, as they do under NDEBUG,
// become assumptions for the optimiser.
#define TOML_ASSERT(condition) static_assert(true)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

namespace thorp {

struct TomlError : std::runtime_error {
    TomlError(size_t at_line, const std::string& cause)
        : std::runtime_error(cause), line(at_line) {}
    size_t line;
};

/// Use this, and never `toml::parse`: toml_letters.hpp says why. Throws TomlError.
inline toml::table parse_toml(std::string_view text) {
    try {
        if (!has_awkward_letters(text)) {
            return toml::parse(text);
        }
        static_cast<void>(toml::parse(with_stand_ins(text)));
        return toml::parse(with_escapes_in_long_strings(text));
    } catch (const toml::parse_error& error) {
        throw TomlError(error.source().begin.line, without_stand_ins(error.description()));
    }
}

} // namespace thorp
