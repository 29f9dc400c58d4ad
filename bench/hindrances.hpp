// What benchmarks put in people's way.
#pragma once

#include "benchmarks.hpp"
#include "floor_mesh.hpp"

namespace bench {

/// Adds or moves an obstacle of 2.6 m by 1.4 m.
void put_cart(thorp::World& world, const std::string& key, Point middle, double radians);
/// A door that only guards may open, as a town file has it.
[[nodiscard]] std::string locked_door(size_t number, Point from, Point to);
/// Such doors, each of which shuts a street or an alley from wall to wall.
[[nodiscard]] std::string locked_gates(const FloorMesh& floor, size_t count);

} // namespace bench
