// The level's largest stretch of floor is green, and any that has no way to it is red.
#include "sim/world/islands.hpp"

#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_islands(const World& world, Canvas& canvas) {
    constexpr uint32_t mainland_colour = 0x8FCB7A90;
    constexpr uint32_t cut_off_colour = 0xE8604C90;
    const Terrain& terrain = world.ground().terrain();
    const Mesh& mesh = terrain.mesh;
    const Vector<Island>& islands = world.town().survey.largest_islands;
    const std::optional<Anchor> mainland =
        islands.empty() ? std::nullopt : terrain.anchor(islands[0].middle, chunk_size_m);
    mesh.grid.for_chunks_in(canvas.zone(), canvas.bounds(), [&](uint32_t chunk) {
        for (uint32_t index = 0; mesh.has(PolygonRef::make(chunk, index)); ++index) {
            const PolygonRef ref = PolygonRef::make(chunk, index);
            const bool is_mainland =
                mainland && terrain.island_of(chunk, mesh.polygon(ref).region) ==
                                terrain.island_of(mainland->chunk, mainland->region);
            const std::span<const Side> sides = mesh.sides(ref);
            for (const Side& side : sides.subspan(1, sides.size() - 2)) {
                canvas.triangle({mesh.footing(ref, sides[0].start).position,
                                 mesh.footing(ref, side.start).position,
                                 mesh.footing(ref, side.end).position},
                                is_mainland ? mainland_colour : cut_off_colour);
            }
        }
    });
}

Overlay islands_overlay("islands", draw_islands);

} // namespace
} // namespace thorp
