// The "islands" overlay draws each polygon as a fan of triangles, with a corner wherever its
// neighbour changes. The "walk_mesh" overlay draws their sides, which tells the fans apart.
#include "floor_mesh.hpp"

#include "benchmarks.hpp"

#include <array>
#include <set>

namespace bench {
namespace {

constexpr uint32_t portal_colour = 0xFFFFFF40;
constexpr double whole_zone_m = 1e5;
/// As far as thorp lets the corners of neighbours differ.
constexpr double weld_m = 0.012;
constexpr double step_height_m = 0.45;
/// Welding closes slivers, which changes the walls a little. More would make it another floor.
constexpr double most_extra_wall_share = 0.0001;

std::vector<thorp_shape> overlay_shapes(thorp::Reader& reader, const char* overlay, int32_t kind) {
    thorp::DrawDef def;
    def.overlay = thorp::text(overlay);
    def.reach = whole_zone_m;
    uint32_t count = 0;
    check(reader.draw(def, nullptr, 0, count));
    std::vector<thorp_shape> shapes(count);
    check(reader.draw(def, shapes.data(), count, count));
    std::erase_if(shapes, [&](const thorp_shape& shape) { return shape.kind != kind; });
    for (const thorp_shape& shape : shapes) {
        if (std::abs(shape.points[1].z - shapes[0].points[1].z) > step_height_m) {
            app::fail("the level has slopes or storeys, and only a flat one can be compared");
        }
    }
    return shapes;
}

class CornerWelder {
public:
    explicit CornerWelder(std::vector<Point>& corners) : corners_(corners) {}

    uint32_t corner_at(const thorp_vec3& position) {
        const Point at{position.x, position.y};
        for (auto near = by_x_.lower_bound(at.real() - weld_m);
             near != by_x_.end() && near->first <= at.real() + weld_m; ++near) {
            if (std::norm(corners_[near->second] - at) <= weld_m * weld_m) {
                return near->second;
            }
        }
        corners_.push_back(at);
        return by_x_.emplace(at.real(), static_cast<uint32_t>(corners_.size() - 1))->second;
    }

private:
    std::vector<Point>& corners_;
    std::multimap<double, uint32_t> by_x_;
};

using LineEnds = std::array<double, 4>;

LineEnds ends_of(const thorp_vec3& from, const thorp_vec3& to) {
    return {from.x, from.y, to.x, to.y};
}

std::vector<FloorMesh::Polygon> polygons_from(const std::vector<thorp_shape>& triangles,
                                              const std::vector<thorp_shape>& lines,
                                              CornerWelder& welder) {
    std::set<LineEnds> sides;
    for (const thorp_shape& line : lines) {
        sides.insert(
            {ends_of(line.points[0], line.points[1]), ends_of(line.points[1], line.points[0])});
    }
    std::vector<FloorMesh::Polygon> polygons;
    std::optional<LineEnds> open_side;
    for (const thorp_shape& triangle : triangles) {
        const auto& [hub, from, to] = triangle.points;
        if (open_side != ends_of(hub, from) || sides.contains(ends_of(hub, from))) {
            polygons.push_back({welder.corner_at(hub), welder.corner_at(from)});
        }
        polygons.back().push_back(welder.corner_at(to));
        open_side = ends_of(hub, to);
    }
    return polygons;
}

void drop_welded_corners(std::vector<FloorMesh::Polygon>& polygons) {
    for (FloorMesh::Polygon& polygon : polygons) {
        polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
        if (polygon.front() == polygon.back()) {
            polygon.pop_back();
        }
    }
    std::erase_if(polygons, [](const FloorMesh::Polygon& polygon) { return polygon.size() < 3; });
}

/// A portal whose two sides did not meet again would be a wall that only the peer has.
void check_walls(const FloorMesh& floor, const std::vector<thorp_shape>& lines) {
    double drawn_m = 0;
    for (const thorp_shape& line : lines) {
        if (line.colour != portal_colour) {
            drawn_m += std::hypot(line.points[1].x - line.points[0].x,
                                  line.points[1].y - line.points[0].y);
        }
    }
    const std::map<FloorMesh::Edge, uint32_t> owners = floor.edge_owners();
    double copied_m = 0;
    for (const auto& [edge, owner] : owners) {
        if (!owners.contains(FloorMesh::reversed(edge))) {
            copied_m += std::abs(floor.corners[edge.second] - floor.corners[edge.first]);
        }
    }
    if (copied_m > drawn_m * (1 + most_extra_wall_share)) {
        app::fail("the copy of the walk mesh has {:.1f} m of wall too much", copied_m - drawn_m);
    }
}

} // namespace

double FloorMesh::area_m2(const Polygon& polygon) const {
    double twice = 0;
    for (size_t index = 2; index < polygon.size(); ++index) {
        twice += cross(corners[polygon[index - 1]] - corners[polygon[0]],
                       corners[polygon[index]] - corners[polygon[0]]);
    }
    return twice / 2;
}

std::map<FloorMesh::Edge, uint32_t> FloorMesh::edge_owners() const {
    std::map<Edge, uint32_t> owners;
    for (uint32_t index = 0; index < polygons.size(); ++index) {
        for (size_t side = 0; side < polygons[index].size(); ++side) {
            owners[edge(polygons[index], side)] = index;
        }
    }
    return owners;
}

FloorMesh read_floor(const thorp::Town& town) {
    thorp::World world = app::create_empty_world(town);
    thorp::Reader reader;
    check(world.begin_read(0, reader));
    return read_floor(reader);
}

FloorMesh read_floor(thorp::Reader& reader) {
    const std::vector<thorp_shape> lines = overlay_shapes(reader, "walk_mesh", THORP_SHAPE_LINE);
    FloorMesh floor;
    CornerWelder welder(floor.corners);
    floor.polygons =
        polygons_from(overlay_shapes(reader, "islands", THORP_SHAPE_TRIANGLE), lines, welder);
    drop_welded_corners(floor.polygons);
    check_walls(floor, lines);
    if (floor.polygons.empty()) {
        app::fail("the level has no floor");
    }
    return floor;
}

} // namespace bench
