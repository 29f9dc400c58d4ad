#pragma once

#include "sim/content/content.hpp"

namespace thorp {

/// Every name that a pattern, a lock or a gathering can know someone or somewhere by, but for those
/// of generated people and places. They borrow from the content.
[[nodiscard]] Vector<std::string_view> known_names(const Content& content);

/// Patterns that nobody can fit, recipes with no source, and chains of deeds with no end. Each is
/// "file:line: cause".
[[nodiscard]] Vector<String> find_deed_problems(const Content& content);

} // namespace thorp
