// Custom properties, whose classes and lists are laid flat: `body.solid`, `stops.0`.
#pragma once

#include "import/cells/cell_map.hpp"

namespace thorp::import {

/// The values of a Tiled object's, tile's or layer's properties, by name.
[[nodiscard]] Json property_values_of(const Json& owner);
[[nodiscard]] Json property_values(const Json& listed);

/// Each takes the place of any of its name, with all that one's members.
void add_properties(const Json& values, Properties& properties);

/// It is not empty, false or zero.
[[nodiscard]] bool is_set(const std::string& value);

[[nodiscard]] bool speaks_of_collision(const std::string& name);

} // namespace thorp::import
