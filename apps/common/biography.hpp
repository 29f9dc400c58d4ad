#pragma once

#include "common/town_loader.hpp"

#include <string>
#include <vector>

namespace app {

/// Someone's life as paragraphs of English, from the answer of thorp_reader_life.
[[nodiscard]] std::vector<std::string> biography_of(const Json& life);
/// From the answer of thorp_reader_property.
[[nodiscard]] std::string account_of_place(const Json& place);

} // namespace app
