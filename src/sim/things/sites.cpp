#include "sim/things/sites.hpp"

#include "base/error.hpp"
#include "sim/things/districts.hpp"

namespace thorp {
namespace {

constexpr int tries = 8;
constexpr float doorstep_m = 0.25F;
constexpr float room_before_door_m = 2;

float triangle_area(Vec2 corner, const Side& side) {
    return std::abs(cross(side.start - corner, side.end - corner)) / 2;
}

float area_of(std::span<const Side> sides) {
    float area = 0;
    for (const Side& side : sides) {
        area += triangle_area(sides[0].start, side);
    }
    return area;
}

/// Numbers the first zone's polygons by `group_of`, and gives the number with the most floor.
template <class GroupOf> uint32_t largest_group(const Mesh& mesh, const GroupOf& group_of) {
    Vector<double> areas;
    mesh.for_polygons([&](PolygonRef ref) {
        if (const uint32_t group = mesh.grid.zone_of(ref.chunk()) == 0 ? group_of(ref) : no_index;
            group != no_index) {
            areas.resize(std::max<size_t>(areas.size(), group + 1));
            areas[group] += area_of(mesh.sides(ref));
        }
    });
    require(!areas.empty(), "the first zone has no floor for people to live on");
    return static_cast<uint32_t>(std::max_element(areas.begin(), areas.end()) - areas.begin());
}

} // namespace

Sites::Sites(const Terrain& terrain) : mesh_(terrain.mesh) {
    const auto island_of = [&](PolygonRef ref) {
        return terrain.island_of(ref.chunk(), mesh_.polygon(ref).region);
    };
    const uint32_t island = largest_group(mesh_, island_of);
    const Districts districts(terrain);
    const auto district_of = [&](PolygonRef ref) {
        return island_of(ref) == island ? districts.of(ref.chunk(), mesh_.polygon(ref).region)
                                        : no_index;
    };
    const uint32_t largest = largest_group(mesh_, district_of);
    double floor_so_far = 0;
    double wall_so_far = 0;
    mesh_.for_polygons([&](PolygonRef ref) {
        if (mesh_.grid.zone_of(ref.chunk()) != 0 || district_of(ref) != largest) {
            return;
        }
        floors_.push_back({floor_so_far += area_of(mesh_.sides(ref)), ref});
        for (const Side& side : mesh_.sides(ref)) {
            if (side.blocks_sight) {
                walls_.push_back({wall_so_far += distance(side.start, side.end), ref, &side});
            }
        }
    });
}

const Sites::Lot& Sites::draw(const Vector<Lot>& lots, Random& random) {
    const double drawn = lots.back().weight_so_far * random.share();
    return *std::partition_point(lots.begin(), lots.end() - 1,
                                 [&](const Lot& lot) { return lot.weight_so_far <= drawn; });
}

Footing Sites::anywhere(Random& random) const {
    const PolygonRef ref = draw(floors_, random).polygon;
    std::span<const Side> sides = mesh_.sides(ref);
    const Vec2 corner = sides[0].start;
    float area = area_of(sides) * random.share();
    while (sides.size() > 1 && area > triangle_area(corner, sides[0])) {
        area -= triangle_area(corner, sides[0]);
        sides = sides.subspan(1);
    }
    const Vec2 far = mix(sides[0].start, sides[0].end, random.share());
    return mesh_.footing(ref, mix(corner, far, std::sqrt(random.share())));
}

Position Sites::doorstep(Random& random) const {
    for (int attempt = 0; attempt < tries && !walls_.empty(); ++attempt) {
        const Lot& lot = draw(walls_, random);
        const Vec2 at = mix(lot.wall->start, lot.wall->end, random.share());
        const Vec2 inwards = -lot.wall->outwards;
        if (mesh_.trace(lot.polygon, at, at + inwards * room_before_door_m).wall == nullptr) {
            const Trace step = mesh_.trace(lot.polygon, at, at + inwards * doorstep_m);
            return mesh_.footing(step.polygon, step.reached).position;
        }
    }
    return anywhere(random).position;
}

Position Sites::clearing(Random& random, float radius_m) const {
    Position best;
    float most = -1;
    for (int attempt = 0; attempt < tries && most < radius_m - weld_m; ++attempt) {
        const Footing site = anywhere(random);
        float room = radius_m;
        for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
            room = std::min(room, mesh_.room_along(site, way * radius_m));
        }
        if (room > most) {
            most = room;
            best = site.position;
        }
    }
    return best;
}

} // namespace thorp
