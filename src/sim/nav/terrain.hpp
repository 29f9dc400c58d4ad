#pragma once

#include "sim/nav/connectivity.hpp"
#include "sim/nav/zone_detail.hpp"

namespace thorp {

/// A chunk's polygons before stitching. They may be none.
struct ChunkDraft {
    uint32_t chunk = 0;
    ChunkMesh mesh;
};

/// Where a position enters the graph of gates.
struct Anchor {
    Footing footing; ///< Without a polygon in a zone that sleeps.
    uint32_t chunk = 0;
    uint32_t region = 0;
};

class Tiling;

/// All the ground of a world: the meshes and their summaries. A copy shares every chunk.
class Terrain {
public:
    Mesh mesh;
    Vector<Shared<ChunkSummary>> summaries; ///< Null where there is no floor.
    Shared<Fixtures> fixtures;
    /// By zone, or null. No way may cost less now than it did when it was indexed.
    Vector<Shared<GateIndex>> indexes;

    /// Steers coarse routes within the first zone, where that is too large for an index. Usually
    /// null.
    Shared<DistanceTable> guide;

    Vector<uint32_t> crowded_chunks; ///< Sorted. To pass through one costs `toll` times more.
    float toll = 0;
    const Tiling* tiling = nullptr; ///< Null unless exact routes go by tiles.

    [[nodiscard]] bool is_crowded(uint32_t chunk) const {
        return std::binary_search(crowded_chunks.begin(), crowded_chunks.end(), chunk);
    }

    [[nodiscard]] float dearness_of(uint32_t chunk) const {
        return is_crowded(chunk) ? 1 + toll : 1;
    }

    /// Installs and stitches drafts. Returns the chunks whose summaries are now out of date.
    Vector<uint32_t> replace_meshes(Vector<ChunkDraft> drafts);
    /// It also finds the islands again.
    void update_summaries(std::span<const uint32_t> chunks);
    /// Likewise, but it costs only what it touches. Nothing else may have changed since either.
    void revise_summaries(std::span<const uint32_t> sorted_chunks);

    [[nodiscard]] ZoneChunks chunks_of(uint32_t zone) const;
    /// `update_summaries` must follow, if only for no chunks.
    void put_zone(uint32_t zone, const ZoneChunks& chunks);

    /// The nearest floor within `reach_m`. In a zone that sleeps, the position is taken on trust,
    /// and belongs to the region of the nearest gate or landmark.
    [[nodiscard]] std::optional<Anchor> anchor(const Position& position, float reach_m) const;

    [[nodiscard]] Anchor anchor_at(const Footing& footing) const {
        return {footing, footing.polygon.chunk(), mesh.polygon(footing.polygon).region};
    }

    /// Two regions on different islands have no way between them.
    [[nodiscard]] uint32_t island_of(uint32_t chunk, uint32_t region) const {
        return connectivity_.island_of(chunk, region);
    }

    [[nodiscard]] uint32_t island_count() const;

    /// A quick guess: the straight line, by way of doors if the zones differ.
    [[nodiscard]] float rough_distance(const Position& from, const Position& to) const {
        return from.zone == to.zone ? distance(from.at, to.at)
                                    : rough_distance_between_zones(from, to);
    }

    /// Moves two positions through doors until they share a zone, and gives the straight metres and
    /// the doors' costs that this took. Empty if no doors join them.
    [[nodiscard]] std::optional<float> lead_into_one_zone(Position& from, Position& to) const;

private:
    /// A zone's door towards the first zone.
    struct WayOut {
        LinkEnd inside;
        uint32_t depth = no_index; ///< In doors.
    };

    void summarise_again(std::span<const uint32_t> chunks);
    void find_ways_out();
    [[nodiscard]] std::optional<Anchor> anchor_without_mesh(const Position& position) const;
    [[nodiscard]] float rough_distance_between_zones(Position from, Position to) const;

    Connectivity connectivity_;
    Vector<WayOut> ways_out_;
};

} // namespace thorp
