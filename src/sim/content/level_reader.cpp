#include "sim/content/level_reader.hpp"

#include "base/hash.hpp"
#include "base/hash_index.hpp"
#include "sim/content/names.hpp"
#include "sim/content/streets.hpp"
#include "sim/content/whole_polygon.hpp"

namespace thorp {
namespace {

constexpr Range<double> coordinate_range{-max_coordinate_m, max_coordinate_m};

Point3 read_point(const Node& node) {
    if (node.type != Node::Type::list || node.children.size() < 2 || node.children.size() > 3) {
        node.fail("a point in '", node.key, "' must be [x, y] or [x, y, z]");
    }
    const auto coordinate = [&](size_t axis) {
        return axis < node.children.size() ? node.children[axis].as_number(coordinate_range) : 0.0;
    };
    return checked_point(coordinate(0), coordinate(1), coordinate(2));
}

Outline read_points(const Node& node) {
    Outline points;
    for (const Node& point : node.as_list()) {
        points.push_back(read_point(point).at);
        if (point.children.size() != 2) {
            point.fail("a point in '", node.key,
                       "' must be [x, y]; give the height as the storey's 'z'");
        }
    }
    return points;
}

uint32_t read_zone_of(const Node& table, std::string_view field, const LevelSource& level) {
    const Node* name = table.find(field);
    return name != nullptr ? look_up(*name, level.zones(), "zone") : 0;
}

class LevelReader {
public:
    explicit LevelReader(Content& content) : content_(content), level_(content.level) {}

    void read_zones(const Node& document) {
        if (const Node* table = document.find("level")) {
            const Node* key = table->find("key");
            if (level_.zones().empty()) {
                level_.add_zone(key != nullptr ? std::string_view(key->as_key()) : "town");
            }
            read_zone(*table, 0);
        }
        const uint32_t earlier_zones = count_of(level_.zones());
        for (const Node& table : document.items("zone")) {
            const String& key = table.need("key").as_key();
            uint32_t zone = row_of(level_.zones(), key);
            if (zone >= earlier_zones) {
                table.blame([&] { zone = level_.add_zone(key); });
            }
            read_zone(table, zone);
        }
    }

    void read_link(const Node& node) {
        node.allow_only({"key", "from", "to", "from_zone", "to_zone", "seconds", "one_way"});
        LinkSource link;
        link.key = node.need("key").as_key();
        link.from = read_location(node, "from", "from_zone", level_);
        link.to = read_location(node, "to", "to_zone", level_);
        link.defined_at = node.where();
        node.read("seconds", link.seconds, {0, far_away});
        node.read("one_way", link.one_way);
        node.blame([&] { level_.add_link(link); });
    }

    void read_place(const Node& node) {
        node.allow_only({"key", "kind", "at", "zone", "building", "offers", "capacity", "radius",
                         "indoors", "tags", "number", "private", "systems", "empty", "name"});
        const Node* kind = node.find("kind");
        PlaceSource place = place_of_kind(
            content_.rules, kind != nullptr
                                ? look_up(*kind, content_.rules.place_kinds, "kind of place")
                                : no_index);
        place.key = node.need("key").as_key();
        place.name = node.find("name") != nullptr ? node.need("name").as_key() : String();
        place.location = read_location(node, "at", "zone", level_);
        place.defined_at = node.where();
        place.labels = read_labels(node);
        place.systems = authored_systems;
        read_systems(node, place.systems);
        node.read("private", place.is_private);
        if (const Node* offers = node.find("offers")) {
            place.offers = read_offers(*offers, content_.rules);
        }
        node.read("capacity", place.capacity, {0, max_people});
        node.read("radius", place.radius_m, {0, 100});
        node.read("indoors", place.indoors);
        read_building(node, place);
        content_.places.push_back(std::move(place));
    }

    void read_building(const Node& node, PlaceSource& place) {
        node.read("empty", place.begins_empty);
        const bool has_cost =
            place.kind != no_index && content_.rules.place_kinds[place.kind].cost_coins > 0;
        if (place.begins_empty && !has_cost) {
            node.need("empty").fail("an empty plot needs a kind of place that has a 'cost'");
        }
        place.is_plot = has_cost && (place.begins_empty || place.systems.has(System::building));
        const Node* building = node.find("building");
        if (building != nullptr && place.is_plot) {
            place.building = read_points(*building);
            building->blame([&] {
                require(place.building.size() <= max_outline_points, "an outline may have up to ",
                        max_outline_points, " points");
                place.building = checked_outline(place.building);
            });
        } else if (building != nullptr) {
            add_shape(*building, place.location.zone,
                      {ShapeKind::wall, {}, place.location.point.z, {}, true});
            place.building = level_.zones()[place.location.zone].shapes.back().outline;
        }
    }

    void read_thing(const Node& node) {
        node.allow_only(
            {"key", "kind", "at", "span", "facing", "zone", "locked_to", "tags", "number"});
        if (content_.things.size() == max_things) {
            node.fail("too many things: the limit is ", max_things);
        }
        ThingSource& thing = content_.things.emplace_back();
        thing.key = node.need("key").as_key();
        thing.kind = look_up(node.need("kind"), content_.rules.thing_kinds, "kind of thing");
        thing.labels = read_labels(node);
        thing.defined_at = node.where();
        node.read("facing", thing.facing, {-full_turn, full_turn});
        if (const Node* span = node.find("span")) {
            read_span(*span, read_zone_of(node, "zone", level_), thing);
        } else {
            thing.location = read_location(node, "at", "zone", level_);
        }
        if (const Node* lock = node.find("locked_to")) {
            if (thing.half_span == Vec2{}) {
                lock->fail("only a thing with a 'span' can be locked");
            }
            thing.locked_to = read_keys(node, "locked_to", max_keyholders);
        }
    }

    void finish() {
        lay_streets(streets_, content_);
        require_own_keys(content_.places, "place");
        require_own_keys(content_.things, "thing");
    }

private:
    template <class Source>
    static void require_own_keys(const Vector<Source>& sources, std::string_view what) {
        HashIndex keys;
        for (uint32_t index = 0; index < sources.size(); ++index) {
            const Source& source = sources[index];
            const auto same = [&](uint32_t other) { return sources[other].key == source.key; };
            require(keys.find(hash_text(source.key), same) == no_index, source.defined_at,
                    ": there is already a ", what, " '", source.key, "'");
            keys.insert(hash_text(source.key), index);
        }
    }

    static void read_span(const Node& span, uint32_t zone, ThingSource& thing) {
        if (span.as_list().size() != 2) {
            span.fail("'span' must be two points");
        }
        const Point3 start = read_point(span.children[0]);
        thing.half_span = to_metres(read_point(span.children[1]).at - start.at) / 2;
        if (thing.half_span == Vec2{} || 2 * length(thing.half_span) > longest_span_m) {
            span.fail("the ends of a 'span' must differ, by up to ", longest_span_m, " m");
        }
        thing.location = {zone, {start.at + to_point(thing.half_span), start.z}};
    }

    void read_zone(const Node& table, uint32_t zone) {
        table.allow_only(
            {"key", "z", "floor", "walls", "water", "area", "lane", "storey", "polygon"});
        read_storey(table, zone);
        for (const Node& storey : table.items("storey")) {
            storey.allow_only({"z", "floor", "walls", "water", "area", "lane"});
            read_storey(storey, zone);
        }
        for (const Node& polygon : table.items("polygon")) {
            read_polygon(polygon, zone);
        }
    }

    void read_storey(const Node& table, uint32_t zone) {
        const Node* height = table.find("z");
        const int32_t z = height != nullptr ? to_units(height->as_number(coordinate_range)) : 0;
        for (const auto& [name, kind] :
             {std::pair{"floor", ShapeKind::floor}, std::pair{"walls", ShapeKind::wall},
              std::pair{"water", ShapeKind::water}}) {
            for (const Node& outline : table.items(name)) {
                add_shape(outline, zone, {kind, {}, z, {}});
            }
        }
        for (const Node& area : table.items("area")) {
            area.allow_only({"kind", "outline"});
            add_shape(area.need("outline"), zone,
                      {ShapeKind::area, {}, z, area_named(area.need("kind"))});
        }
        for (const Node& street : table.items("lane")) {
            read_street(street, zone, z);
        }
    }

    void add_shape(const Node& outline, uint32_t zone, Shape shape) {
        shape.outline = read_points(outline);
        outline.blame([&] { level_.add_shape(zone, shape); });
    }

    void read_polygon(const Node& node, uint32_t zone) {
        node.allow_only({"corners", "area", "open_edges"});
        WholePolygon polygon;
        for (const Node& corner : node.need("corners").as_list()) {
            polygon.corners.push_back(read_point(corner));
        }
        if (const Node* area = node.find("area")) {
            polygon.area = area_named(*area);
        }
        for (const Node& edge : node.items("open_edges")) {
            polygon.open_edges.push_back(edge.as_count({0, max_outline_points - 1}));
        }
        node.blame([&] { add_whole_polygon(level_, zone, polygon); });
    }

    void read_street(const Node& node, uint32_t zone, int32_t z) {
        node.allow_only({"key", "points", "width", "area", "buildings", "empty", "name"});
        Street& street = streets_.emplace_back();
        street.key = node.need("key").as_key();
        street.name =
            node.find("name") != nullptr ? node.need("name").as_key() : street_name_for(street.key);
        street.zone = zone;
        content_.zones_with_streets.push_back(zone);
        street.z = z;
        street.defined_at = node.where();
        street.points = read_points(node.need("points"));
        street.points.erase(std::unique(street.points.begin(), street.points.end()),
                            street.points.end());
        if (street.points.size() < 2 || street.points.size() > max_street_points) {
            node.fail("a lane must have 2 to ", max_street_points, " different points");
        }
        node.read("width", street.width_m, {0.5F, 100});
        node.read("empty", street.empty_share, {0, 1});
        if (const Node* area = node.find("area")) {
            street.area = area_named(*area);
        }
        if (const Node* buildings = node.find("buildings")) {
            read_street_buildings(*buildings, street);
        }
    }

    void read_street_buildings(const Node& buildings, Street& street) const {
        const Vector<std::string_view> kinds = keys_of(content_.rules.place_kinds);
        buildings.allow_only(kinds);
        street.share_by_kind.resize(kinds.size());
        for (size_t kind = 0; kind < kinds.size(); ++kind) {
            buildings.read(kinds[kind], street.share_by_kind[kind], {0, 1e6F});
        }
    }

    [[nodiscard]] const String& area_named(const Node& node) const {
        return content_.rules.areas[look_up(node, content_.rules.areas, "area")].key;
    }

    Content& content_;
    LevelSource& level_;
    Vector<Street> streets_;
};

} // namespace

Location read_location(const Node& table, std::string_view point, std::string_view zone,
                       const LevelSource& level) {
    return {read_zone_of(table, zone, level), read_point(table.need(point))};
}

void read_level(std::span<const Node> documents, Content& content) {
    LevelReader reader(content);
    for (const Node& document : documents) {
        reader.read_zones(document);
    }
    require(!content.level.zones().empty(), content.level_name,
            ": a town needs a [level] with a 'floor'");
    for (const Node& document : documents) {
        for (const Node& link : document.items("link")) {
            reader.read_link(link);
        }
        for (const Node& place : document.items("place")) {
            reader.read_place(place);
        }
        for (const Node& thing : document.items("thing")) {
            reader.read_thing(thing);
        }
    }
    reader.finish();
}

} // namespace thorp
