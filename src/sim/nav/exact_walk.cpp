#include "sim/nav/exact_walk.hpp"

#include "base/prefetch.hpp"
#include "base/thread_local.hpp"

namespace thorp {
namespace {

/// What a summary remembers of a hop.
struct KnownWay {
    std::span<const uint32_t> sides;
    bool backwards = false;
    bool is_known = false;
};

const ThreadLocal<Corridor> route_corridor;
const ThreadLocal<Vector<KnownWay>> route_ways;

KnownWay way_of(const Terrain& terrain, const Hop& hop) {
    const ChunkSummary& summary = *terrain.summaries[hop.to.polygon.chunk()];
    if (hop.entrance == no_index || hop.exit == nullptr || summary.ways.empty()) {
        return {};
    }
    const auto exit = static_cast<uint32_t>(hop.exit - summary.gates.data());
    const auto [earlier, later] = std::minmax(hop.entrance, exit);
    return {later != earlier ? summary.way(later, earlier) : std::span<const uint32_t>(),
            hop.entrance < exit, true};
}

/// Each pass asks for all that the next will read, so that the waits for memory overlap.
void fetch_ways(const Terrain& terrain, std::span<const Hop> hops, Vector<KnownWay>& ways) {
    for (const Hop& hop : hops) {
        const ChunkMesh& chunk = *terrain.mesh.chunks[hop.to.polygon.chunk()];
        prefetch(&chunk.polygons);
        prefetch(&chunk.has_one_cost);
    }
    ways.resize(hops.size());
    for (size_t index = 0; index < hops.size(); ++index) {
        ways[index] = way_of(terrain, hops[index]);
        prefetch(ways[index].sides.data());
    }
    for (size_t index = 0; index < hops.size(); ++index) {
        const Hop& hop = hops[index];
        const ChunkMesh& chunk = *terrain.mesh.chunks[hop.to.polygon.chunk()];
        for (const uint32_t side : ways[index].sides) {
            prefetch(&chunk.sides[side]);
        }
        if (hop.exit != nullptr && hop.exit->side != no_index) {
            prefetch(&chunk.sides[hop.exit->side]);
        }
    }
}

} // namespace

std::span<const Corner> corners_along(const Terrain& terrain, std::span<const Hop> hops,
                                      uint32_t& work) {
    const Mesh& mesh = terrain.mesh;
    Vector<KnownWay>& ways = *route_ways;
    fetch_ways(terrain, hops, ways);
    Corridor& corridor = *route_corridor;
    corridor.begin(mesh, hops[0].from.polygon, hops[0].from.position.at);
    for (size_t index = 0; index < hops.size(); ++index) {
        const Hop& hop = hops[index];
        if (index > 0) {
            corridor.cross_into(mesh, hops[index - 1].exit->side, hop.from.polygon);
        }
        if (ways[index].is_known) {
            ++work;
            corridor.follow(mesh, ways[index].sides, ways[index].backwards, hop.to);
        } else if (!corridor.extend_within_chunk(mesh, hop.to.polygon, hop.to.position.at, work)) {
            return {};
        }
    }
    const std::span<const Corner> corners = corridor.pull();
    corridor.prefetch_open_corners(mesh);
    return corners;
}

} // namespace thorp
