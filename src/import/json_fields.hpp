// Reading JSON, and fields that may be missing or of another type.
#pragma once

#include "import/source.hpp"

namespace thorp::import {

[[nodiscard]] Json parse_json(std::string_view contents);
/// A finite number, and nothing else but spaces.
[[nodiscard]] double parse_number(std::string_view text, std::string_view what);
/// A field that may be absent or null. A number may also be written as text.
[[nodiscard]] double number_in(const Json& object, const char* field, double otherwise = 0);
[[nodiscard]] int64_t whole_in(const Json& object, const char* field, int64_t low, int64_t high);
[[nodiscard]] std::string text_in(const Json& object, const char* field);
[[nodiscard]] const Json& list_in(const Json& object, const char* field);

} // namespace thorp::import
