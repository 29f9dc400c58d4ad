#pragma once

#include "sim/world/world.hpp"

namespace thorp {

/// The zones, beyond the first, whose walls a command must know to be carried out rightly. There
/// are none for a command that is malformed.
[[nodiscard]] Vector<uint32_t> zones_needed_by(const World& world,
                                               std::span<const uint8_t> command);

} // namespace thorp
