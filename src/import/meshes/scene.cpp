#include "import/meshes/scene.hpp"

#include "thorp/thorp.hpp"

#include <cmath>

namespace thorp::import {

void Scene::add(const Triangle& triangle, bool has_two_sides) {
    if (triangles.size() == max_triangles) {
        refuse("the scene has too many triangles: the limit is " + std::to_string(max_triangles));
    }
    for (const Vertex& corner : triangle) {
        if (!std::isfinite(corner[0] + corner[1] + corner[2])) {
            refuse("a vertex is not a finite number");
        }
    }
    triangles.push_back(triangle);
    is_two_sided.push_back(has_two_sides);
}

void Scene::standardise(const Options& options) {
    if (triangles.empty()) {
        refuse("the scene has no triangles");
    }
    const bool is_y_up =
        options.axes == THORP_AXES_Y_UP || options.axes == THORP_AXES_Y_UP_LEFT_HANDED;
    const bool turns_over =
        options.axes == THORP_AXES_Y_UP || options.axes == THORP_AXES_Z_UP_LEFT_HANDED;
    const bool is_mirrored =
        options.axes == THORP_AXES_Y_UP_LEFT_HANDED || options.axes == THORP_AXES_Z_UP_LEFT_HANDED;
    for (Triangle& triangle : triangles) {
        for (Vertex& corner : triangle) {
            if (is_y_up) {
                std::swap(corner[1], corner[2]);
            }
            corner = {corner[0] / options.units_per_metre,
                      (turns_over ? -corner[1] : corner[1]) / options.units_per_metre,
                      corner[2] / options.units_per_metre};
        }
        if (is_mirrored) {
            std::swap(triangle[1], triangle[2]);
        }
    }
}

void add_floor(thorp_level* level, uint32_t zone, const FloorTriangle& triangle) {
    std::vector<thorp_vec3> corners(triangle.corners.size());
    for (size_t index = 0; index < corners.size(); ++index) {
        const auto [x, y, z] = triangle.corners[index];
        corners[index] = {x, y, z};
    }
    PolygonDef def;
    def.zone = zone;
    def.corners = corners.data();
    def.corner_count = static_cast<uint32_t>(corners.size());
    def.open_edges = triangle.open_edges;
    check(thorp_level_add_polygon(level, &def));
}

} // namespace thorp::import
