#pragma once

#include "sim/nav/mesh.hpp"

namespace thorp {

/// A chunk's mesh with portals wherever its edges run along other polygons' edges, in this chunk
/// or the four beside it. Edges need not share their ends, so T-junctions join too.
///
/// It reads only polygons' corners, never their portals, and regions depend on this chunk alone.
/// So chunks can be stitched in any order, and a change reaches no further than the next chunk.
[[nodiscard]] ChunkMesh stitch(const Mesh& mesh, uint32_t chunk);

} // namespace thorp
