// Answers about deeds, statuses, property and offices.
#pragma once

#include "sim/answers/json_fields.hpp"

namespace thorp {

/// Adds to someone's life: their statuses, what they own and hold, and their latest deeds.
void write_dealings(JsonWriter& json, const World& world, uint32_t slot);

/// Nothing if no person and no place has the key `target`, which may be empty.
[[nodiscard]] std::optional<String> deeds_open_to(const World& world, uint32_t slot,
                                                  std::string_view target);
/// Nothing if there is no such place.
[[nodiscard]] std::optional<String> property_of(const World& world, std::string_view key);
[[nodiscard]] String offices_of(const World& world);

} // namespace thorp
