#pragma once

#include "sim/content/content.hpp"

namespace thorp {

/// Reads zones, links, places and streets into `content`, whose rules must be complete.
void read_level(std::span<const Node> documents, Content& content);

/// From the table's field `point`, in the zone that its field `zone` names, or else the first.
[[nodiscard]] Location read_location(const Node& table, std::string_view point,
                                     std::string_view zone, const LevelSource& level);

} // namespace thorp
