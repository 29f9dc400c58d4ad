// The walk mesh of one chunk. It covers where a body's centre may be.
#pragma once

#include "sim/nav/chunk_grid.hpp"

namespace thorp {

constexpr uint32_t polygon_index_bits = 14;
constexpr uint32_t max_polygons_per_chunk = (1U << polygon_index_bits) - 1;
/// Edges nearer than this are welded, which forgives rounding and the seams of engines' meshes.
constexpr float weld_m = 0.012F;
/// The greatest difference in height that people walk across.
constexpr float step_height_m = 0.45F;

struct PolygonRef {
    uint32_t bits = no_index;

    static PolygonRef make(uint32_t chunk, uint32_t index) {
        return {chunk << polygon_index_bits | index};
    }
    [[nodiscard]] uint32_t chunk() const { return bits >> polygon_index_bits; }
    [[nodiscard]] uint32_t index() const { return bits & max_polygons_per_chunk; }
    explicit operator bool() const { return bits != no_index; }
    friend bool operator==(PolygonRef, PolygonRef) = default;
};

struct Plane {
    Vec2 anchor;
    float z = 0;
    Vec2 gradient;

    [[nodiscard]] float z_at(Vec2 at) const { return z + dot(gradient, at - anchor); }
};

/// A stretch of a polygon's boundary that is all wall, or all portal to one neighbour.
struct Side {
    Vec2 start;
    Vec2 end;
    Vec2 outwards; ///< A unit normal.
    PolygonRef neighbour;
    bool starts_edge = false; ///< An edge with several neighbours is several sides.
    bool blocks_sight = false;
    /// Whether a wall of this chunk touches each end, so that no way can cut that corner.
    bool starts_at_wall = false;
    bool ends_at_wall = false;

    [[nodiscard]] float distance_outside(Vec2 at) const { return dot(at - start, outwards); }
};

struct Polygon {
    uint32_t first_side = 0;
    uint32_t side_count = 0;
    Plane plane;
    Box bounds;
    float cost = 1;
    uint16_t region = 0; ///< Polygons that connect inside the chunk share one.
    uint8_t area = 0;
};

/// A stretch of boundary that can be seen across, such as a river bank.
struct OpenEdge {
    Vec2 start;
    Vec2 end;
    float low_z = 0; ///< It opens the edges of floors between these two heights.
    float high_z = 0;
};

/// Blocks sight though no floor may end at it, as when a stall is built round a pillar.
struct Screen {
    Side side;
    Plane foot;
    float height_m = 0;
};

struct ChunkMesh {
    Vector<Polygon> polygons;
    Vector<Side> sides; ///< Anticlockwise round each polygon.
    uint32_t region_count = 0;
    float least_cost = 1; ///< Of a metre in any of its polygons. Stitching sets these two.
    bool has_one_cost = true;
    Vector<OpenEdge> open_edges;
    Vector<Screen> screens;

    [[nodiscard]] std::span<const Side> sides_of(const Polygon& polygon) const {
        return {sides.data() + polygon.first_side, polygon.side_count};
    }

    /// Adds a strictly convex, anticlockwise polygon with walls all round, to be stitched later.
    void add_polygon(const Outline& corners, const Plane& plane, uint8_t area, float cost);
    /// What `add_polygon` was given.
    [[nodiscard]] Outline corners_of(const Polygon& polygon) const;
    /// Keeps those edges of a loop that come near `bounds`.
    void add_open_edges(std::span<const Point> loop, const Box& bounds, float low_z, float high_z);
    /// Likewise.
    void add_screens(std::span<const Point> loop, const Box& bounds, float foot_z, float height_m);
};

} // namespace thorp
