#pragma once

#include "sim/content/content.hpp"

namespace thorp {

/// Reads zones, links, places and lanes into `content`, whose rules must be complete.
void read_level(std::span<const Node> documents, Content& content);

} // namespace thorp
