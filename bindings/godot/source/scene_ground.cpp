#include "scene_ground.hpp"

#include "call.hpp"

namespace thorp::godot {
namespace {

/// Of a cell's width. It keeps a doorway of one cell open.
constexpr double widest_margin_share = 0.4;

void blame_node(const Variant& shape, thorp_status status) {
    if (status != THORP_OK) {
        throw Mistake(shape.at("node").text() + ": " + thorp_last_error());
    }
}

} // namespace

SceneGround::SceneGround(const Variant& settings, const GameSpace& space) : space_(space) {
    LevelDef def;
    def.name = text("the scene's navigation");
    def.space = space.for_thorp();
    check(level_.create(def));
    for (const Variant& zone : settings.at("zones").items()) {
        zone_of(zone.at("key"), zone.at("cell").number());
    }
    for (const Variant& outline : settings.at("outlines").items()) {
        add_outline(outline);
    }
    for (const Variant& polygon : settings.at("polygons").items()) {
        add_polygon(polygon);
    }
    for (const Variant& link : settings.at("links").items()) {
        add_link(link);
    }
}

void SceneGround::add_outline(const Variant& outline) {
    const std::vector<thorp_vec3> points = points_of(outline.at("points"));
    const std::string area = outline.at("area").text();
    OutlineDef def;
    def.zone = zone_of(outline.at("zone"));
    point_at<thorp_vec3>(points, def.points, def.point_count);
    def.kind = choice_of(outline.at("kind"), {"floor", "wall", "water", "area"});
    def.area = text(area);
    blame_node(outline, level_.add_outline(def));
}

void SceneGround::add_polygon(const Variant& polygon) {
    const std::vector<thorp_vec3> corners = points_of(polygon.at("corners"));
    const std::string area = polygon.at("area").text();
    PolygonDef def;
    def.zone = zone_of(polygon.at("zone"));
    point_at<thorp_vec3>(corners, def.corners, def.corner_count);
    def.area = text(area);
    def.open_edges = static_cast<uint32_t>(polygon.at("open_edges").whole());
    blame_node(polygon, level_.add_polygon(def));
}

void SceneGround::add_link(const Variant& link) {
    const std::string key = link.at("key").text();
    LinkDef def;
    def.key = text(key);
    def.from = {space_.point_of(link.at("from")), zone_of(link.at("zone")), 0};
    def.to = {space_.point_of(link.at("to")), zone_of(link.at("to_zone")), 0};
    def.flags = link.at("one_way").flag() ? THORP_LINK_ONE_WAY : 0;
    def.seconds = link.at("seconds").number();
    blame_node(link, level_.add_link(def));
}

uint32_t SceneGround::zone_of(const Variant& key, double cell) {
    const auto [entry, is_new] = zones_.try_emplace(key.text());
    if (is_new) {
        check(level_.add_zone(entry->first, widest_margin_share * cell, entry->second));
    }
    return entry->second;
}

std::vector<thorp_vec3> SceneGround::points_of(const Variant& list) const {
    std::vector<thorp_vec3> points;
    for (const Variant& point : list.items()) {
        points.push_back(space_.point_of(point));
    }
    return points;
}

} // namespace thorp::godot
