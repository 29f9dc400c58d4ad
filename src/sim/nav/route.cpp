#include "sim/nav/route.hpp"

#include "sim/nav/bake.hpp"
#include "sim/nav/exact_walk.hpp"
#include "sim/nav/gate_lookup.hpp"
#include "sim/nav/tile_route.hpp"
#include "sim/nav/wide_route.hpp"

namespace thorp {
namespace {

/// How many corners a short cut may try to pass beyond the furthest that it has passed.
constexpr size_t short_cut_tries = 2;
constexpr float cost_rounding = 1.0001F;
constexpr uint32_t anchoring_work = 8;

/// A straight walk that ends at `to` itself, and not on a storey above or below it.
std::optional<Stride> straight_walk(const Mesh& mesh, const Corner& from, const Corner& to,
                                    uint32_t& work) {
    const Trace trace = mesh.trace(from.polygon, from.at, to.at);
    work += trace.work();
    const float rise =
        mesh.polygon(trace.polygon).plane.z_at(to.at) - mesh.polygon(to.polygon).plane.z_at(to.at);
    if (trace.wall != nullptr || std::abs(rise) > step_height_m) {
        return std::nullopt;
    }
    return Stride{distance(from.at, to.at), trace.cost};
}

/// Whether the line from the first corner to the last passes behind a wall that one between them
/// bends round. That is nearly always so, and far quicker to see than a trace.
bool cuts_a_wall(std::span<const Corner> corners) {
    const Vec2 from = corners.front().at;
    const Vec2 along = corners.back().at - from;
    return std::any_of(corners.begin() + 1, corners.end() - 1, [&](const Corner& corner) {
        const float behind = cross(corner.at - from, along) * static_cast<float>(corner.wall);
        return behind > 0 && square(behind) > square(weld_m) * length_squared(along);
    });
}

class PathBuilder {
public:
    PathBuilder(const Terrain& terrain, const Position& start, uint32_t& work)
        : terrain_(terrain), work_(work) {
        path_.points.push_back({start});
    }

    /// Needs no search on open ground of the cheapest kind.
    bool try_straight(const Footing& from, const Footing& to) {
        if (!from.polygon || from.position.zone != to.position.zone ||
            may_cross_crowd(from.position.at, to.position.at)) {
            return false;
        }
        const std::optional<Stride> stride = straight_walk(
            terrain_.mesh, {from.position.at, from.polygon}, {to.position.at, to.polygon}, work_);
        if (!stride ||
            stride->cost > stride->metres * terrain_.fixtures->least_cost * cost_rounding) {
            return false;
        }
        path_.add(to.position, Leg::straight, stride->metres, stride->cost);
        return true;
    }

    void add_hops(std::span<const Hop> hops, bool exact) {
        path_.points.reserve(exact ? 0 : hops.size() + 1);
        while (!hops.empty()) {
            const auto ends_walk = [](const Hop& hop) {
                return hop.exit == nullptr || hop.exit->is_link();
            };
            const std::span<const Hop> walk(hops.begin(),
                                            std::find_if(hops.begin(), hops.end(), ends_walk) + 1);
            if (!exact || !terrain_.mesh.has(walk[0].from.polygon) || !add_exact_walk(walk)) {
                for (const Hop& hop : walk) {
                    path_.add(hop.to.position, Leg::coarse, hop.stride.metres, hop.stride.cost);
                }
            }
            hops = hops.subspan(walk.size());
            if (!hops.empty()) {
                const Link& link = terrain_.fixtures->links[walk.back().exit->link.link()];
                path_.add(hops[0].from.position, Leg::link, 0, link.cost, link.seconds);
            }
        }
    }

    Path finish() { return std::move(path_); }

private:
    [[nodiscard]] bool may_cross_crowd(Vec2 from, Vec2 to) const {
        Box between;
        between.include(from);
        between.include(to);
        return std::any_of(
            terrain_.crowded_chunks.begin(), terrain_.crowded_chunks.end(),
            [&](uint32_t chunk) { return terrain_.mesh.grid.bounds(chunk).overlaps(between); });
    }

    bool add_exact_walk(std::span<const Hop> walk) {
        const std::span<const Corner> corners = corners_along(terrain_, walk, work_);
        add_with_short_cuts(corners);
        return !corners.empty();
    }

    /// A corridor bends at the corners of polygons and chunks, even in the open.
    void add_with_short_cuts(std::span<const Corner> corners) {
        path_.points.reserve(path_.points.size() + corners.size());
        for (size_t from = 0; from + 1 < corners.size();) {
            size_t best = from + 1;
            Stride stride = corners[best].from_previous;
            float cost_by_corners = stride.cost;
            for (size_t to = from + 2; to < corners.size() && to <= best + short_cut_tries; ++to) {
                cost_by_corners += corners[to].from_previous.cost;
                const std::optional<Stride> cut =
                    cuts_a_wall(corners.subspan(from, to - from + 1))
                        ? std::nullopt
                        : straight_walk(terrain_.mesh, corners[from], corners[to], work_);
                if (cut && cut->cost <= cost_by_corners * cost_rounding &&
                    (cost_by_corners < cut->cost + chunk_size_m ||
                     !may_cross_crowd(corners[from].at, corners[to].at))) {
                    best = to;
                    stride = *cut;
                    cost_by_corners = cut->cost;
                }
            }
            path_.add(terrain_.mesh.footing(corners[best].polygon, corners[best].at).position,
                      Leg::straight, stride.metres, stride.cost);
            from = best;
        }
    }

    const Terrain& terrain_;
    uint32_t& work_;
    Path path_;
};

std::span<const Hop> find_hops(const Terrain& terrain, const RouteRequest& request,
                               const Anchor& from, const Anchor& to, SearchCost& cost) {
    if (terrain.island_of(from.chunk, from.region) != terrain.island_of(to.chunk, to.region)) {
        return {};
    }
    const std::span<const Hop> hops = look_up_gates(terrain, from, to, request.traveller, cost);
    if (!hops.empty()) {
        return hops;
    }
    const Fixtures& fixtures = *terrain.fixtures;
    return request.exact
               ? search_gates(terrain, from, to, request.traveller, fixtures.least_cost, cost)
               : search_gates(terrain, from, to, request.traveller, fixtures.likely_cost, cost,
                              terrain.guide.get());
}

} // namespace

Route find_route(const Terrain& terrain, const RouteRequest& request) {
    const std::optional<Anchor> from = terrain.anchor(request.from, rescue_reach_m);
    const std::optional<Anchor> to = terrain.anchor(request.to, snap_reach_m);
    return from && to ? find_route(terrain, request, *from, *to) : Route{nullptr, {anchoring_work}};
}

Route find_route(const Terrain& terrain, const RouteRequest& request, const Anchor& from,
                 const Anchor& to) {
    Route route{nullptr, {anchoring_work}};
    for (const Box& end :
         {Box::around(request.from.at, distance(request.from.at, from.footing.position.at)),
          Box::around(request.to.at, snap_reach_m)}) {
        route.cost.searched.include(end.low);
        route.cost.searched.include(end.high);
    }
    PathBuilder builder(terrain, from.footing.position, route.cost.work);
    if (!builder.try_straight(from.footing, to.footing)) {
        const std::span<const Hop> hops = find_hops(terrain, request, from, to, route.cost);
        if (hops.empty()) {
            return route;
        }
        builder.add_hops(hops, request.exact || request.traveller.clearance_m > 0);
    }
    route.missed_m = distance(request.to.at, to.footing.position.at);
    std::optional<Path> path = builder.finish();
    const float clearance_m = request.traveller.clearance_m;
    if (clearance_m > 0) {
        path = find_wide_way(terrain, *path, from, to, request.traveller, route.cost.work);
        route.cost.is_fleeting = true;
    }
    if (path && request.exact && terrain.tiling != nullptr) {
        path = lay_on_tiles(terrain.mesh, *terrain.tiling, *path, clearance_m, route.cost.work);
    }
    route.path = path ? share(std::move(*path)) : nullptr;
    return route;
}

Position position_on_floor(const Terrain& terrain, const Path& path, Progress progress) {
    const Position& start = path.points[progress.next - 1].position;
    const Waypoint& end = path.points[progress.next];
    if (end.leg != Leg::coarse) {
        return path.position_at(progress);
    }
    if (const std::optional<Anchor> from = terrain.anchor(start, weld_m);
        from && !from->footing.polygon) {
        // The zone is asleep. The straight line will do, unless it would change where they can go.
        const std::optional<Anchor> guess = terrain.anchor(path.position_at(progress), weld_m);
        const bool is_sound = guess && terrain.island_of(guess->chunk, guess->region) ==
                                           terrain.island_of(from->chunk, from->region);
        return is_sound ? guess->footing.position : start;
    }
    // If the leg is now blocked, only its start is sure to be on their side of the obstacle.
    const Shared<Path> leg = find_route(terrain, {start, end.position, true}).path;
    if (leg == nullptr || leg->points.back().leg == Leg::coarse ||
        leg->points.back().leg == Leg::link || leg->points.back().link_seconds > 0) {
        return start;
    }
    return leg->position_at(leg->progress_after(progress.share * leg->seconds_at(1), 1));
}

} // namespace thorp
