// Fewer polygons make Detour's search quicker, so they are merged as Recast does it, longest shared
// edge first. That also undoes thorp's cuts between chunks wherever it can.
#include "floor_mesh.hpp"

#include <algorithm>
#include <limits>

namespace bench {
namespace {

/// A corner this near to the line between its neighbours is only rounding.
constexpr double straightness_m = 0.003;
constexpr double least_piece_m2 = 1e-6;

class PolygonMerger {
public:
    PolygonMerger(FloorMesh& floor, size_t most_corners)
        : floor_(floor), most_corners_(most_corners) {}

    void run() {
        for (size_t index = 0; index < floor_.polygons.size(); ++index) {
            while (floor_.polygons[index].size() > most_corners_) {
                cut_piece_from(index);
            }
        }
        for (size_t before = 0; before != floor_.polygons.size();) {
            before = floor_.polygons.size();
            owners_ = floor_.edge_owners();
            for (const Edge& portal : portals_longest_first()) {
                merge_across(portal);
            }
            std::erase(floor_.polygons, Polygon{});
        }
    }

private:
    using Polygon = FloorMesh::Polygon;
    using Edge = FloorMesh::Edge;

    static Polygon run_of(const Polygon& polygon, size_t first, size_t count) {
        Polygon corners(count);
        for (size_t index = 0; index < count; ++index) {
            corners[index] = polygon[(first + index) % polygon.size()];
        }
        return corners;
    }

    [[nodiscard]] double length_m(Edge edge) const {
        return std::abs(floor_.corners[edge.first] - floor_.corners[edge.second]);
    }

    /// Along the shortest diagonal that leaves some floor on both sides.
    void cut_piece_from(size_t index) {
        const Polygon whole = floor_.polygons[index];
        double shortest_m = std::numeric_limits<double>::infinity();
        Polygon best = run_of(whole, 0, 3); // For a sliver, which has no such diagonal.
        floor_.polygons[index] = run_of(whole, 2, whole.size() - 1);
        for (size_t first = 0; first < whole.size(); ++first) {
            for (size_t count = 3; count <= most_corners_; ++count) {
                const Polygon piece = run_of(whole, first, count);
                const Polygon rest = run_of(whole, first + count - 1, whole.size() - count + 2);
                const double cut_m = length_m({piece.front(), piece.back()});
                const double least_m2 = least_piece_m2 + cut_m * straightness_m;
                if (cut_m < shortest_m && floor_.area_m2(piece) > least_m2 &&
                    floor_.area_m2(rest) > least_m2) {
                    shortest_m = cut_m;
                    best = piece;
                    floor_.polygons[index] = rest;
                }
            }
        }
        floor_.polygons.push_back(best);
    }

    [[nodiscard]] bool is_wall(Edge edge) const {
        return !owners_.contains(FloorMesh::reversed(edge));
    }

    [[nodiscard]] std::vector<Edge> portals_longest_first() const {
        std::vector<Edge> portals;
        for (const auto& [edge, owner] : owners_) {
            if (edge.first < edge.second && !is_wall(edge)) {
                portals.push_back(edge);
            }
        }
        std::sort(portals.begin(), portals.end(), [&](Edge a, Edge b) {
            return std::pair(length_m(a), a) > std::pair(length_m(b), b);
        });
        return portals;
    }

    /// All the corners but `last`, beginning after it.
    [[nodiscard]] Polygon corners_after(uint32_t index, uint32_t last) const {
        const Polygon& polygon = floor_.polygons[index];
        const auto found = std::find(polygon.begin(), polygon.end(), last);
        return run_of(polygon, found - polygon.begin() + 1, polygon.size() - 1);
    }

    /// Whether a polygon is convex at an end of the edge that was taken out. A corner that is now
    /// in the middle of a straight wall is dropped.
    bool smooth(Polygon& polygon, uint32_t corner) const {
        const auto found = std::find(polygon.begin(), polygon.end(), corner);
        const Polygon bend = run_of(polygon, found - polygon.begin() + polygon.size() - 1, 3);
        const double bulge_m = 2 * floor_.area_m2(bend) / length_m({bend[0], bend[2]});
        if (std::abs(bulge_m) <= straightness_m && polygon.size() > 3 &&
            is_wall({bend[0], corner}) && is_wall({corner, bend[2]})) {
            polygon.erase(found);
            return true;
        }
        return bulge_m >= 0;
    }

    void merge_across(Edge portal) {
        const uint32_t left = owners_.at(portal);
        const uint32_t right = owners_.at(FloorMesh::reversed(portal));
        Polygon both = corners_after(left, portal.first);
        const Polygon more = corners_after(right, portal.second);
        if (std::find_first_of(both.begin(), both.end(), more.begin(), more.end()) != both.end()) {
            return;
        }
        both.insert(both.end(), more.begin(), more.end());
        if (!smooth(both, portal.first) || !smooth(both, portal.second) ||
            both.size() > most_corners_) {
            return;
        }
        for (size_t side = 0; side < both.size(); ++side) {
            owners_[FloorMesh::edge(both, side)] = left;
        }
        floor_.polygons[left] = both;
        floor_.polygons[right].clear();
    }

    FloorMesh& floor_;
    size_t most_corners_;
    std::map<Edge, uint32_t> owners_;
};

} // namespace

FloorMesh merged(FloorMesh floor, size_t most_corners) {
    PolygonMerger(floor, most_corners).run();
    return floor;
}

} // namespace bench
