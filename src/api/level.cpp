#include "api/handles.hpp"
#include "sim/content/whole_polygon.hpp"

using namespace thorp;

namespace {

thorp_status with_level(thorp_level* level, FunctionRef<void()> call) noexcept {
    return guarded([&] {
        const AllocatorScope scope(not_null(level, "level").allocator);
        call();
        return THORP_OK;
    });
}

Vector<Point3> checked_points(const Space& space, const thorp_vec3* points, uint32_t count,
                              uint32_t most) {
    require(count >= 3 && count <= most, "there are ", count, " points but there must be 3 to ",
            most);
    Vector<Point3> result;
    for (const thorp_vec3& point : std::span(&not_null(points, "points"), count)) {
        result.push_back(space.to_point(point));
    }
    return result;
}

} // namespace

void thorp_level_def_init(thorp_level_def* def, uint32_t size) {
    thorp_level_def defaults{};
    defaults.space = default_space;
    initialise(def, size, defaults);
}

void thorp_outline_def_init(thorp_outline_def* def, uint32_t size) { initialise(def, size); }
void thorp_polygon_def_init(thorp_polygon_def* def, uint32_t size) { initialise(def, size); }
void thorp_link_def_init(thorp_link_def* def, uint32_t size) { initialise(def, size); }

thorp_status thorp_level_create(const thorp_level_def* given_def, thorp_level** level) {
    return guarded([&] {
        not_null(level, "level") = nullptr;
        const thorp_level_def def = checked_def(given_def);
        const Allocator allocator = checked_allocator(def.allocator);
        const AllocatorScope scope(allocator);
        const std::string_view name = checked_text(def.name, "name");
        *level = make_owned<thorp_level>(thorp_level{allocator,
                                                     Space(def.space),
                                                     String(name.empty() ? "the level" : name),
                                                     {}})
                     .release();
        return THORP_OK;
    });
}

void thorp_level_destroy(thorp_level* level) { destroy(level); }

thorp_status thorp_level_add_zone(thorp_level* level, thorp_text key, double widest_margin,
                                  uint32_t* zone) {
    return with_level(level, [&] {
        const float margin_m =
            checked_float(level->space.to_metres(widest_margin), "widest_margin");
        uint32_t& number = not_null(zone, "zone");
        number =
            level->source.add_zone(checked_key(key, "key"), margin_m != 0 ? margin_m : far_away);
    });
}

thorp_status thorp_level_add_outline(thorp_level* level, const thorp_outline_def* given_def) {
    return with_level(level, [&] {
        const thorp_outline_def def = checked_def(given_def);
        const int32_t kind = def.kind;
        require(kind >= THORP_OUTLINE_FLOOR && kind <= THORP_OUTLINE_AREA,
                "unknown kind of outline ", kind);
        const Vector<Point3> points =
            checked_points(level->space, def.points, def.point_count, max_outline_points);
        Shape shape{static_cast<ShapeKind>(kind), {}, points[0].z, optional_key(def.area, "area")};
        for (const Point3& point : points) {
            shape.outline.push_back(point.at);
        }
        level->source.add_shape(def.zone, std::move(shape));
    });
}

thorp_status thorp_level_add_polygon(thorp_level* level, const thorp_polygon_def* given_def) {
    return with_level(level, [&] {
        const thorp_polygon_def def = checked_def(given_def);
        WholePolygon polygon{
            checked_points(level->space, def.corners, def.corner_count, max_outline_points),
            optional_key(def.area, "area"),
            {}};
        for (uint32_t edge = 0; edge < std::max(def.corner_count, max_polygon_corners); ++edge) {
            if ((def.open_edges >> std::min(edge, max_polygon_corners - 1) & 1U) != 0) {
                polygon.open_edges.push_back(edge);
            }
        }
        add_whole_polygon(level->source, def.zone, polygon);
    });
}

thorp_status thorp_level_add_link(thorp_level* level, const thorp_link_def* given_def) {
    return with_level(level, [&] {
        const thorp_link_def def = checked_def(given_def);
        check_flags(def.flags, THORP_LINK_ONE_WAY);
        level->source.add_link({checked_key(def.key, "key"),
                                {def.from.zone, level->space.to_point(def.from.at)},
                                {def.to.zone, level->space.to_point(def.to.at)},
                                checked_float(def.seconds, "seconds"),
                                (def.flags & THORP_LINK_ONE_WAY) != 0,
                                {}});
    });
}
