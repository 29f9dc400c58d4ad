// The answers about someone's life, and about an incident.
#pragma once

#include "sim/answers/json_fields.hpp"

namespace thorp {

[[nodiscard]] String life_of(const World& world, uint32_t slot);
/// Nothing if no incident has the key.
[[nodiscard]] std::optional<String> account_of(const World& world, ToGameSpace space,
                                               std::string_view key);

} // namespace thorp
