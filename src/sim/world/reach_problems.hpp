#pragma once

#include "sim/content/content.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// The places and things that no way leads to, and the one-way links that have no way back, each as
/// "file:line: cause".
[[nodiscard]] Vector<String> find_reach_problems(const Content& content, const Terrain& terrain);

} // namespace thorp
