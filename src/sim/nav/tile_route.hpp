#pragma once

#include "sim/nav/path.hpp"
#include "sim/nav/tiling.hpp"

namespace thorp {

/// Lays an exact path on the cells near it, with few turns. It then begins and ends at the middles
/// of cells. A stretch that cannot go from middle to middle stays as it is.
[[nodiscard]] Path lay_on_tiles(const Mesh& mesh, const Tiling& tiling, const Path& path,
                                float clearance_m, uint32_t& work);

} // namespace thorp
