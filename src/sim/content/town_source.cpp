#include "sim/content/town_source.hpp"

#include "base/binary_archive.hpp"

namespace thorp {

namespace {

constexpr size_t max_file_name_bytes = 255;

struct StoredSource {
    Vector<std::pair<String, String>> files; ///< (name, text)
    String level_name;
    Vector<ZoneSource> zones;
    Vector<LinkSource> links;
};

String name_without_folder(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    return String(is_utf8(name) ? shortened(name, max_file_name_bytes) : "a file");
}

void describe_point(Archive& archive, Point& at, int32_t& z) {
    const Range<int32_t> range{-to_units(max_coordinate_m), to_units(max_coordinate_m)};
    archive.field("x", at.x, range);
    archive.field("y", at.y, range);
    archive.field("z", z, range);
}

void describe_geometry(Archive& archive, ZoneSource& zone) {
    archive.list("shapes", zone.shapes, max_level_points, [&](Shape& shape) {
        archive.field("kind", shape.kind, ShapeKind::area);
        archive.field("is_building", shape.is_building);
        archive.text("area", shape.area, max_key_bytes);
        archive.list("outline", shape.outline, max_outline_points,
                     [&](Point& point) { describe_point(archive, point, shape.z); });
    });
    archive.list("polygons", zone.polygons, max_level_points, [&](FloorPolygon& polygon) {
        archive.text("area", polygon.area, max_key_bytes);
        archive.field("open_edges", polygon.open_edges);
        archive.list("corners", polygon.corners, max_polygon_corners,
                     [&](Point3& corner) { describe_point(archive, corner.at, corner.z); });
    });
}

void describe_source(Archive& archive, StoredSource& source) {
    archive.list("files", source.files, max_town_files + 1, [&](std::pair<String, String>& file) {
        archive.text("name", file.first, max_file_name_bytes);
        archive.text("text", file.second, max_town_file_bytes);
    });
    archive.text("level_name", source.level_name, max_file_name_bytes);
    archive.list("zones", source.zones, max_zones, [&](ZoneSource& zone) {
        archive.key("key", zone.key);
        archive.field("widest_margin", zone.widest_margin_m);
        describe_geometry(archive, zone);
    });
    archive.list("links", source.links, max_links, [&](LinkSource& link) {
        archive.key("key", link.key);
        for (Location* end : {&link.from, &link.to}) {
            archive.field("zone", end->zone);
            describe_point(archive, end->point.at, end->point.z);
        }
        archive.field("seconds", link.seconds);
        archive.field("one_way", link.one_way);
    });
}

/// By the same checks as a level that a game builds.
void add_stored_zone(LevelSource& level, const ZoneSource& stored) {
    const uint32_t zone = level.add_zone(stored.key, stored.widest_margin_m);
    for (const Shape& shape : stored.shapes) {
        level.add_shape(zone, shape);
    }
    for (const FloorPolygon& polygon : stored.polygons) {
        level.add_polygon(zone, polygon);
    }
}

LevelSource level_of(const StoredSource& source) {
    LevelSource level;
    for (const ZoneSource& stored : source.zones) {
        add_stored_zone(level, stored);
    }
    for (const LinkSource& link : source.links) {
        level.add_link(link);
    }
    return level;
}

/// Leaves one floor of the same extent, which gives the zone the same origin and chunks.
void reduce_to_extent(ZoneSource& zone) {
    Point low{INT32_MAX, INT32_MAX};
    Point high{INT32_MIN, INT32_MIN};
    const auto include = [&](Point point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    };
    for (const Shape& shape : zone.shapes) {
        if (shape.kind == ShapeKind::floor) {
            std::for_each(shape.outline.begin(), shape.outline.end(), include);
        }
    }
    for (const FloorPolygon& polygon : zone.polygons) {
        for (const Point3& corner : polygon.corners) {
            include(corner.at);
        }
    }
    if (low.x < high.x && low.y < high.y) {
        zone.shapes = {{ShapeKind::floor, {low, {high.x, low.y}, high, {low.x, high.y}}, 0, {}}};
        zone.polygons.clear();
    }
}

Bytes bytes_of(StoredSource& source) {
    Bytes bytes;
    BinaryWriter writer(bytes);
    describe_source(writer, source);
    return bytes;
}

} // namespace

Bytes pack_source(std::span<const SourceFile> files, const LevelSource& level,
                  std::string_view level_name) {
    StoredSource source{{}, name_without_folder(level_name), level.zones(), level.links()};
    for (const SourceFile& file : files) {
        source.files.emplace_back(name_without_folder(file.name), file.text);
    }
    return bytes_of(source);
}

Bytes source_without_geometry(const Content& content) {
    StoredSource stored;
    BinaryReader reader(content.source);
    describe_source(reader, stored);
    const Vector<uint32_t>& kept = content.zones_with_streets;
    for (uint32_t zone = 0; zone < stored.zones.size(); ++zone) {
        if (std::find(kept.begin(), kept.end(), zone) == kept.end()) {
            reduce_to_extent(stored.zones[zone]);
        }
    }
    return bytes_of(stored);
}

Bytes pack_geometry(const ZoneSource& zone) {
    Bytes bytes;
    BinaryWriter writer(bytes);
    describe_geometry(writer, const_cast<ZoneSource&>(zone)); // Only a reader ever stores.
    return bytes;
}

void unpack_geometry(std::span<const uint8_t> geometry, ZoneSource& zone) {
    BinaryReader reader(geometry);
    describe_geometry(reader, zone);
    require(reader.rest().empty(), "the ground of zone '", zone.key, "' goes on past its end");
}

ZoneSource with_geometry(const ZoneSource& zone, std::span<const uint8_t> geometry) {
    ZoneSource whole = zone;
    unpack_geometry(geometry, whole);
    require(digest_of(whole) == zone.digest, "this is not the ground of zone '", zone.key, "'");
    LevelSource checked;
    add_stored_zone(checked, whole);
    ZoneSource result = checked.take_geometry(0);
    result.origin = zone.origin;
    result.digest = zone.digest;
    return result;
}

Content compile_source(std::span<const uint8_t> source) {
    StoredSource stored;
    BinaryReader reader(source);
    describe_source(reader, stored);

    Vector<Node> documents;
    for (const auto& [name, text] : stored.files) {
        documents.push_back(parse_document({name, text}));
    }
    require(!documents.empty() && reader.rest().empty(), "this is not the source of a town");
    const SourceFile today = built_in_file("rules");
    const bool is_older = stored.files.front().second != today.text;
    const Node todays_rules = is_older ? parse_document(today) : Node();
    Content content = compile_documents(documents, level_of(stored), stored.level_name,
                                        is_older ? &todays_rules : nullptr);
    content.source.assign(source.begin(), source.end());
    return content;
}

} // namespace thorp
