#include "sim/content/level_reader.hpp"

#include "base/hash.hpp"
#include "base/hash_index.hpp"
#include "sim/content/common_keys.hpp"
#include "sim/content/names.hpp"
#include "sim/content/streets.hpp"
#include "sim/content/whole_polygon.hpp"

namespace thorp {
namespace {

constexpr TableInfo level_table{
    "level",
    "The ground of the first zone, which is always awake. thorp makes the navmesh from its "
    "outlines. In a later file, it adds its shapes to that zone.",
    TableInfo::Kind::keyed};
constexpr TableInfo zone_table{
    "zone",
    "The ground of a further zone, such as the inside of an inn. Links join zones. With a key that "
    "is already known, it adds its shapes to that zone.",
    layered};
constexpr TableInfo storey_table{"storey", "A further floor of a zone, at another height."};
constexpr TableInfo paint_table{"paint",
                                "A patch of floor that is of one kind of ground, such as a road."};
constexpr TableInfo polygon_table{"polygon", "A convex piece of ready-made navmesh, for a ramp or "
                                             "a bridge. It is taken as it is, with no margin."};
constexpr TableInfo lane_table{"lane",
                               "A street, drawn as a few points. It becomes a curved strip of "
                               "road, and can be lined with buildings.",
                               layered};
constexpr TableInfo link_table{
    "link", "A way that is not walked: a door between zones, a ladder or a ferry.", layered};
constexpr TableInfo place_table{
    "place", "Somewhere that people go, such as a home, a shop or a green.", layered};
constexpr TableInfo thing_table{
    "thing",
    "An object that people use, such as a door, a bench or a bed. It needs either `at` or `span`.",
    layered};

constexpr ValueType flat_point_type = types::list_of(coordinate_type, 2, 2);
constexpr ValueType outline_type =
    types::list_of(flat_point_type)
        .named("outline", "A list of `[x, y]`, in metres. A shape's outline runs along the faces "
                          "of its walls, and may be concave.");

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

class LevelReader {
public:
    explicit LevelReader(Content& content) : content_(content), level_(content.level) {}

    void read_zones(TableReader& file) {
        file.add(level_table.name, level_table.help).table(level_table, [&](TableReader& keys) {
            const Given key =
                keys.add("key", "The name by which files, commands and saves refer to the zone.")
                    .by_default("`\"town\"`")
                    .of(types::key);
            if (keys.node() != nullptr && level_.zones().empty()) {
                level_.add_zone(key ? std::string_view(key->as_key()) : "town");
            }
            read_zone(keys, 0);
        });
        const uint32_t earlier_zones = count_of(level_.zones());
        file.add(zone_table.name, zone_table.help).tables(zone_table, [&](TableReader& keys) {
            uint32_t zone = 0;
            if (String key; keys.add_own_key().text(key)) {
                zone = row_of(level_.zones(), key);
                if (zone >= earlier_zones) {
                    keys.node()->blame([&] { zone = level_.add_zone(key); });
                }
            }
            read_zone(keys, zone);
        });
    }

    void read_link(TableReader& keys) {
        LinkSource link;
        keys.add_own_key().text(link.key);
        const Given from = keys.add("from", "One end.").needed().of(point_type);
        const Given to = keys.add("to", "The other end.").needed().of(point_type);
        const Given from_zone = add_zone_key(keys, "from_zone", "The zone that `from` is in.");
        const Given to_zone = add_zone_key(keys, "to_zone", "The zone that `to` is in.");
        keys.add("seconds", "How long it takes to cross, up to 86,400. Routes never count a link "
                            "as quicker than walking straight between its ends.")
            .number(link.seconds, {0, far_away}, "seconds");
        keys.add("one_way", "It leads only from `from` to `to`. `thorp check` reports one that has "
                            "no way back.")
            .flag(link.one_way);
        if (const Node* node = keys.node()) {
            link.from = read_location(from, from_zone, level_);
            link.to = read_location(to, to_zone, level_);
            link.defined_at = node->where();
            node->blame([&] { level_.add_link(link); });
        }
    }

    void read_place(TableReader& keys) {
        String key;
        uint32_t kind = no_index;
        keys.add_own_key().text(key);
        keys.add("kind", "What it is. Its kind gives it its activities, its room and its size.")
            .row(kind, content_.rules.place_kinds, "place_kind", "kind of place");
        PlaceSource place = place_of_kind(content_.rules, kind);
        const Given at =
            keys.add("at", "Its middle, or its door if it is indoors.").needed().of(point_type);
        const Given zone = add_zone_key(keys);
        const Given building =
            keys.add("building", "The outline of its building, which becomes a wall.")
                .of(outline_type);
        read_room(keys, place);
        read_own_opening(keys, place);
        read_property(keys, place);
        place.labels = read_labels(keys);
        keys.add("private", "No generated people live or work there.").flag(place.is_private);
        place.systems = authored_systems;
        read_systems(keys,
                     "Switches systems of life on or off for this place. With `building = true` it "
                     "is a plot, if its kind has a `cost`.",
                     place.systems);
        const Given empty =
            keys.add("empty",
                     "It begins as a plot with nothing on it. Its kind must have a `cost`.")
                .flag(place.begins_empty);
        keys.add("name", R"(What players read after "lives at", such as "the Red Lion".)")
            .by_default("made from its key")
            .text(place.name);
        if (const Node* node = keys.node()) {
            place.key = key;
            place.location = read_location(at, zone, level_);
            place.defined_at = node->where();
            read_building(building, empty, place);
            content_.places.push_back(std::move(place));
        }
    }

    void read_thing(TableReader& keys) {
        const Node* node = keys.node();
        if (node != nullptr && content_.things.size() == max_things) {
            node->fail("too many things: the limit is ", max_things);
        }
        ThingSource thing;
        keys.add_own_key().text(thing.key);
        keys.add("kind", "What it is.")
            .needed()
            .row(thing.kind, content_.rules.thing_kinds, "thing_kind", "kind of thing");
        const Given at = keys.add("at", "Where it stands.").of(point_type);
        const Given span =
            keys.add("span", "For a door, instead of `at`: its two ends, up to 30 m apart.")
                .of(types::list_of(point_type, 2, 2));
        read_facing(keys.add("facing", "The way that it faces."), thing.facing);
        const Given zone = add_zone_key(keys, "zone", "The zone that it is in.");
        if (span) {
            read_span(*span, read_zone_of(zone, level_), thing);
        } else if (node != nullptr) {
            thing.location = read_location(at, zone, level_);
        }
        KeyReader lock =
            keys.add("locked_to", "Locks a door to all but those who fit a pattern; or who have "
                                  "any of some names, as under a pattern's `is`.");
        if (lock.is_given() && !span) {
            lock.peek()->fail("only a thing with a 'span' can be locked");
        }
        if (Vector<String> names; read_names_or_pattern(lock.by_default("not locked"),
                                                        content_.rules, names, max_keyholders)) {
            thing.locked_to = std::move(names);
        }
        thing.labels = read_labels(keys);
        if (node != nullptr) {
            thing.defined_at = node->where();
            content_.things.push_back(std::move(thing));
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

    void read_room(TableReader& keys, PlaceSource& place) const {
        constexpr std::string_view its_kinds = "that of its kind";
        read_offers(keys.add("offers",
                             "What people can do there. Each activity must have `at = \"place\"`.")
                        .by_default(its_kinds),
                    content_.rules, place.offers);
        keys.add("capacity",
                 "How many guests it has room for. It has as much room again for workers.")
            .by_default(its_kinds)
            .count(place.capacity, {0, max_people}, "people");
        keys.add("radius", "How far people spread from its middle.")
            .by_default("that of its kind, or else 1")
            .number(place.radius_m, {0, 100}, "metres");
        keys.add("indoors", "People who are in it are out of sight, and have no bodies.")
            .by_default(its_kinds)
            .flag(place.indoors);
    }

    void read_property(TableReader& keys, PlaceSource& place) const {
        if (const Given owner =
                keys.add("owner", "The written person who has its takings and its rent.")
                    .by_default("as its kind's `owned` says")
                    .of(types::key_of("person"))) {
            place.owner = owner->as_key();
        }
        const Shared<Shop> of_kind =
            place.kind != no_index ? content_.rules.place_kinds[place.kind].shop : nullptr;
        Shared<Shop> shop = of_kind;
        read_shop(keys, content_.rules, shop);
        place.shop = shop != of_kind ? shop : nullptr;
    }

    void read_own_opening(TableReader& keys, PlaceSource& place) {
        Opening opening =
            place.kind != no_index ? content_.rules.place_kinds[place.kind].open : Opening();
        read_opening(keys, {content_.calendar, content_.variables}, opening);
        if (const Node* node = keys.node();
            node != nullptr && (node->find("hours") != nullptr || node->find("when") != nullptr)) {
            place.open = share(std::move(opening));
        }
    }

    void read_building(const Given& building, const Given& empty, PlaceSource& place) {
        const bool has_cost =
            place.kind != no_index && content_.rules.place_kinds[place.kind].cost_coins > 0;
        if (place.begins_empty && !has_cost) {
            empty->fail("an empty plot needs a kind of place that has a 'cost'");
        }
        place.is_plot = has_cost && (place.begins_empty || place.systems.has(System::building));
        if (building && place.is_plot) {
            place.building = read_points(*building);
            building->blame([&] {
                require(place.building.size() <= max_outline_points, "an outline may have up to ",
                        max_outline_points, " points");
                place.building = checked_outline(place.building);
            });
        } else if (building) {
            add_shape(*building, place.location.zone,
                      {ShapeKind::wall, {}, place.location.point.z, {}, true});
            place.building = level_.zones()[place.location.zone].shapes.back().outline;
        }
    }

    void read_zone(TableReader& keys, uint32_t zone) {
        read_storey(keys, zone);
        keys.add("storey", "Further floors, each at its own height.")
            .tables(storey_table, [&](TableReader& storey) { read_storey(storey, zone); });
        keys.add("polygon", "Pieces of floor that may slope, for ramps and bridges.")
            .tables(polygon_table, [&](TableReader& polygon) { read_polygon(polygon, zone); });
    }

    void read_storey(TableReader& keys, uint32_t zone) {
        double height_m = 0;
        keys.add("z", "The height of this floor.").number(height_m, coordinate_range, "metres");
        const int32_t z = to_units(height_m);
        const auto read_shapes = [&](KeyReader key, ShapeKind kind) {
            const Given outlines = key.of(types::list_of(outline_type));
            for (const Node& outline : outlines.items()) {
                add_shape(outline, zone, {kind, {}, z, {}});
            }
        };
        read_shapes(
            keys.add("floor", "Outlines to walk on. Those that touch or overlap are joined."),
            ShapeKind::floor);
        read_shapes(keys.add("walls", "Outlines that block walking and sight."), ShapeKind::wall);
        read_shapes(keys.add("water", "Outlines that block walking only: water, and whatever is "
                                      "lower than the eyes, such as a counter or a fence."),
                    ShapeKind::water);
        keys.add("area", "Patches that give the floor a cost for pathfinding. Where two overlap, "
                         "the later wins.")
            .tables(paint_table, [&](TableReader& paint) {
                String area;
                read_area(paint.add("kind", "The kind of ground.").needed(), area);
                if (const Given outline =
                        paint.add("outline", "Where it lies.").needed().of(outline_type)) {
                    add_shape(*outline, zone, {ShapeKind::area, {}, z, area});
                }
            });
        keys.add("lane", "Streets.").tables(lane_table, [&](TableReader& street) {
            read_street(street, zone, z);
        });
    }

    void add_shape(const Node& outline, uint32_t zone, Shape shape) {
        shape.outline = read_points(outline);
        outline.blame([&] { level_.add_shape(zone, shape); });
    }

    void read_polygon(TableReader& keys, uint32_t zone) {
        constexpr Range<uint32_t> edge_range{0, max_outline_points - 1};
        WholePolygon polygon;
        const Given corners = keys.add("corners", "Its corners in order, each with its height.")
                                  .needed()
                                  .of(types::list_of(point_type));
        for (const Node& corner : corners.items()) {
            polygon.corners.push_back(read_point(corner));
        }
        read_area(keys.add("area", "The kind of ground.").by_default("plain ground"), polygon.area);
        const Given edges = keys.add("open_edges", "The edges that can be seen across. Edge 0 runs "
                                                   "from the first corner to the second.")
                                .of(types::list_of(types::whole(edge_range.low, edge_range.high)));
        for (const Node& edge : edges.items()) {
            polygon.open_edges.push_back(edge.as_count(edge_range));
        }
        if (const Node* node = keys.node()) {
            node->blame([&] { add_whole_polygon(level_, zone, polygon); });
        }
    }

    void read_street(TableReader& keys, uint32_t zone, int32_t z) {
        Street street;
        keys.add_own_key().text(street.key);
        if (const Given points = keys.add("points", "The 2 to 256 points that it runs by.")
                                     .needed()
                                     .of(outline_type)) {
            street.points = read_points(*points);
            street.points.erase(std::unique(street.points.begin(), street.points.end()),
                                street.points.end());
            if (street.points.size() < 2 || street.points.size() > max_street_points) {
                keys.node()->fail("a lane must have 2 to ", max_street_points, " different points");
            }
        }
        keys.add("width", "How wide it is.").number(street.width_m, {0.5F, 100}, "metres");
        read_area(
            keys.add("area", "The kind of ground that it is paved with.").by_default("`\"road\"`"),
            street.area);
        read_street_buildings(
            keys.add("buildings", "Lines both sides with buildings in these proportions, wherever "
                                  "there is room: `{ home = 9, tavern = 1 }`. Each is a wall with "
                                  "a place at its door, keyed `LANE-NUMBER`."),
            street);
        keys.add("empty",
                 "Of its buildings that have a `cost`, the share that begin as empty plots.")
            .number(street.empty_share, {0, 1});
        street.name = street_name_for(street.key);
        keys.add("name",
                 "What players read. Its buildings are named by it, as in \"40 Smiths Row\".")
            .by_default("its key, as words")
            .text(street.name);
        if (const Node* node = keys.node()) {
            street.zone = zone;
            street.z = z;
            street.defined_at = node->where();
            content_.zones_with_streets.push_back(zone);
            streets_.push_back(std::move(street));
        }
    }

    void read_street_buildings(KeyReader key, Street& street) const {
        const Vector<PlaceKindRule>& kinds = content_.rules.place_kinds;
        Vector<std::pair<uint32_t, float>> shares;
        if (read_amounts(key, kinds, "place_kind", share_range, shares)) {
            street.share_by_kind.resize(kinds.size());
        }
        for (const auto& [kind, share] : shares) {
            street.share_by_kind[kind] = share;
        }
    }

    void read_area(KeyReader key, String& area) const {
        if (uint32_t row = 0; key.row(row, content_.rules.areas, "area")) {
            area = content_.rules.areas[row].key;
        }
    }

    Content& content_;
    LevelSource& level_;
    Vector<Street> streets_;
};

} // namespace

void read_level(const TownReader& town, Content& content) {
    LevelReader reader(content);
    town.each_file([&](TableReader& file) { reader.read_zones(file); });
    require(!town.is_reading() || !content.level.zones().empty(), content.level_name,
            ": a town needs a [level] with a 'floor'");
    town.tables(link_table, [&](TableReader& keys) { reader.read_link(keys); });
    town.tables(place_table, [&](TableReader& keys) { reader.read_place(keys); });
    town.tables(thing_table, [&](TableReader& keys) { reader.read_thing(keys); });
    if (town.is_reading()) {
        reader.finish();
    }
}

} // namespace thorp
