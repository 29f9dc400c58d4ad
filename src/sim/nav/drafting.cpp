#include "sim/nav/drafting.hpp"

#include "sim/nav/bake.hpp"
#include "sim/nav/carve.hpp"
#include "sim/nav/floor_union.hpp"
#include "sim/nav/sight.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// A polygon whose corners leave its plane by more than this is cut into triangles.
constexpr float most_warp_m = 0.05F;
/// Bounds the time that a bake can take.
constexpr uint64_t max_bake_steps = uint64_t{1} << 31U;

Plane plane_through(const Point3& a, const Point3& b, const Point3& c) {
    const Vec2 u = to_metres(b.at - a.at);
    const Vec2 v = to_metres(c.at - a.at);
    const Vec2 gradient = right_of(v) * to_metres(b.z - a.z) + left_of(u) * to_metres(c.z - a.z);
    const float twice_area =
        static_cast<float>(cross(b.at - a.at, c.at - a.at)) / square(units_per_metre);
    return {to_metres(a.at), to_metres(a.z), gradient / twice_area};
}

class Drafter {
public:
    Drafter(const Content& content, const ChunkGrid& grid, uint32_t zone, uint64_t& steps)
        : content_(content), grid_(grid), drafts_(grid.chunk_count_of(zone)), zone_(zone),
          steps_(steps) {}

    Vector<ChunkDraft> run(const ZoneSource& zone) {
        Vector<const Shape*> shapes;
        for (const Shape& shape : zone.shapes) {
            shapes.push_back(&shape);
        }
        std::sort(shapes.begin(), shapes.end(), [](const Shape* a, const Shape* b) {
            return std::tie(a->z, a) < std::tie(b->z, b);
        });
        for (auto first = shapes.begin(); first != shapes.end();) {
            const auto end = std::find_if(
                first, shapes.end(), [&](const Shape* shape) { return shape->z != (*first)->z; });
            add_storey({std::exchange(first, end), end});
        }
        for (const FloorPolygon& polygon : zone.polygons) {
            add_polygon(polygon);
        }
        for (uint32_t index = 0; index < drafts_.size(); ++index) {
            drafts_[index].chunk = grid_.first_chunk_of(zone_) + index;
        }
        return std::move(drafts_);
    }

private:
    struct Layer {
        Outline loop;
        Stencil::Role role;
        uint8_t area = 0;
        bool is_water = false;
    };

    ChunkMesh& mesh_of(uint32_t chunk) { return drafts_[chunk - grid_.first_chunk_of(zone_)].mesh; }

    [[nodiscard]] uint8_t area_called(const String& key) const {
        return static_cast<uint8_t>(
            key.empty() ? 0 : index_of(key, keys_of(content_.rules.areas), "area"));
    }

    void add_storey(std::span<const Shape* const> shapes) {
        const float margin = margin_of(content_, zone_);
        const float z = to_metres(shapes[0]->z);
        Vector<Outline> floors;
        Vector<Layer> layers;
        for (const Shape* shape : shapes) {
            if (shape->kind == ShapeKind::floor) {
                floors.push_back(shape->outline);
            } else if (shape->kind == ShapeKind::area) {
                layers.push_back({shape->outline, Stencil::Role::paint, area_called(shape->area)});
            } else {
                layers.push_back({offset_outline(shape->outline, margin), Stencil::Role::cut});
            }
            if (shape->kind == ShapeKind::water) {
                layers.back().is_water = true;
                add_open_edges(layers.back().loop, z, z);
            }
        }
        for (const Outline& loop : unite_floors(floors)) {
            layers.push_back({offset_outline(loop, -margin), Stencil::Role::floor});
        }
        carve_into_chunks(layers, {{}, z, {}});
    }

    void add_polygon(const FloorPolygon& polygon) {
        const Vector<Point3>& corners = polygon.corners;
        const uint8_t area = area_called(polygon.area);
        Outline whole;
        size_t widest = 1; // The fan's largest triangle gives the truest plane.
        const auto fan_area = [&](size_t index) {
            return std::abs(
                cross(corners[index].at - corners[0].at, corners[index + 1].at - corners[0].at));
        };
        for (size_t index = 0; index < corners.size(); ++index) {
            whole.push_back(corners[index].at);
            widest =
                index + 1 < corners.size() && fan_area(index) > fan_area(widest) ? index : widest;
            if ((polygon.open_edges >> index & 1U) != 0) {
                const Point3& next = corners[(index + 1) % corners.size()];
                const auto [low, high] = std::minmax(corners[index].z, next.z);
                add_open_edges({corners[index].at, next.at}, to_metres(low), to_metres(high));
            }
        }
        if (fan_area(widest) == 0) {
            return; // Engines' meshes do hold such slivers, and their neighbours weld across them.
        }
        const Plane plane = plane_through(corners[0], corners[widest], corners[widest + 1]);
        if (std::all_of(corners.begin(), corners.end(), [&](const Point3& corner) {
                return std::abs(plane.z_at(to_metres(corner.at)) - to_metres(corner.z)) <=
                       most_warp_m;
            })) {
            add_convex(std::move(whole), plane, area);
            return;
        }
        for (size_t index = 1; index + 1 < corners.size(); ++index) {
            if (fan_area(index) != 0) {
                add_convex({whole[0], whole[index], whole[index + 1]},
                           plane_through(corners[0], corners[index], corners[index + 1]), area);
            }
        }
    }

    void add_convex(Outline corners, const Plane& plane, uint8_t area) {
        const Outline hull = convex_hull(std::move(corners));
        const std::array layers{Layer{hull, Stencil::Role::floor},
                                Layer{hull, Stencil::Role::paint, area}};
        carve_into_chunks(layers, plane);
    }

    void add_open_edges(const Outline& loop, float low_z, float high_z) {
        grid_.for_chunks_in(zone_, bounds_of(loop).grown(weld_m), [&](uint32_t chunk) {
            spend(loop.size());
            mesh_of(chunk).add_open_edges(loop, grid_.bounds(chunk), low_z - step_height_m,
                                          high_z + step_height_m);
        });
    }

    void carve_into_chunks(std::span<const Layer> layers, const Plane& plane) {
        Vector<std::pair<uint32_t, uint32_t>> touches; // (chunk, layer)
        for (uint32_t layer = 0; layer < layers.size(); ++layer) {
            grid_.for_chunks_in(zone_, bounds_of(layers[layer].loop), [&](uint32_t chunk) {
                constexpr uint64_t steps_per_touch = 64; // So that the budget bounds memory too.
                spend(steps_per_touch + layers[layer].loop.size());
                touches.emplace_back(chunk, layer);
            });
        }
        std::sort(touches.begin(), touches.end());
        Vector<Stencil> stencils;
        Vector<const Layer*> cuts;
        for (size_t index = 0; index < touches.size(); ++index) {
            const auto [chunk, layer] = touches[index];
            stencils.push_back({layers[layer].loop, layers[layer].role, layers[layer].area});
            if (layers[layer].role == Stencil::Role::cut) {
                cuts.push_back(&layers[layer]);
            }
            if (index + 1 == touches.size() || touches[index + 1].first != chunk) {
                carve_chunk(chunk, stencils, plane);
                screen_walls_in_water(chunk, cuts, plane.z);
                stencils.clear();
                cuts.clear();
            }
        }
    }

    /// No floor ends at a wall that has a moat or a counter along it, yet it hides as any other.
    void screen_walls_in_water(uint32_t chunk, std::span<const Layer* const> cuts, float z) {
        if (std::none_of(cuts.begin(), cuts.end(),
                         [](const Layer* cut) { return cut->is_water; })) {
            return;
        }
        for (const Layer* cut : cuts) {
            if (!cut->is_water) {
                mesh_of(chunk).add_screens(cut->loop, grid_.bounds(chunk), z, wall_height_m);
            }
        }
    }

    void carve_chunk(uint32_t chunk, std::span<const Stencil> stencils, const Plane& plane) {
        const Point low = grid_.low_corner(chunk);
        for (const Cutting& cutting :
             carve(low, low + Point{chunk_size_units, chunk_size_units}, stencils)) {
            mesh_of(chunk).add_polygon(cutting.corners, plane, cutting.area,
                                       content_.rules.areas[cutting.area].cost);
        }
    }

    void spend(uint64_t steps) {
        steps_ += steps;
        require(steps_ <= max_bake_steps,
                "the level has too many large outlines; split them into smaller ones");
    }

    const Content& content_;
    const ChunkGrid& grid_;
    Vector<ChunkDraft> drafts_;
    uint32_t zone_;
    uint64_t& steps_;
};

} // namespace

Vector<ChunkDraft> draft_zone(const Content& content, const ChunkGrid& grid, uint32_t zone,
                              const ZoneSource& source, uint64_t& steps) {
    return Drafter(content, grid, zone, steps).run(source);
}

} // namespace thorp
