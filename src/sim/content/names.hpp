// What players read where a town's files give only a key.
#pragma once

#include "sim/content/rules.hpp"

namespace thorp {

/// With spaces for its underscores and hyphens: "fetch water".
[[nodiscard]] String spaced(std::string_view key);

/// "smiths-row" gives "Smiths Row".
[[nodiscard]] String street_name_for(std::string_view key);

/// A name that can follow "at" or "to": "the inn", "tavern no. 3", "bay A", "Rose Cottage". `kind`
/// may be `no_index`.
[[nodiscard]] String place_name_for(std::string_view key, uint32_t kind, const Rules& rules);

} // namespace thorp
