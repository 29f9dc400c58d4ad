// What is known of a chunk when its mesh is not in memory: the gates into it, and the cost of
// walking between them. Long routes are found over these alone.
#pragma once

#include "base/disjoint_sets.hpp"
#include "sim/nav/corridor.hpp"

#include <array>

namespace thorp {

constexpr uint32_t max_links_per_chunk = 256;

struct Link {
    std::array<Position, 2> ends;
    std::array<uint32_t, 2> chunks{};
    float seconds = 0;
    float cost = 0;
    bool one_way = false;
    Shared<Vector<String>> locked_to; ///< Null unless it is locked.
};

/// One end of a link: twice the link's index, plus which end.
struct LinkEnd {
    uint32_t number = 0;

    [[nodiscard]] uint32_t link() const { return number / 2; }
    [[nodiscard]] uint32_t end() const { return number % 2; }
    [[nodiscard]] LinkEnd other() const { return {number ^ 1U}; }
};

/// The middle of an opening in a chunk's border, or the end of a link.
struct Gate {
    Footing footing;
    uint32_t region = 0;
    uint32_t beyond = no_index; ///< The chunk that it leads to.
    /// For an opening, its border and its place along it, which the chunk beyond counts alike.
    Border border = Border::east;
    uint32_t rank = no_index;
    LinkEnd link;             ///< Otherwise.
    uint32_t side = no_index; ///< Of the mesh: the portal that an opening lies in.

    [[nodiscard]] bool is_link() const { return rank == no_index; }
};

/// A position whose region is remembered, so that it can be found without the mesh.
struct Landmark {
    Position position;
    uint32_t region = 0;
};

struct ChunkSummary {
    /// Of the gates and strides. The same ground gives the same, however it came.
    uint64_t digest = 0;
    Vector<Gate> gates;     ///< By border, then the links.
    Vector<Stride> strides; ///< From every gate to every gate.
    /// The portals that each stride passes, so that an exact route need not search for them: for
    /// each pair of gates, where its list begins; then the lists. Empty if there are very many
    /// gates.
    Vector<uint32_t> ways;
    std::array<uint32_t, border_count + 1> first_gate{};
    Vector<Landmark> landmarks;
    uint32_t region_count = 0;

    /// The sides of the mesh from a gate to one that is earlier in the list.
    [[nodiscard]] std::span<const uint32_t> way(uint32_t from, uint32_t to) const {
        const uint32_t pair = from * (from - 1) / 2 + to;
        return {ways.data() + ways[pair], ways.data() + ways[pair + 1]};
    }

    [[nodiscard]] const Stride& stride(uint32_t from, uint32_t to) const {
        return strides[from * gates.size() + to];
    }

    /// The gate here that a gate of another chunk leads to; `no_index` if an obstacle covers it.
    [[nodiscard]] uint32_t arrival_from(const Gate& gate) const {
        if (!gate.is_link()) {
            return first_gate[static_cast<size_t>(opposite(gate.border))] + gate.rank;
        }
        for (uint32_t index = first_gate[border_count]; index < gates.size(); ++index) {
            if (gates[index].link.number == gate.link.other().number) {
                return index;
            }
        }
        return no_index;
    }
};

/// The parts of a level that stay put while obstacles come and go.
struct Fixtures {
    Vector<Link>
        links; ///< The level's, then one for each of `baked_doors`, then one for each thing.
    Vector<std::pair<uint32_t, uint32_t>> link_ends; ///< (chunk, LinkEnd's number), sorted.
    Vector<std::pair<uint32_t, uint32_t>> landmarks_by_chunk; ///< (chunk, landmark), sorted.
    Vector<Position> landmarks;
    Vector<Vector<LinkEnd>> doors_into; ///< By zone: the ends inside it of links from other zones.
    /// What a coarse search expects of a metre, where there are roads: a little less than plain
    /// ground. It then looks at a third as much, and may miss a way round that is slightly cheaper.
    float likely_cost = 1;
    float least_cost = 1; ///< Of a metre, anywhere.
    bool has_one_way_links = false;

    [[nodiscard]] const Position& position_of(LinkEnd end) const {
        return links[end.link()].ends[end.end()];
    }
    /// Enters the first `count` links in `link_ends` and `doors_into`.
    void index_links(uint32_t count, uint32_t zone_count);
    /// The zones that are still joined to each other when one is left out.
    [[nodiscard]] DisjointSets zones_joined_without(uint32_t left_out) const;
};

/// The chunk and the four beside it must be stitched.
[[nodiscard]] ChunkSummary summarise(const Mesh& mesh, const Fixtures& fixtures, uint32_t chunk);

} // namespace thorp
