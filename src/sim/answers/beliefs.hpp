// What one person takes to be so, and how they came by it. Texts are in `language`.
#pragma once

#include "sim/wording/language.hpp"
#include "sim/world/world.hpp"

namespace thorp {

/// All that they believe and nothing else, for a writer or a dialogue system.
[[nodiscard]] String brief_of(const World& world, const Language& language, uint32_t slot);
/// From their belief back to its source, with the truth. Throws InputError for an unknown key.
[[nodiscard]] String trace_belief(const World& world, uint32_t slot, std::string_view incident);

} // namespace thorp
