// Narrow openings are found by baking the level again, for bodies that are as thin as can be.
#include "command/ground_check.hpp"
#include "common/godot_scene.hpp"
#include "common/pack_loader.hpp"

#include <cmath>

namespace app {
namespace {

constexpr int halvings = 12;

thorp_position halfway(const thorp_position& a, const thorp_position& b) {
    return {{(a.at.x + b.at.x) / 2, (a.at.y + b.at.y) / 2, (a.at.z + b.at.z) / 2}, a.zone, 0};
}

/// Where a way that only a thin body can take leaves the ground that a usual one can reach.
thorp_position find_last_reached(thorp::Reader& usual, const std::vector<thorp_position>& way) {
    const auto is_reached = [&](const thorp_position& spot) {
        thorp_route route{};
        return usual.find_route(way.front(), spot, route) == THORP_OK;
    };
    size_t beyond = 1;
    while (beyond + 1 < way.size() && is_reached(way[beyond])) {
        ++beyond;
    }
    thorp_position near = way[beyond - 1];
    thorp_position far = way[beyond];
    for (int halving = 0; halving < halvings && near.zone == far.zone; ++halving) {
        const thorp_position middle = halfway(near, far);
        (is_reached(middle) ? near : far) = middle;
    }
    return near;
}

/// Routes are exact only in zones that are awake.
thorp::World watched_world(const thorp::Town& town, const Json& islands) {
    thorp::World world = create_empty_world(town);
    for (const Json& island : islands) {
        const std::string key = island.at("zone").dump();
        thorp::ObserveDef observer;
        observer.key = thorp::text(key);
        observer.position = position_in(island);
        observer.radius = 1;
        check(world.observe(observer));
    }
    check(world.step(0));
    return world;
}

} // namespace

void find_narrow_openings(const TownOptions& options, LoadedTown& loaded) {
    Json& islands = loaded.facts.at("largest_islands");
    if (islands.size() < 2 || is_pack(options.name) || is_godot_scene(options.name)) {
        return;
    }
    TownOptions thinner = options;
    thinner.last_word = "[walking]\nradius = 0.05";
    thorp::World thin_world = watched_world(load_town(thinner).town, islands);
    thorp::World usual_world = watched_world(loaded.town, islands);
    thorp::Reader thin;
    thorp::Reader usual;
    check(thin_world.begin_read(0, thin));
    check(usual_world.begin_read(0, usual));
    for (size_t index = 1; index < islands.size(); ++index) {
        thorp_route route{};
        if (thin.find_route(position_in(islands[index]), position_in(islands[0]), route) ==
                THORP_OK &&
            route.point_count >= 2) {
            const thorp_position spot =
                find_last_reached(usual, {route.points, route.points + route.point_count});
            islands[index]["narrow_opening"] = {{"zone", spot.zone},
                                                {"at", {spot.at.x, spot.at.y, spot.at.z}}};
        }
    }
}

} // namespace app
