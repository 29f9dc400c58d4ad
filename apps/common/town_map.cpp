#include "common/town_map.hpp"

namespace app {
namespace {

constexpr std::array<std::string_view, 5> shape_kinds{"floor", "water", "area", "wall", "obstacle"};
constexpr std::array<uint32_t, 5> shape_colours{0, 0x3F7396, 0, 0x7A6F5C, 0xB5683C};

Spot spot_from(const Json& point) { return {point.at(0).get<double>(), point.at(1).get<double>()}; }

std::vector<Spot> spots_from(const Json& points) {
    std::vector<Spot> spots;
    std::transform(points.begin(), points.end(), std::back_inserter(spots), spot_from);
    return spots;
}

MapShape shape_from(const Json& json, size_t kind, uint32_t ground_colour) {
    MapShape shape;
    shape.kind = static_cast<MapShape::Kind>(kind);
    shape.zone = json.at("zone");
    shape.z = json.at("points").at(0).at(2);
    shape.colour =
        json.value("colour", shape_colours[kind] != 0 ? shape_colours[kind] : ground_colour);
    shape.look = json.value("look", "");
    shape.points = spots_from(json.at("points"));
    for (const Spot point : shape.points) {
        shape.extent.include(point);
    }
    return shape;
}

} // namespace

TownMap::TownMap(thorp::Reader& reader) {
    const Json map = ask(reader, &thorp::Reader::map);
    for (size_t kind = 0; kind < shape_kinds.size(); ++kind) {
        for (const Json& shape : map.at("shapes")) {
            if (shape.at("kind").get_ref<const std::string&>() == shape_kinds[kind]) {
                shapes.push_back(shape_from(shape, kind, map.at("ground_colour")));
            }
        }
    }
    for (const Json& place : map.at("places")) {
        places.push_back({place.at("key"), place.at("kind"), place.at("colour"), place.at("zone"),
                          spot_from(place.at("at")), place.at("at").at(2), place.at("radius"),
                          place.at("indoors"), spots_from(place.value("building", Json::array())),
                          place.value("removed", false),
                          spots_from(place.value("plot", Json::array())), place.value("state", ""),
                          place.value("improvements", 0U), place.at("name"),
                          place.at("kind_name")});
    }
}

Extent TownMap::extent_of(uint32_t zone) const {
    Extent extent;
    for (const MapShape& shape : shapes) {
        if (shape.zone == zone && shape.kind == MapShape::Kind::floor) {
            extent.include(shape.extent.low);
            extent.include(shape.extent.high);
        }
    }
    constexpr Spot until_loaded(50, 50);
    return extent.low.real() <= extent.high.real() ? extent : Extent{-until_loaded, until_loaded};
}

Extent TownMap::settled_part_of(uint32_t zone) const {
    constexpr size_t enough_places = 20;
    Extent extent;
    size_t count = 0;
    for (const MapPlace& place : places) {
        if (place.zone == zone) {
            extent.include(place.at);
            ++count;
        }
    }
    return count >= enough_places ? extent : extent_of(zone);
}

} // namespace app
