#pragma once

#include "sim/nav/bake.hpp"

namespace thorp {

/// A town's files, compiled and baked. It never changes, so any number of worlds can share one.
struct Town {
    Content content;
    Terrain terrain;
    Terrain built_up; ///< With a building on every plot.
    double walkable_m2 = 0;

    explicit Town(Content compiled)
        : content(std::move(compiled)), terrain(bake(content)),
          built_up(with_every_plot_built(content, terrain)),
          walkable_m2(walkable_area_m2(terrain.mesh)) {}

    /// How many people to generate unless the game says.
    [[nodiscard]] uint32_t usual_population() const {
        constexpr double floor_per_person_m2 = 60;
        constexpr double most_unasked = 800;
        return content.people.value_or(
            static_cast<uint32_t>(std::min(most_unasked, walkable_m2 / floor_per_person_m2)));
    }
};

} // namespace thorp
