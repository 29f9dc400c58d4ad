// Walls are red, edges that can be seen across blue, portals faint, and gates and links yellow.
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

uint32_t colour_of(const Side& side) {
    if (side.neighbour) {
        return 0xFFFFFF40;
    }
    return side.blocks_sight ? 0xFF5A4FFF : 0x4FC3FFFF;
}

void draw_walk_mesh(const World& world, Canvas& canvas) {
    constexpr uint32_t gate_colour = 0xFFE14FD0;
    constexpr float gate_radius_m = 0.2F;
    const Terrain& terrain = world.ground().terrain();
    const Mesh& mesh = terrain.mesh;
    mesh.grid.for_chunks_in(canvas.zone(), canvas.bounds(), [&](uint32_t chunk) {
        for (uint32_t index = 0; mesh.has(PolygonRef::make(chunk, index)); ++index) {
            const PolygonRef ref = PolygonRef::make(chunk, index);
            for (const Side& side : mesh.sides(ref)) {
                if (side.neighbour.bits > ref.bits) { // Each portal once, and every wall.
                    canvas.line(mesh.footing(ref, side.start).position,
                                mesh.footing(ref, side.end).position, colour_of(side));
                }
            }
        }
        if (const Shared<ChunkSummary>& summary = terrain.summaries[chunk]) {
            for (const Gate& gate : summary->gates) {
                if (gate.is_link() || gate.beyond > chunk) {
                    canvas.disc(gate.footing.position, gate_radius_m, gate_colour);
                }
            }
        }
    });
    for (const Link& link : terrain.fixtures->links) {
        canvas.line(link.ends[0], link.ends[1], gate_colour);
    }
}

Overlay walk_mesh_overlay("walk_mesh", draw_walk_mesh);

} // namespace
} // namespace thorp
