#pragma once

#include <cstdint>

namespace thorp {

/// The numbers are those of the public API.
enum Right : uint8_t {
    no_right = 0,
    right_over_people = 1,
    right_over_town = 2,
    right_over_time = 4
};
constexpr uint32_t all_rights = right_over_people | right_over_town | right_over_time;

} // namespace thorp
