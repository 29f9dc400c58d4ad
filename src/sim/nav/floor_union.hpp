#pragma once

#include "base/outline.hpp"

namespace thorp {

/// The boundary of the union of anticlockwise outlines: loops with the floor on their left.
/// Without this, shrinking two floors that only touch would open a gap between them.
[[nodiscard]] Vector<Outline> unite_floors(std::span<const Outline> floors);

} // namespace thorp
