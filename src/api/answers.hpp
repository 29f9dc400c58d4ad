// The JSON answers that are too long to stand beside their API functions.
#pragma once

#include "runtime/driver/driver.hpp"
#include "sim/answers/json_fields.hpp"

namespace thorp {

[[nodiscard]] String map_of(const World& world, const ZoneSpace& space);
[[nodiscard]] String statistics_of(const World& world, const Driver& driver);
[[nodiscard]] String trace_of(const Driver& driver);

/// A `ToGameSpace`. The space must outlive it.
inline auto into(const ZoneSpace& space) {
    return [&space](const Position& position) {
        const thorp_vec3 at = space.to_global(position).at;
        return std::array{at.x, at.y, at.z};
    };
}

inline void write_point(JsonWriter& json, std::string_view name, const ZoneSpace& space,
                        const Position& position) {
    write_point(json, name, ToGameSpace(into(space)), position);
}

} // namespace thorp
