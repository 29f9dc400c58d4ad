// What `thorp check` finds out about a level's ground, and its picture of that.
#pragma once

#include "common/town_loader.hpp"

namespace app {

/// Gives each island that is cut off only by an opening too narrow for a body a `narrow_opening`:
/// the `zone` and the spot that it is `at`.
void find_narrow_openings(const TownOptions& options, LoadedTown& loaded);

/// A PNG of the first zones, side by side.
[[nodiscard]] std::string picture_of(const LoadedTown& loaded);

[[nodiscard]] inline thorp_position position_in(const Json& spot) {
    const Json& at = spot.at("at");
    return {{at.at(0), at.at(1), at.at(2)}, spot.at("zone"), 0};
}

} // namespace app
