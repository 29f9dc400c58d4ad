// The polygons that a walk passes through, and the taut string through them.
#pragma once

#include "sim/nav/mesh.hpp"

namespace thorp {

/// The extent of a walk. Cost is length weighted by the areas crossed.
struct Stride {
    float metres = far_away;
    float cost = far_away;

    [[nodiscard]] bool is_possible() const { return cost < far_away; }
};

struct Corner {
    Vec2 at;
    PolygonRef polygon;
    Stride from_previous{0, 0};
    int8_t wall = 0; ///< 1 if it bends round a wall on its left, -1 on its right, 0 in the open.
    uint32_t portal = 0; ///< Counted along the corridor.
};

/// The point of a portal by which the walk between two points is shortest: straight through, or
/// reflected if both are on one side.
inline Vec2 straightest_crossing(Vec2 start, Vec2 end, Vec2 from, Vec2 to) {
    const float near = std::abs(cross(end - start, from - start));
    const float far = std::abs(cross(end - start, to - start));
    return nearest_on_segment(start, end, mix(from, to, near + far > 0 ? near / (near + far) : 0));
}

class Corridor {
public:
    void begin(const Mesh& mesh, PolygonRef polygon, Vec2 at);

    /// Searches on to a point in the same chunk as the corridor's end, without leaving that chunk.
    /// Adds the steps that it took to `work`. False if there is no such way.
    bool extend_within_chunk(const Mesh& mesh, PolygonRef polygon, Vec2 at, uint32_t& work);

    /// Goes on to a point in the same chunk through sides that are known. If `backwards`, they lead
    /// from there to here.
    void follow(const Mesh& mesh, std::span<const uint32_t> sides, bool backwards,
                const Footing& to);

    /// Steps from the corridor's end through one of its chunk's sides, or `no_index`, into a
    /// polygon that touches it there.
    void cross_into(const Mesh& mesh, uint32_t side, PolygonRef polygon);

    /// Appends those that it has passed through.
    void list_sides(Vector<uint32_t>& sides) const;

    /// The cheapest line through the corridor, both ends included. Valid until the next change.
    std::span<const Corner> pull();

    /// After that: asks for the ground round each corner in the open, where a short cut will be
    /// tried.
    void prefetch_open_corners(const Mesh& mesh) const;

private:
    struct Portal {
        Vec2 left;
        Vec2 right;
        Vec2 crossing; ///< Where the search crossed it.
        PolygonRef into;
        float cost = 1; ///< Of a metre beyond it.
        uint32_t side = no_index;
        bool left_is_wall = false;
        bool right_is_wall = false;
    };
    struct Node {
        Vec2 at;
        float cost = far_away;
        uint32_t parent = no_index;
        bool closed = false;
    };
    class Search;

    Portal& add_portal(const ChunkMesh& chunk, uint32_t side, PolygonRef into,
                       bool backwards = false);
    void pull_between(size_t first, size_t last);
    void pull_between_changes_of_cost();
    void add_corner(Vec2 at, size_t portal, int8_t wall);

    Vector<Portal> portals_; // The first is the start, with no width.
    Vec2 end_;
    Vector<Node> nodes_;
    Vector<Corner> corners_;
    Vector<std::pair<size_t, size_t>> refractions_; // (portal, corner) wherever the cost changes.
};

/// The cheapest walk between two points of one chunk that stays inside it. Appends the sides that
/// it passes to `sides`, unless that is null.
[[nodiscard]] Stride stride_within_chunk(const Mesh& mesh, const Footing& from, const Footing& to,
                                         uint32_t& work, Vector<uint32_t>* sides = nullptr);

} // namespace thorp
