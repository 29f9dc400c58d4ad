#include "sim/content/level_source.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "sim/content/whole_polygon.hpp"

namespace thorp {
namespace {

/// Origins lie on this grid, so a level of ordinary size near (0, 0) keeps its own coordinates.
constexpr double origin_grid_m = 1024;

int32_t origin_near(float metres) {
    return to_units(nearest_whole(metres / origin_grid_m) * origin_grid_m);
}

uint64_t hash_point(uint64_t hash, Point point, int32_t z) {
    for (const int32_t coordinate : {point.x, point.y, z}) {
        hash = hash_combine(hash, static_cast<uint32_t>(coordinate));
    }
    return hash;
}

} // namespace

Point3 checked_point(double x, double y, double z) {
    for (const double coordinate : {x, y, z}) {
        require(std::abs(coordinate) <= max_coordinate_m, "a coordinate is ", coordinate,
                " m but must be within ", nearest_whole(max_coordinate_m), " m of zero");
    }
    return {{to_units(x), to_units(y)}, to_units(z)};
}

Outline checked_outline(Outline points) {
    require(points.size() <= max_outline_points, "an outline has ", points.size(),
            " points but the limit is ", max_outline_points);
    require(!edges_cross(points, points),
            "an outline crosses itself; list its points in order round the edge");
    tidy_outline(points);
    require(signed_area_m2(points) > 0, "an outline needs three points or more, not all in line");
    return points;
}

uint32_t LevelSource::add_zone(std::string_view key, float widest_margin_m) {
    require(is_key(key), "a zone's key must be 1 to ", max_key_bytes, " bytes of UTF-8");
    require(zones_.size() < max_zones, "too many zones: the limit is ", max_zones);
    require(widest_margin_m >= 0, "a zone's margin must not be negative");
    for (const ZoneSource& zone : zones_) {
        require(zone.key != key, "there is already a zone '", key, "'");
    }
    ZoneSource& zone = zones_.emplace_back();
    zone.key = key;
    zone.widest_margin_m = widest_margin_m;
    return count_of(zones_) - 1;
}

ZoneSource& LevelSource::checked_zone(uint32_t zone, size_t new_points) {
    require(zone < zones_.size(), "there is no zone ", zone);
    require(point_count_ + new_points <= max_level_points,
            "the level has too many points: the limit is ", max_level_points);
    point_count_ += new_points;
    return zones_[zone];
}

void LevelSource::add_shape(uint32_t zone, Shape shape) {
    shape.outline = checked_outline(std::move(shape.outline));
    checked_zone(zone, shape.outline.size()).shapes.push_back(std::move(shape));
}

void LevelSource::add_polygon(uint32_t zone, FloorPolygon polygon) {
    require(polygon.corners.size() >= 3 && polygon.corners.size() <= max_polygon_corners,
            "a polygon has ", polygon.corners.size(), " corners but must have 3 to ",
            max_polygon_corners);
    require_convex(polygon.corners);
    ZoneSource& its_zone = checked_zone(zone, polygon.corners.size());
    its_zone.polygons.push_back(std::move(polygon));
}

void LevelSource::add_link(LinkSource link) {
    require(is_key(link.key), "a link's key must be 1 to ", max_key_bytes, " bytes of UTF-8");
    require(links_.size() < max_links, "too many links: the limit is ", max_links);
    require(link.from.zone < zones_.size() && link.to.zone < zones_.size(), "link '", link.key,
            "' ends in a zone that does not exist");
    require(link.seconds >= 0 && link.seconds <= longest_link_s, "link '", link.key,
            "' must take from 0 to ", longest_link_s, " seconds");
    for (const LinkSource& known : links_) {
        require(known.key != link.key, "there is already a link '", link.key, "'");
    }
    links_.push_back(std::move(link));
}

void LevelSource::move_to_origins() {
    for (ZoneSource& zone : zones_) {
        const Box bounds = floor_bounds(zone);
        const Vec2 size = bounds.high - bounds.low;
        require(size.x > 0, "zone '", zone.key, "' has no floor");
        require(std::max(size.x, size.y) <= max_zone_size_m, "zone '", zone.key, "' is ",
                std::max(size.x, size.y), " m across but the limit is ", max_zone_size_m, " m");
        zone.origin = {origin_near(bounds.centre().x), origin_near(bounds.centre().y)};
        for (Shape& shape : zone.shapes) {
            for (Point& point : shape.outline) {
                point = point - zone.origin;
            }
        }
        for (FloorPolygon& polygon : zone.polygons) {
            for (Point3& corner : polygon.corners) {
                corner.at = corner.at - zone.origin;
            }
        }
        zone.digest = digest_of(zone);
    }
}

ZoneSource LevelSource::take_geometry(uint32_t zone) {
    ZoneSource& kept = zones_[zone];
    return {kept.key,
            std::exchange(kept.shapes, {}),
            std::exchange(kept.polygons, {}),
            kept.widest_margin_m,
            kept.origin,
            kept.digest};
}

Position LevelSource::position_of(Location location) const {
    return {to_metres(location.point.at - zones_[location.zone].origin),
            to_metres(location.point.z), location.zone};
}

uint64_t LevelSource::hash() const {
    uint64_t hash = 0;
    for (const ZoneSource& zone : zones_) {
        hash = hash_combine(hash ^ hash_text(zone.key), zone.digest);
    }
    for (const LinkSource& link : links_) {
        hash = hash_combine(hash_combine(hash, from_seconds(link.seconds)), link.one_way ? 1 : 0);
        for (const Location& end : {link.from, link.to}) {
            hash = hash_point(hash ^ end.zone, end.point.at, end.point.z);
        }
    }
    return hash;
}

uint64_t digest_of(const ZoneSource& zone) {
    uint64_t hash = hash_point(0, zone.origin, to_units(std::min(zone.widest_margin_m, 1.0F)));
    for (const Shape& shape : zone.shapes) {
        hash = hash_combine(hash ^ hash_text(shape.area), static_cast<uint64_t>(shape.kind));
        for (const Point point : shape.outline) {
            hash = hash_point(hash, point, shape.z);
        }
    }
    for (const FloorPolygon& polygon : zone.polygons) {
        hash = hash_combine(hash ^ hash_text(polygon.area), polygon.open_edges);
        for (const Point3& corner : polygon.corners) {
            hash = hash_point(hash, corner.at, corner.z);
        }
    }
    return hash;
}

Box floor_bounds(const ZoneSource& zone) {
    Box bounds;
    for (const Shape& shape : zone.shapes) {
        if (shape.kind == ShapeKind::floor) {
            bounds.include(bounds_of(shape.outline).low);
            bounds.include(bounds_of(shape.outline).high);
        }
    }
    for (const FloorPolygon& polygon : zone.polygons) {
        for (const Point3& corner : polygon.corners) {
            bounds.include(to_metres(corner.at));
        }
    }
    return bounds;
}

} // namespace thorp
