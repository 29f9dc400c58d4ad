// What blocks in a map, by rules such as "layer:Collision". docs/levels.md lists them.
#pragma once

#include "import/cells/cell_map.hpp"

namespace thorp::import {

struct Blockers {
    Grid grid;                       ///< The cells that are wholly blocked.
    std::vector<Figure> figures;     ///< Whatever else is, on the ground.
    std::vector<Figure> low_figures; ///< Those of them that can be seen over are here instead.
    Grid touched;                    ///< The cells that are wholly or partly covered.
};

/// Several rules are parted by semicolons.
[[nodiscard]] std::vector<std::string> split_rules(std::string_view rules);
/// The rules by which games usually mark collision in a map like this. There may be none.
[[nodiscard]] std::vector<std::string> usual_rules(const CellMap& map);
/// False if the map has no layer, property, object or shape that the rule names.
[[nodiscard]] bool applies_to(const std::string& rule, const CellMap& map);

[[nodiscard]] Blockers find_blockers(const CellMap& map, const std::vector<std::string>& rules);

} // namespace thorp::import
