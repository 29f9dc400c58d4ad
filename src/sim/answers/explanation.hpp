// What someone is doing, and why.
#pragma once

#include "sim/answers/json_fields.hpp"

namespace thorp {

[[nodiscard]] String explanation_of(const World& world, ToGameSpace space, uint32_t slot);

} // namespace thorp
