#include "sim/nav/bake.hpp"

#include "sim/nav/carve.hpp"
#include "sim/nav/floor_union.hpp"

#include <numeric>

namespace thorp {
namespace {

/// A polygon whose corners leave its plane by more than this is cut into triangles.
constexpr float most_warp_m = 0.05F;
/// Bounds the time that a bake can take.
constexpr uint64_t max_bake_steps = uint64_t{1} << 31U;

Plane plane_through(const Point3& a, const Point3& b, const Point3& c) {
    const Vec2 u = to_metres(b.at - a.at);
    const Vec2 v = to_metres(c.at - a.at);
    const Vec2 gradient = right_of(v) * to_metres(b.z - a.z) + left_of(u) * to_metres(c.z - a.z);
    const float twice_area =
        static_cast<float>(cross(b.at - a.at, c.at - a.at)) / square(units_per_metre);
    return {to_metres(a.at), to_metres(a.z), gradient / twice_area};
}

/// Cuts the shapes and polygons of the zones into chunks.
class Drafter {
public:
    Drafter(const Content& content, const ChunkGrid& grid)
        : content_(content), grid_(grid), drafts_(grid.chunk_count()) {}

    Vector<ChunkDraft> run() {
        for (zone_ = 0; zone_ < grid_.zone_count(); ++zone_) {
            const ZoneSource& zone = content_.level.zones()[zone_];
            Vector<const Shape*> shapes;
            for (const Shape& shape : zone.shapes) {
                shapes.push_back(&shape);
            }
            std::sort(shapes.begin(), shapes.end(), [](const Shape* a, const Shape* b) {
                return std::tie(a->z, a) < std::tie(b->z, b);
            });
            for (auto first = shapes.begin(); first != shapes.end();) {
                const auto end = std::find_if(first, shapes.end(), [&](const Shape* shape) {
                    return shape->z != (*first)->z;
                });
                add_storey({std::exchange(first, end), end});
            }
            for (const FloorPolygon& polygon : zone.polygons) {
                add_polygon(polygon);
            }
        }
        for (uint32_t chunk = 0; chunk < drafts_.size(); ++chunk) {
            drafts_[chunk].chunk = chunk;
        }
        return std::move(drafts_);
    }

private:
    struct Layer {
        Outline loop;
        Stencil::Role role;
        uint8_t area = 0;
    };

    [[nodiscard]] uint8_t area_called(const String& key) const {
        return static_cast<uint8_t>(
            key.empty() ? 0 : index_of(key, keys_of(content_.rules.areas), "area"));
    }

    void add_storey(std::span<const Shape* const> shapes) {
        const float margin = margin_of(content_, zone_);
        const float z = to_metres(shapes[0]->z);
        Vector<Outline> floors;
        Vector<Layer> layers;
        for (const Shape* shape : shapes) {
            if (shape->kind == ShapeKind::floor) {
                floors.push_back(shape->outline);
            } else if (shape->kind == ShapeKind::area) {
                layers.push_back({shape->outline, Stencil::Role::paint, area_called(shape->area)});
            } else {
                layers.push_back({offset_outline(shape->outline, margin), Stencil::Role::cut});
            }
            if (shape->kind == ShapeKind::water) {
                add_open_edges(layers.back().loop, z, z);
            }
        }
        for (const Outline& loop : unite_floors(floors)) {
            layers.push_back({offset_outline(loop, -margin), Stencil::Role::floor});
        }
        carve_into_chunks(layers, {{}, z, {}});
    }

    void add_polygon(const FloorPolygon& polygon) {
        const Vector<Point3>& corners = polygon.corners;
        const uint8_t area = area_called(polygon.area);
        Outline whole;
        size_t widest = 1; // The fan's largest triangle gives the truest plane.
        const auto fan_area = [&](size_t index) {
            return std::abs(
                cross(corners[index].at - corners[0].at, corners[index + 1].at - corners[0].at));
        };
        for (size_t index = 0; index < corners.size(); ++index) {
            whole.push_back(corners[index].at);
            widest =
                index + 1 < corners.size() && fan_area(index) > fan_area(widest) ? index : widest;
            if ((polygon.open_edges >> index & 1U) != 0) {
                const Point3& next = corners[(index + 1) % corners.size()];
                const auto [low, high] = std::minmax(corners[index].z, next.z);
                add_open_edges({corners[index].at, next.at}, to_metres(low), to_metres(high));
            }
        }
        if (fan_area(widest) == 0) {
            return; // Engines' meshes do hold such slivers, and their neighbours weld across them.
        }
        const Plane plane = plane_through(corners[0], corners[widest], corners[widest + 1]);
        if (std::all_of(corners.begin(), corners.end(), [&](const Point3& corner) {
                return std::abs(plane.z_at(to_metres(corner.at)) - to_metres(corner.z)) <=
                       most_warp_m;
            })) {
            add_convex(std::move(whole), plane, area);
            return;
        }
        for (size_t index = 1; index + 1 < corners.size(); ++index) {
            if (fan_area(index) != 0) {
                add_convex({whole[0], whole[index], whole[index + 1]},
                           plane_through(corners[0], corners[index], corners[index + 1]), area);
            }
        }
    }

    void add_convex(Outline corners, const Plane& plane, uint8_t area) {
        const Outline hull = convex_hull(std::move(corners));
        const std::array layers{Layer{hull, Stencil::Role::floor},
                                Layer{hull, Stencil::Role::paint, area}};
        carve_into_chunks(layers, plane);
    }

    void add_open_edges(const Outline& loop, float low_z, float high_z) {
        grid_.for_chunks_in(zone_, bounds_of(loop).grown(weld_m), [&](uint32_t chunk) {
            spend(loop.size());
            drafts_[chunk].mesh.add_open_edges(loop, grid_.bounds(chunk), low_z, high_z);
        });
    }

    void carve_into_chunks(std::span<const Layer> layers, const Plane& plane) {
        Vector<std::pair<uint32_t, uint32_t>> touches; // (chunk, layer)
        for (uint32_t layer = 0; layer < layers.size(); ++layer) {
            grid_.for_chunks_in(zone_, bounds_of(layers[layer].loop), [&](uint32_t chunk) {
                constexpr uint64_t steps_per_touch = 64; // So that the budget bounds memory too.
                spend(steps_per_touch + layers[layer].loop.size());
                touches.emplace_back(chunk, layer);
            });
        }
        std::sort(touches.begin(), touches.end());
        Vector<Stencil> stencils;
        for (size_t index = 0; index < touches.size(); ++index) {
            const auto [chunk, layer] = touches[index];
            stencils.push_back({layers[layer].loop, layers[layer].role, layers[layer].area});
            if (index + 1 == touches.size() || touches[index + 1].first != chunk) {
                carve_chunk(chunk, stencils, plane);
                stencils.clear();
            }
        }
    }

    void carve_chunk(uint32_t chunk, std::span<const Stencil> stencils, const Plane& plane) {
        const Point low = grid_.low_corner(chunk);
        for (const Cutting& cutting :
             carve(low, low + Point{chunk_size_units, chunk_size_units}, stencils)) {
            drafts_[chunk].mesh.add_polygon(cutting.corners, plane, cutting.area,
                                            content_.rules.areas[cutting.area].cost);
        }
    }

    void spend(uint64_t steps) {
        steps_ += steps;
        require(steps_ <= max_bake_steps,
                "the level has too many large outlines; split them into smaller ones");
    }

    const Content& content_;
    const ChunkGrid& grid_;
    Vector<ChunkDraft> drafts_;
    uint32_t zone_ = 0;
    uint64_t steps_ = 0;
};

/// Keeps the chunks that have plots as they are, and then puts up the buildings that stand at
/// first.
Vector<BuildingLand> build_on_plots(const Content& content, const ChunkGrid& grid,
                                    Vector<ChunkDraft>& drafts) {
    Vector<std::pair<uint32_t, uint32_t>> touches; // (chunk, place)
    for (uint32_t place = 0; place < content.places.size(); ++place) {
        if (const PlaceSource& plot = content.places[place];
            plot.is_plot && !plot.building.empty()) {
            grid.for_chunks_in(plot.location.zone,
                               cutter_of(plot, margin_of(content, plot.location.zone)).bounds,
                               [&](uint32_t chunk) { touches.emplace_back(chunk, place); });
        }
    }
    std::sort(touches.begin(), touches.end());
    Vector<BuildingLand> lands;
    for (const auto& [chunk, place] : touches) {
        if (lands.empty() || lands.back().chunk != chunk) {
            lands.push_back({chunk, drafts[chunk].mesh, {}});
        }
        lands.back().plots.push_back(place);
    }
    for (const BuildingLand& land : lands) {
        drafts[land.chunk].mesh =
            land.built_up(content, grid, margin_of(content, grid.zone_of(land.chunk)),
                          [&](uint32_t place) { return !content.places[place].begins_empty; });
    }
    return lands;
}

Footing on_floor(const Content& content, const Mesh& mesh, Location location, const String& what) {
    const std::optional<Footing> footing =
        mesh.locate(content.level.position_of(location), snap_reach_m);
    if (!footing) {
        refuse(what, " is not on the floor, nor within ", snap_reach_m, " m of it");
    }
    return *footing;
}

void add_link(const Content& content, const Mesh& mesh, const LinkSource& source,
              Fixtures& fixtures) {
    const String what = concat(source.defined_at.empty() ? content.level_name : source.defined_at,
                               ": an end of link '", source.key, "'");
    Link link{{},
              {},
              source.seconds,
              source.seconds * content.rules.tuning.walking.speed_mps,
              source.one_way,
              {}};
    for (const uint32_t end : {0U, 1U}) {
        const Footing footing = on_floor(content, mesh, end == 0 ? source.from : source.to, what);
        const LinkEnd number{2 * count_of(fixtures.links) + end};
        link.ends[end] = footing.position;
        link.chunks[end] = footing.polygon.chunk();
        fixtures.link_ends.emplace_back(link.chunks[end], number.number);
        if (source.from.zone != source.to.zone) {
            fixtures.doors_into[footing.position.zone].push_back(number);
        }
    }
    if (source.from.zone == source.to.zone) {
        // The search's estimate is the straight line, which nothing may beat.
        link.cost =
            std::max(link.cost, distance(link.ends[0].at, link.ends[1].at) * fixtures.least_cost);
    }
    fixtures.links.push_back(link);
}

void check_cast_is_on_the_floor(const Content& content, const Mesh& mesh) {
    const auto check = [&](const Position& position, const String& where, std::string_view what,
                           const String& key) {
        require(mesh.locate(position, snap_reach_m).has_value(), where, ": ", what, " '", key,
                "' is not on the floor, nor within ", snap_reach_m, " m of it");
    };
    for (const CastMember& person : content.cast) {
        check(person.position, person.defined_at, "the start of", person.key);
        for (const ScheduleEntry& entry : person.schedule) {
            if (entry.spot) {
                check(*entry.spot, entry.defined_at, "this spot for", person.key);
            }
        }
    }
    for (const GatheringRule& gathering : content.gatherings) {
        for (const Spot& spot : gathering.spots) {
            check(spot.position, gathering.defined_at, "a spot of", gathering.key);
        }
    }
}

Fixtures find_fixtures(const Content& content, const Mesh& mesh) {
    Fixtures fixtures;
    fixtures.least_cost = far_away;
    mesh.for_polygons([&](PolygonRef ref) {
        fixtures.least_cost = std::min(fixtures.least_cost, mesh.polygon(ref).cost);
    });
    require(fixtures.least_cost < far_away, content.level_name,
            ": there is no floor wide enough to walk on");
    constexpr float share_off_road = 0.95F;
    constexpr float most_overestimate = 1.5F;
    fixtures.likely_cost =
        std::clamp(mix(fixtures.least_cost, content.rules.areas[0].cost, share_off_road),
                   fixtures.least_cost, fixtures.least_cost * most_overestimate);
    fixtures.doors_into.resize(mesh.grid.zone_count());
    for (const LinkSource& link : content.level.links()) {
        add_link(content, mesh, link, fixtures);
    }
    for (const PlaceSource& place : content.places) {
        const Footing footing = on_floor(content, mesh, place.location,
                                         concat(place.defined_at, ": place '", place.key, "'"));
        fixtures.landmarks_by_chunk.emplace_back(footing.polygon.chunk(),
                                                 count_of(fixtures.landmarks));
        fixtures.landmarks.push_back(footing.position);
    }
    for (const ThingSource& thing : content.things) {
        require(mesh.locate(content.level.position_of(thing.location), thing_reach_m).has_value(),
                thing.defined_at, ": thing '", thing.key, "' is not within ", thing_reach_m,
                " m of the floor");
    }
    std::sort(fixtures.link_ends.begin(), fixtures.link_ends.end());
    std::sort(fixtures.landmarks_by_chunk.begin(), fixtures.landmarks_by_chunk.end());
    for (size_t index = max_links_per_chunk; index < fixtures.link_ends.size(); ++index) {
        require(fixtures.link_ends[index].first !=
                    fixtures.link_ends[index - max_links_per_chunk].first,
                content.level_name, ": more than ", max_links_per_chunk,
                " links end in one square of ", chunk_size_m, " m");
    }
    return fixtures;
}

} // namespace

float margin_of(const Content& content, uint32_t zone) {
    return std::min(content.rules.tuning.walking.radius_m,
                    content.level.zones()[zone].widest_margin_m);
}

Terrain bake(const Content& content) {
    Terrain terrain;
    Vector<ChunkDraft> drafts;
    try {
        for (const ZoneSource& zone : content.level.zones()) {
            terrain.mesh.grid.add_zone(floor_bounds(zone));
        }
        drafts = Drafter(content, terrain.mesh.grid).run();
        terrain.building_land = share(build_on_plots(content, terrain.mesh.grid, drafts));
        terrain.toll = content.rules.tuning.traffic.toll;
    } catch (const InputError& error) {
        refuse(content.level_name, ": ", std::string_view(error.what()));
    }
    terrain.mesh.chunks.resize(drafts.size());
    const Vector<uint32_t> chunks = terrain.replace_meshes(std::move(drafts));
    terrain.fixtures = share(find_fixtures(content, terrain.mesh));
    check_cast_is_on_the_floor(content, terrain.mesh);
    terrain.update_summaries(chunks);
    return terrain;
}

Terrain with_every_plot_built(const Content& content, Terrain terrain) {
    const ChunkGrid& grid = terrain.mesh.grid;
    Vector<ChunkDraft> drafts;
    for (const BuildingLand& land : *terrain.building_land) {
        if (std::any_of(land.plots.begin(), land.plots.end(),
                        [&](uint32_t plot) { return content.places[plot].begins_empty; })) {
            drafts.push_back(
                {land.chunk,
                 land.built_up(content, grid, margin_of(content, grid.zone_of(land.chunk)),
                               [](uint32_t /*plot*/) { return true; })});
        }
    }
    if (!drafts.empty()) {
        terrain.update_summaries(terrain.replace_meshes(std::move(drafts)));
    }
    return terrain;
}

double walkable_area_m2(const Mesh& mesh) {
    double total = 0;
    mesh.for_polygons([&](PolygonRef ref) {
        total += signed_area_m2(mesh.chunks[ref.chunk()]->corners_of(mesh.polygon(ref)));
    });
    return total;
}

} // namespace thorp
