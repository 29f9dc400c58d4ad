#include "sim/nav/open_ways.hpp"

#include "sim/nav/bake.hpp"

namespace thorp {
namespace {

/// The ends in the first zone of all links but those that are the only door to what lies beyond.
Vector<Box> find_short_cuts(const Terrain& terrain) {
    const Fixtures& fixtures = *terrain.fixtures;
    DisjointSets outsides = fixtures.zones_joined_without(0);
    const auto outside_of = [&](LinkEnd end) {
        return outsides.find(fixtures.position_of(end.other()).zone);
    };
    Vector<uint32_t> door_counts(terrain.mesh.grid.zone_count());
    for (const LinkEnd door : fixtures.doors_into[0]) {
        ++door_counts[outside_of(door)];
    }
    Vector<Box> ends;
    for (const auto& [chunk, number] : fixtures.link_ends) {
        if (const LinkEnd end{number};
            terrain.mesh.grid.zone_of(chunk) == 0 && door_counts[outside_of(end)] != 1) {
            ends.push_back(Box::around(fixtures.position_of(end).at, 0));
        }
    }
    return ends;
}

} // namespace

OpenWays::OpenWays(Terrain resting, const ZoneDetail& first_zone)
    : terrain_(std::move(resting)), table_(first_zone.distances),
      short_cuts_(find_short_cuts(terrain_)) {
    terrain_.put_zone(0, first_zone.built_up);
    terrain_.update_summaries({});
    // The table knows no links, and would steer searches past them.
    terrain_.guide = first_zone.index_mb_needed > 0 && short_cuts_.empty() ? table_ : nullptr;
    doubtful_.mark_only(terrain_.mesh.grid, short_cuts_);
}

void OpenWays::set_obstacles(std::span<const Box> reaches) {
    Vector<Box> doubts = short_cuts_;
    doubts.insert(doubts.end(), reaches.begin(), reaches.end());
    doubtful_.mark_only(terrain_.mesh.grid, doubts);
}

Waymark OpenWays::waymark_at(const Position& position) const {
    const std::optional<Anchor> anchor =
        position.zone == 0 ? terrain_.anchor(position, snap_reach_m) : std::nullopt;
    return anchor ? table_->waymark_of(anchor->chunk, anchor->region) : Waymark{};
}

uint32_t OpenWays::island_now(const Terrain& now, Vec2 at, Waymark mark) const {
    const uint32_t chunk = terrain_.mesh.grid.chunk_at({at});
    const ChunkSummary* baked = terrain_.summaries[chunk].get();
    const ChunkSummary* summary = now.summaries[chunk].get();
    if (baked == nullptr || summary == nullptr || summary->digest != baked->digest) {
        return no_index;
    }
    // The gates are the same, though the regions may be numbered otherwise.
    for (size_t gate = 0; gate < baked->gates.size(); ++gate) {
        if (table_->waymark_of(chunk, baked->gates[gate].region).node == mark.node) {
            return now.island_of(chunk, summary->gates[gate].region);
        }
    }
    return no_index;
}

bool OpenWays::are_parted(const Terrain& now, Vec2 from, Waymark from_mark, Vec2 to,
                          Waymark to_mark) const {
    const uint32_t start = island_now(now, from, from_mark);
    const uint32_t end = island_now(now, to, to_mark);
    return start != end && start != no_index && end != no_index;
}

Shared<Path> OpenWays::path(const Position& from, const Position& to) const {
    const RouteRequest request{from, to};
    if (const Route* known = paths_.find(request)) {
        return known->path;
    }
    Route route = find_route(terrain_, request);
    if (route.path == nullptr) {
        Path straight{{{from}}};
        const float metres = from.zone == to.zone ? distance(from.at, to.at) : 0;
        straight.add(to, Leg::coarse, metres, metres);
        route.path = share(std::move(straight));
    }
    paths_.add(request, route);
    return route.path;
}

float OpenWays::likely_within_zone_m(const Position& from, const Position& to) const {
    return distance(from.at, to.at) +
           std::max(table_->excess_m(waymark_at(from), waymark_at(to)), 0.0F);
}

float OpenWays::likely_m(const Position& from, const Position& to) const {
    Position start = from;
    Position end = to;
    const std::optional<float> doors_m = terrain_.lead_into_one_zone(start, end);
    return doors_m ? *doors_m + likely_within_zone_m(start, end) : -1;
}

} // namespace thorp
