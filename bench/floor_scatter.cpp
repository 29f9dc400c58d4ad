#include "floor_scatter.hpp"

#include <algorithm>

namespace bench {
namespace {

std::vector<uint32_t> largest_island(const FloorMesh& floor) {
    const std::map<FloorMesh::Edge, uint32_t> owners = floor.edge_owners();
    std::vector<bool> is_reached(floor.polygons.size());
    std::map<double, std::vector<uint32_t>> by_area;
    for (uint32_t first = 0; first < floor.polygons.size(); ++first) {
        if (is_reached[first]) {
            continue;
        }
        is_reached[first] = true;
        std::vector<uint32_t> island{first};
        double area_m2 = 0;
        for (size_t next = 0; next < island.size(); ++next) {
            const FloorMesh::Polygon& polygon = floor.polygons[island[next]];
            area_m2 += floor.area_m2(polygon);
            for (size_t side = 0; side < polygon.size(); ++side) {
                const auto beyond =
                    owners.find(FloorMesh::reversed(FloorMesh::edge(polygon, side)));
                if (beyond != owners.end() && !is_reached[beyond->second]) {
                    is_reached[beyond->second] = true;
                    island.push_back(beyond->second);
                }
            }
        }
        by_area[area_m2] = std::move(island);
    }
    return by_area.rbegin()->second;
}

} // namespace

FloorScatter::FloorScatter(const FloorMesh& floor) {
    double total_m2 = 0;
    for (const uint32_t index : largest_island(floor)) {
        const FloorMesh::Polygon& polygon = floor.polygons[index];
        const Point corner = floor.corners[polygon[0]];
        for (size_t last = 2; last < polygon.size(); ++last) {
            const Point first_side = floor.corners[polygon[last - 1]] - corner;
            const Point second_side = floor.corners[polygon[last]] - corner;
            total_m2 += std::max(0.0, cross(first_side, second_side) / 2);
            triangles_.push_back({corner, first_side, second_side, total_m2});
        }
    }
}

Point FloorScatter::point() {
    const double chosen_m2 = dice_.between(0, area_m2());
    const Triangle& triangle =
        *std::partition_point(triangles_.begin(), triangles_.end(), [&](const Triangle& each) {
            return each.area_so_far_m2 < chosen_m2;
        });
    const double outwards = std::sqrt(dice_.between(0, 1));
    const double across = dice_.between(0, 1);
    return triangle.corner +
           outwards * (triangle.first_side * (1 - across) + triangle.second_side * across);
}

std::vector<Point> FloorScatter::points_apart(size_t count, double apart_m) {
    std::vector<Point> points;
    while (points.size() < count) {
        const Point candidate = point();
        if (std::none_of(points.begin(), points.end(), [&](Point other) {
                return std::norm(other - candidate) < apart_m * apart_m;
            })) {
            points.push_back(candidate);
        }
    }
    return points;
}

} // namespace bench
