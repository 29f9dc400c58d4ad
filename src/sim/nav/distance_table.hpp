// How far it is between two spots of the first zone, with no search. A node is a connected piece of
// ground within one cell. Cells are chunks in the lowest tier, and twice as wide in each one above.
// Four by four of them make a block, and a node knows by how much the cheapest way to each node in
// its own and the adjoining blocks is longer than the straight line. Two spots climb the tiers
// until their nodes know each other.
#pragma once

#include "base/ids.hpp"
#include "base/maths.hpp"
#include "base/memory.hpp"
#include "base/prefetch.hpp"

#include <algorithm>
#include <array>

namespace thorp {

/// Where a position enters the distance table. It depends only on the baked level, so callers may
/// cache it.
struct Waymark {
    uint32_t node = no_index; ///< None in another zone, off the floor or inside a plot.

    [[nodiscard]] bool is_known() const { return node != no_index; }
};

/// How long a way can be that the table puts at `metres`, with that doubt.
[[nodiscard]] inline float longest_way_m(float metres, float doubt_m) {
    constexpr float slack_share = 0.15F;
    constexpr float slack_m = 24;
    return metres + std::max(metres * slack_share, doubt_m) + slack_m;
}

/// Where a way of at most that length can lie: the box round its ellipse.
[[nodiscard]] inline Box bounds_of_way(Vec2 from, Vec2 to, float longest_m) {
    const float longest_squared = square(longest_m);
    const Vec2 apart = to - from;
    const Vec2 size{std::sqrt(std::max(longest_squared - square(apart.y), square(apart.x))),
                    std::sqrt(std::max(longest_squared - square(apart.x), square(apart.y)))};
    return {(from + to - size) * 0.5F, (from + to + size) * 0.5F};
}

/// It knows no links, and never changes.
struct DistanceTable {
    /// They are numbered tier by tier, and within a tier block by block.
    struct Node {
        uint16_t column = 0; ///< Of its block.
        uint16_t row = 0;
        uint32_t parent = no_index; ///< None once it is a whole island.
        /// Plus a later node's number, where their excess is: if that is in the same row of blocks,
        /// and if it is in the next. The sum may wrap round.
        std::array<uint32_t, 2> bases{};
        /// How much longer its ways may be than its parent's, as from deep in a dead end.
        float doubt_m = 0;
    };

    struct Square {
        uint64_t digest = 0; ///< Of the summary that was measured.
        uint32_t first_node = 0;
        uint32_t node_count = 0;
    };

    static constexpr uint16_t no_way = 0xFFFF;
    /// Of the lowest tier's excesses. It doubles with each tier.
    static constexpr float finest_unit_m = 0.125F;

    Vector<Node> nodes;
    Vector<uint16_t> excesses;
    Vector<Square> squares; ///< By chunk. Empty if the ground is too intricate for a table.

    /// The regions are those of the ground with a building on every plot.
    [[nodiscard]] Waymark waymark_of(uint32_t chunk, uint32_t region) const {
        const bool is_known = chunk < squares.size() && region < squares[chunk].node_count;
        return {is_known ? squares[chunk].first_node + region : no_index};
    }
    [[nodiscard]] bool has_measured(uint32_t chunk, uint64_t digest) const {
        return chunk < squares.size() && squares[chunk].digest == digest;
    }

    /// For two nodes of one tier, the earlier first. `no_index` unless their blocks adjoin.
    [[nodiscard]] uint32_t entry_of(uint32_t early, uint32_t late) const {
        const auto rows = static_cast<uint32_t>(nodes[late].row - nodes[early].row);
        const auto columns = static_cast<uint32_t>(nodes[late].column - nodes[early].column + 1);
        return rows <= 1 && columns <= 2 ? nodes[early].bases[rows] + late : no_index;
    }

    /// How much longer than the straight line the way is. Negative if it knows none.
    [[nodiscard]] float excess_m(Waymark from, Waymark to) const {
        float unit_m = finest_unit_m;
        for (; from.is_known() && to.is_known(); climb(from, to)) {
            if (const uint32_t entry = entry_of(from, to);
                entry != no_index && excesses[entry] != no_way) {
                return static_cast<float>(excesses[entry]) * unit_m;
            }
            unit_m *= 2;
        }
        return -1;
    }

    /// By how much `excess_m` may fall short, since it takes nodes of an upper tier for these two.
    [[nodiscard]] float doubt_m(Waymark from, Waymark to) const {
        float metres = 0;
        for (; from.is_known() && to.is_known(); climb(from, to)) {
            if (const uint32_t entry = entry_of(from, to);
                entry != no_index && excesses[entry] != no_way) {
                break;
            }
            metres += nodes[from.node].doubt_m + nodes[to.node].doubt_m;
        }
        return metres;
    }

    void prefetch_excess(Waymark from, Waymark to) const {
        for (; from.is_known() && to.is_known(); climb(from, to)) {
            if (const uint32_t entry = entry_of(from, to); entry != no_index) {
                prefetch(&excesses[entry]);
                return;
            }
        }
    }

    [[nodiscard]] size_t bytes() const {
        return nodes.size() * sizeof(Node) + excesses.size() * sizeof(uint16_t) +
               squares.size() * sizeof(Square);
    }

private:
    [[nodiscard]] uint32_t entry_of(Waymark a, Waymark b) const {
        return entry_of(std::min(a.node, b.node), std::max(a.node, b.node));
    }
    void climb(Waymark& a, Waymark& b) const {
        a.node = nodes[a.node].parent;
        b.node = nodes[b.node].parent;
    }
};

} // namespace thorp
