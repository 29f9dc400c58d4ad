#pragma once

#include "import/cells/collision.hpp"

namespace thorp::import {

/// Adds a map's floor and walls to a zone. Gives how many shapes were no proper outlines, and have
/// become walls along their edges.
size_t add_ground(thorp_level* level, uint32_t zone, const CellMap& map, const Blockers& blockers,
                  double cell_m);

/// A way from one level into another that touches it: a cell's middle in each.
struct Crossing {
    Dot from;
    Dot to;
};

/// One for each opening in the right or the bottom edge of `from` that `to` lies against. Their
/// extents must have the cells that block.
[[nodiscard]] std::vector<Crossing> find_crossings(const CellMap& from, const CellMap& to);

} // namespace thorp::import
