#pragma once

#include "sim/content/content.hpp"

namespace thorp {

/// Reads zones, links, places and streets into `content`, whose rules must be complete.
void read_level(const TownReader& town, Content& content);

} // namespace thorp
