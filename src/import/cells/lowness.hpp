// Whether something that blocks walking in a map is low enough to be seen over.
#pragma once

#include "import/cells/cell_map.hpp"

namespace thorp::import {

/// What a `height` property says, which is in metres. Nothing if there is no such number.
[[nodiscard]] std::optional<bool> is_low_by_height(const Properties& properties);

/// Whether one of its words is "low", or names something that is, such as "fence".
[[nodiscard]] bool is_low_by_name(std::string_view name);

/// The height of a cell's tile decides, or else its layer's, or else their names.
[[nodiscard]] bool is_low(const CellMap& map, const CellLayer& layer, uint32_t value);
[[nodiscard]] bool is_low(const Marker& marker);

} // namespace thorp::import
