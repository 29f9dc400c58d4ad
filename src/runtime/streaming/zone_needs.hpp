#pragma once

#include "sim/world/world.hpp"

namespace thorp {

struct ZoneNeed {
    uint32_t zone = 0;
    uint32_t doors = 0; ///< From the nearest observer. 0 for a zone that ought to be awake now.
    float metres = 0;   ///< From that observer, by way of those doors.
    Position entrance{};
};

/// The zones within `reach` doors of an observer, and those that are kept awake or about to wake,
/// the most pressing first.
[[nodiscard]] Vector<ZoneNeed> list_needs(const World& world, uint32_t reach,
                                          std::span<const uint32_t> about_to_wake);

} // namespace thorp
