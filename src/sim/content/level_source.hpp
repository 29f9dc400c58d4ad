// A level as a game or a file gives it, before it is baked into a walk mesh. Every function here
// checks what it is given, and throws InputError with the cause.
#pragma once

#include "base/ids.hpp"
#include "base/outline.hpp"

#include <string_view>

namespace thorp {

constexpr double max_coordinate_m = 250000;
constexpr float max_zone_size_m = 16000;
constexpr uint32_t max_zones = 4096;
constexpr uint32_t max_links = 65536;
constexpr float longest_link_s = 86400;
constexpr uint32_t max_outline_points = 4096;
constexpr uint32_t max_polygon_corners = 32;
constexpr size_t max_level_points = size_t{1} << 23U;

struct Point3 {
    Point at;
    int32_t z = 0;
};

/// From metres. Refuses what is not a number, or further out than `max_coordinate_m`.
[[nodiscard]] Point3 checked_point(double x, double y, double z);

/// Anticlockwise, without repeated points. Refuses one that is empty or crosses itself.
[[nodiscard]] Outline checked_outline(Outline points);

enum class ShapeKind : uint8_t {
    floor, ///< People can walk here.
    wall,  ///< Blocks walking and sight.
    water, ///< Blocks walking only.
    area,  ///< Changes the cost of the floor under it. Of two, the later wins.
};

/// An outline at the faces of the walls. Shapes at one height make a storey.
struct Shape {
    ShapeKind kind = ShapeKind::floor;
    Outline outline;
    int32_t z = 0;
    String area;
    bool is_building = false; ///< A wall that maps draw with its place instead.
};

/// A convex piece of a ready-made mesh: bodies' centres may be anywhere on it.
struct FloorPolygon {
    Vector<Point3> corners;
    String area;
    uint32_t open_edges = 0; ///< Bit i: the edge from corner i does not block sight.
};

struct ZoneSource {
    String key;
    Vector<Shape> shapes;
    Vector<FloorPolygon> polygons;
    float widest_margin_m = far_away; ///< Caps how far the mesh keeps from the shapes' faces.
    Point origin;                     ///< Where its positions count from; see `move_to_origins`.
    /// Of all but its key. `move_to_origins` sets it, and it outlasts the geometry.
    uint64_t digest = 0;
};

struct Location {
    uint32_t zone = 0;
    Point3 point;
};

/// A way between two places that is not walked: a door to another zone, a ladder, a ferry.
struct LinkSource {
    String key;
    Location from;
    Location to;
    float seconds = 0;
    bool one_way = false;
    String defined_at; ///< For messages.
};

class LevelSource {
public:
    uint32_t add_zone(std::string_view key, float widest_margin_m = far_away);
    void add_shape(uint32_t zone, Shape shape);
    void add_polygon(uint32_t zone, FloorPolygon polygon);
    void add_link(LinkSource link);

    /// Gives each zone an origin near its middle and moves its contents there. Do this last.
    void move_to_origins();
    /// Gives a zone, and keeps only what is not its shapes and polygons.
    [[nodiscard]] ZoneSource take_geometry(uint32_t zone);
    /// For a zone whose true geometry lies in a pack.
    void set_digest(uint32_t zone, uint64_t digest) { zones_[zone].digest = digest; }

    [[nodiscard]] Position position_of(Location location) const;

    [[nodiscard]] const Vector<ZoneSource>& zones() const { return zones_; }
    [[nodiscard]] const Vector<LinkSource>& links() const { return links_; }
    [[nodiscard]] uint64_t hash() const;

private:
    ZoneSource& checked_zone(uint32_t zone, size_t new_points);

    Vector<ZoneSource> zones_;
    Vector<LinkSource> links_;
    size_t point_count_ = 0;
};

[[nodiscard]] uint64_t digest_of(const ZoneSource& zone);

/// The extent of a zone's floors and polygons.
[[nodiscard]] Box floor_bounds(const ZoneSource& zone);

} // namespace thorp
