#pragma once

#include "sim/world/town.hpp"

namespace thorp {

/// What is well formed in a town's files and still cannot work, each as "file:line: cause". It
/// finds a route for every leg of every schedule, so it takes much longer than loading does.
[[nodiscard]] Vector<String> find_problems(const Town& town, ZoneShelf* shelf = nullptr);

} // namespace thorp
