#include "api/answers.hpp"

namespace thorp {
namespace {

class MapWriter {
public:
    MapWriter(const World& world, const ZoneSpace& space)
        : world_(world), content_(world.town().content), space_(space) {}

    String run() {
        json_.begin_object();
        json_.number("ground_colour", content_.rules.areas[0].colour);
        json_.begin_array("shapes");
        for (uint32_t zone = 0; zone < content_.level.zones().size(); ++zone) {
            write_zone(zone);
        }
        for (const Block& obstacle : world_.ground().obstacles()) {
            if (obstacle.door == no_index) {
                write_shape("obstacle", obstacle.zone,
                            at_height(obstacle.outline, to_units(obstacle.z)), {});
            }
        }
        json_.end_array();
        json_.begin_array("places");
        for (uint32_t place = 0; place < world_.places().count(); ++place) {
            write_place(place);
        }
        json_.end_array();
        json_.end_object();
        return json_.take();
    }

private:
    static Vector<Point3> at_height(const Outline& outline, int32_t z) {
        Vector<Point3> points;
        for (const Point point : outline) {
            points.push_back({point, z});
        }
        return points;
    }

    void write_zone(uint32_t zone) {
        constexpr std::array<std::string_view, 4> kinds{"floor", "wall", "water", "area"};
        const Shared<ZoneDetail>& kept = world_.town().zones[zone];
        const Shared<ZoneDetail>& detail = kept != nullptr ? kept : world_.ground().detail_of(zone);
        if (detail == nullptr) {
            return;
        }
        for (const FloorPolygon& polygon : detail->source.polygons) {
            write_shape("floor", zone, polygon.corners, polygon.area);
        }
        for (const Shape& shape : detail->source.shapes) {
            if (!shape.is_building) {
                write_shape(kinds[static_cast<size_t>(shape.kind)], zone,
                            at_height(shape.outline, shape.z), shape.area);
            }
        }
    }

    void write_points(std::string_view name, uint32_t zone, const Vector<Point3>& points) {
        json_.begin_array(name);
        for (const Point3& point : points) {
            write_point(json_, {}, space_, {to_metres(point.at), to_metres(point.z), zone});
        }
        json_.end_array();
    }

    void write_shape(std::string_view kind, uint32_t zone, const Vector<Point3>& points,
                     std::string_view area) {
        json_.begin_object();
        json_.text("kind", kind);
        json_.number("zone", zone);
        if (!area.empty()) {
            const AreaRule& rule =
                content_.rules.areas[index_of(area, keys_of(content_.rules.areas), "area")];
            json_.text("area", area);
            json_.number("colour", rule.colour);
            json_.text("look", rule.look);
        }
        write_points("points", zone, points);
        json_.end_object();
    }

    void write_place(uint32_t index) {
        const Place& place = world_.places()[index];
        const PlaceKindRule plain;
        const PlaceKindRule& kind =
            place.kind != no_index ? content_.rules.place_kinds[place.kind] : plain;
        json_.begin_object();
        json_.text("key", place.key);
        json_.text("name", world_.places().name_of(index));
        json_.text("kind", kind.key);
        json_.text("kind_name", kind.name);
        json_.number("colour", kind.colour);
        json_.number("zone", place.position.zone);
        write_point(json_, "at", space_, place.position);
        json_.number("radius", space_.to_game(place.radius_m));
        json_.boolean("indoors", place.indoors);
        write_labels(json_, place.labels);
        if (place.is_removed) {
            json_.boolean("removed", true);
        }
        if (place.fabric.state != Fabric::State::fixed) {
            json_.text("state", Fabric::state_names[static_cast<size_t>(place.fabric.state)]);
            json_.number("improvements", place.fabric.improvements);
        }
        if (index < content_.places.size() && !content_.places[index].building.empty()) {
            write_points(world_.ground().stands(index) ? "building" : "plot", place.position.zone,
                         at_height(content_.places[index].building, to_units(place.position.z)));
        }
        json_.end_object();
    }

    const World& world_;
    const Content& content_;
    const ZoneSpace& space_;
    JsonWriter json_;
};

} // namespace

String map_of(const World& world, const ZoneSpace& space) { return MapWriter(world, space).run(); }

} // namespace thorp
