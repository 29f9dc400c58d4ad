// What thorp gives, as Godot's values.
#pragma once

#include "world_node.hpp"

namespace thorp::godot {

[[nodiscard]] Variant clock_dictionary(const thorp_view& view);
[[nodiscard]] Variant body_dictionary(const Running& running, const thorp_body& body);
[[nodiscard]] Variant event_dictionary(const Running& running, const thorp_event& event,
                                       const char* signal);
[[nodiscard]] Variant position_dictionary(const Running& running, const thorp_position& position);
[[nodiscard]] Variant where_dictionary(const Running& running, const thorp_where& where);
[[nodiscard]] Variant route_dictionary(const Running& running, const thorp_route& route);

/// Points become vectors, and zones their keys.
[[nodiscard]] Variant from_json(const Running& running, std::string_view json);
[[nodiscard]] Variant from_json_lines(const Running& running, std::string_view lines);

[[nodiscard]] Variant packed_ids(const thorp_people& people);
[[nodiscard]] Variant packed_bytes(thorp_bytes bytes);
[[nodiscard]] inline double seconds_of(int64_t milliseconds) {
    return static_cast<double>(milliseconds) / 1000;
}

} // namespace thorp::godot
