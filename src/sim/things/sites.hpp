#pragma once

#include "base/random.hpp"
#include "sim/nav/terrain.hpp"

namespace thorp {

/// Draws sites for places from the largest district of the first zone's largest island, so that
/// each has a way to all the others, and a way back.
class Sites {
public:
    /// Refuses a level whose first zone has no floor.
    explicit Sites(const Terrain& terrain);

    [[nodiscard]] Footing anywhere(Random& random) const;
    /// At a wall with open ground before it, so that it blocks no passage.
    [[nodiscard]] Position doorstep(Random& random) const;
    /// With as much of `radius_m` free around it as a few tries can find.
    [[nodiscard]] Position clearing(Random& random, float radius_m) const;

private:
    /// One entry of a list that is drawn from by weight.
    struct Lot {
        double weight_so_far = 0;
        PolygonRef polygon;
        const Side* wall = nullptr;
    };

    static const Lot& draw(const Vector<Lot>& lots, Random& random);

    const Mesh& mesh_;
    Vector<Lot> floors_;
    Vector<Lot> walls_;
};

} // namespace thorp
