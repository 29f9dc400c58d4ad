#pragma once

#include "testbed/painter.hpp"

namespace testbed {

/// Draws the ground, the water and the buildings of a map.
class Scenery {
public:
    explicit Scenery(const app::TownMap& map);

    /// `seconds` moves the water.
    void draw_ground(const Painter& painter, double seconds) const;
    /// Walls, roofs, trees and lamps.
    void draw_raised(const Painter& painter) const;
    void draw_names(const Painter& painter) const;

private:
    struct Prepared {
        const app::MapShape* shape;
        Triangles triangles;
        std::vector<Spot> scattered; ///< Points inside it, for ripples, trees or patches of grass.
        std::vector<std::array<Spot, 2>> stripes;
    };

    static void draw_flat(const Painter& painter, const Prepared& prepared, double seconds);
    static void draw_trees(const Painter& painter, const Prepared& prepared);
    template <class Visit> void for_shapes_in_view(const Camera& camera, const Visit& visit) const;
    template <class Visit> void for_places_in_view(const Camera& camera, const Visit& visit) const;

    const app::TownMap& map_;
    std::vector<Prepared> shapes_;
};

} // namespace testbed
