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
};

class Corridor {
public:
    void begin(PolygonRef polygon, Vec2 at);

    /// Searches on to a point in the same chunk as the corridor's end, without leaving that chunk.
    /// Adds the steps that it took to `work`. False if there is no such way.
    bool extend_within_chunk(const Mesh& mesh, PolygonRef polygon, Vec2 at, uint32_t& work);

    /// Steps from the corridor's end into a polygon that touches it there.
    void cross_into(const Mesh& mesh, PolygonRef polygon);

    /// The cheapest line through the corridor, both ends included. Valid until the next change.
    std::span<const Corner> pull(const Mesh& mesh);

private:
    struct Portal {
        Vec2 left;
        Vec2 right;
        Vec2 crossing; ///< Where the search crossed it.
        PolygonRef into;
    };
    struct Node {
        Vec2 at;
        float cost = far_away;
        uint32_t parent = no_index;
        bool closed = false;
    };
    class Search;

    void pull_between(const Mesh& mesh, size_t first, size_t last);
    void pull_between_changes_of_cost(const Mesh& mesh);
    void add_corner(const Mesh& mesh, Vec2 at, size_t portal);

    Vector<Portal> portals_; // The first is the start, with no width.
    Vec2 end_;
    Vector<Node> nodes_;
    Vector<Corner> corners_;
    Vector<std::pair<size_t, size_t>> refractions_; // (portal, corner) wherever the cost changes.
};

/// The cheapest walk between two points of one chunk that stays inside it.
[[nodiscard]] Stride stride_within_chunk(const Mesh& mesh, const Footing& from, const Footing& to,
                                         uint32_t& work);

} // namespace thorp
