#include "sim/nav/sight.hpp"

#include "sim/nav/mesh.hpp"

namespace thorp {
namespace {

struct SightLine {
    Vec2 from;
    Vec2 to;
    float from_z = 0;
    float to_z = 0;

    [[nodiscard]] bool meets_wall(const Side& wall, const Plane& floor, float height_m) const {
        // Someone who stands at the very edge of the mesh is not behind it.
        const float before = wall.distance_outside(from);
        const float after = wall.distance_outside(to);
        if (std::min(before, after) > -weld_m || std::max(before, after) < weld_m ||
            cross(to - from, wall.start - from) * cross(to - from, wall.end - from) > 0) {
            return false;
        }
        const float share = before / (before - after);
        const float above = mix(from_z, to_z, share) - floor.z_at(mix(from, to, share));
        return above >= 0 && above <= height_m;
    }

    [[nodiscard]] bool meets_floor(const Mesh& mesh, PolygonRef ref) const {
        const Plane& floor = mesh.polygon(ref).plane;
        const float before = from_z - floor.z_at(from);
        const float after = to_z - floor.z_at(to);
        return before * after < 0 &&
               mesh.depth_in(ref, mix(from, to, before / (before - after))) >= 0;
    }

    [[nodiscard]] bool meets(const Mesh& mesh, PolygonRef ref) const {
        const std::span<const Side> sides = mesh.sides(ref);
        return meets_floor(mesh, ref) ||
               std::any_of(sides.begin(), sides.end(), [&](const Side& side) {
                   return side.blocks_sight &&
                          meets_wall(side, mesh.polygon(ref).plane, wall_height_m);
               });
    }

    [[nodiscard]] bool meets_screen(const ChunkMesh& chunk) const {
        return std::any_of(chunk.screens.begin(), chunk.screens.end(), [&](const Screen& screen) {
            return meets_wall(screen.side, screen.foot, screen.height_m);
        });
    }
};

} // namespace

bool Mesh::can_see(const Position& from, const Position& to) const {
    const SightLine line{from.at, to.at, from.z + eye_height_m, to.z + eye_height_m};
    Box box;
    box.include(from.at);
    box.include(to.at);
    bool clear = from.zone == to.zone;
    grid.for_chunks_in(from.zone, box, [&](uint32_t chunk) {
        const uint32_t count = chunks[chunk] != nullptr ? count_of(chunks[chunk]->polygons) : 0;
        for (uint32_t index = 0; clear && index < count; ++index) {
            const PolygonRef ref = PolygonRef::make(chunk, index);
            clear = !polygon(ref).bounds.overlaps(box) || !line.meets(*this, ref);
        }
        clear = clear && (count == 0 || !line.meets_screen(*chunks[chunk]));
    });
    return clear;
}

} // namespace thorp
