#pragma once

#include "dice.hpp"
#include "floor_mesh.hpp"

namespace bench {

/// Random points, spread evenly over the largest connected part of a floor, so that there is a way
/// between any two.
class FloorScatter {
public:
    explicit FloorScatter(const FloorMesh& floor);

    [[nodiscard]] double area_m2() const { return triangles_.back().area_so_far_m2; }
    Point point();
    /// No two of them are nearer than `apart_m`. There must be ample room.
    std::vector<Point> points_apart(size_t count, double apart_m);

private:
    struct Triangle {
        Point corner;
        Point first_side;
        Point second_side;
        double area_so_far_m2 = 0;
    };

    std::vector<Triangle> triangles_;
    Dice dice_;
};

} // namespace bench
