#include "sim/nav/bake.hpp"

#include "sim/nav/distance_survey.hpp"
#include "sim/nav/doors.hpp"
#include "sim/nav/drafting.hpp"
#include "sim/nav/gate_index.hpp"
#include "sim/nav/resting.hpp"

#include <numeric>

namespace thorp {
namespace {

/// Keeps the chunks that have plots as they are, and then puts up the buildings that stand at
/// first.
/// The zone has been laid bare in `terrain`, so that its walls are known.
Vector<BuildingLand> build_on_plots(const Content& content, uint32_t zone, Terrain& terrain) {
    const ChunkGrid& grid = terrain.mesh.grid;
    Vector<std::pair<uint32_t, uint32_t>> touches; // (chunk, place)
    for (uint32_t place = 0; place < content.places.size(); ++place) {
        if (const PlaceSource& plot = content.places[place];
            plot.location.zone == zone && plot.is_plot && !plot.building.empty()) {
            grid.for_chunks_in(zone, cutter_of(plot, margin_of(content, zone)).bounds,
                               [&](uint32_t chunk) { touches.emplace_back(chunk, place); });
        }
    }
    std::sort(touches.begin(), touches.end());
    Vector<BuildingLand> lands;
    for (const auto& [chunk, place] : touches) {
        if (lands.empty() || lands.back().chunk != chunk) {
            const Shared<ChunkMesh>& bare = terrain.mesh.chunks[chunk];
            lands.push_back({chunk, bare != nullptr ? *bare : ChunkMesh{}, {}});
            screen_all_walls(lands.back().bare);
        }
        lands.back().plots.push_back(place);
    }
    Vector<ChunkDraft> drafts;
    for (const BuildingLand& land : lands) {
        drafts.push_back({land.chunk, land.built_up(content, grid, margin_of(content, zone),
                                                    [&](uint32_t place) {
                                                        return !content.places[place].begins_empty;
                                                    })});
    }
    terrain.replace_meshes(std::move(drafts));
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

        link.ends[end] = footing.position;
        link.chunks[end] = footing.polygon.chunk();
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
    fixtures.index_links(count_of(fixtures.links), mesh.grid.zone_count());
    fixtures.links.resize(fixtures.links.size() + baked_doors(content).size());
    std::sort(fixtures.landmarks_by_chunk.begin(), fixtures.landmarks_by_chunk.end());
    for (size_t index = max_links_per_chunk; index < fixtures.link_ends.size(); ++index) {
        require(fixtures.link_ends[index].first !=
                    fixtures.link_ends[index - max_links_per_chunk].first,
                content.level_name, ": more than ", max_links_per_chunk,
                " links end in one square of ", chunk_size_m, " m");
    }
    return fixtures;
}

/// Puts a zone's meshes into `terrain`, and adds the chunks that need a summary to `chunks`.
ZoneDetail lay_zone(const Content& content, uint32_t zone, ZoneSource source, Terrain& terrain,
                    Vector<uint32_t>& chunks, uint64_t& steps) {
    const Vector<uint32_t> laid =
        terrain.replace_meshes(draft_zone(content, terrain.mesh.grid, zone, source, steps));
    chunks.insert(chunks.end(), laid.begin(), laid.end());
    return {zone, std::move(source), {}, {}, build_on_plots(content, zone, terrain)};
}

Shared<GateIndex> index_zone(const Content& content, const Terrain& terrain, ZoneDetail& detail) {
    constexpr double bytes_per_mb = 1e6;
    const GateIndex::Built built = GateIndex::build(
        terrain, detail.zone, content.rules.tuning.budget.route_index_mb * bytes_per_mb);
    detail.index_mb_needed =
        std::max(detail.index_mb_needed,
                 static_cast<uint64_t>(std::ceil(built.level_bytes_needed / bytes_per_mb)));
    return built.index;
}

/// Completes the details, and gives the ground with a building on every plot. A way across that is
/// open whatever is built.
Terrain finish_zones(const Content& content, const Terrain& as_begun, std::span<ZoneDetail> zones) {
    Vector<ChunkDraft> drafts;
    for (const ZoneDetail& detail : zones) {
        for (const BuildingLand& land : detail.land) {
            if (std::any_of(land.plots.begin(), land.plots.end(),
                            [&](uint32_t plot) { return content.places[plot].begins_empty; })) {
                drafts.push_back(
                    {land.chunk,
                     land.built_up(content, as_begun.mesh.grid, margin_of(content, detail.zone),
                                   [](uint32_t /*plot*/) { return true; })});
            }
        }
    }
    Terrain built_up = as_begun;
    if (!drafts.empty()) {
        built_up.update_summaries(built_up.replace_meshes(std::move(drafts)));
    }

    for (ZoneDetail& detail : zones) {
        detail.as_begun = as_begun.chunks_of(detail.zone);
        detail.built_up = built_up.chunks_of(detail.zone);
        detail.as_begun.index = index_zone(content, as_begun, detail);
        detail.built_up.index = detail.built_up.summaries == detail.as_begun.summaries
                                    ? detail.as_begun.index
                                    : index_zone(content, built_up, detail);
        if (detail.zone == 0) {
            detail.distances = share(survey_distances(built_up));
        }
    }
    return built_up;
}

Terrain terrain_on(const ChunkGrid& grid) {
    Terrain terrain;
    terrain.mesh.grid = grid;
    terrain.mesh.chunks.resize(grid.chunk_count());
    terrain.summaries.resize(grid.chunk_count());
    terrain.indexes.resize(grid.zone_count());
    return terrain;
}

} // namespace

float margin_of(const Content& content, uint32_t zone) {
    return std::min(content.rules.tuning.walking.radius_m,
                    content.level.zones()[zone].widest_margin_m);
}

Terrain empty_terrain(const Content& content) {
    ChunkGrid grid;
    for (const ZoneSource& zone : content.level.zones()) {
        grid.add_zone(floor_bounds(zone));
    }
    Terrain terrain = terrain_on(grid);
    terrain.toll = content.rules.tuning.traffic.toll;
    return terrain;
}

BakedLevel bake(Content& content) {
    BakedLevel level;
    Vector<ZoneDetail> zones;
    Vector<uint32_t> chunks;
    try {
        level.whole = empty_terrain(content);
        uint64_t steps = 0;
        for (uint32_t zone = 0; zone < content.level.zones().size(); ++zone) {
            zones.push_back(lay_zone(content, zone, content.level.take_geometry(zone), level.whole,
                                     chunks, steps));
        }
    } catch (const InputError& error) {
        refuse(content.level_name, ": ", std::string_view(error.what()));
    }
    level.whole.fixtures = share(find_fixtures(content, level.whole.mesh));
    check_cast_is_on_the_floor(content, level.whole.mesh);
    level.whole.update_summaries(chunks);
    level.resting =
        put_all_to_sleep(content, level.whole, finish_zones(content, level.whole, zones));
    for (ZoneDetail& detail : zones) {
        level.zones.push_back(share(std::move(detail)));
    }
    return level;
}

ZoneDetail bake_zone(const Content& content, const Terrain& resting, uint32_t zone,
                     ZoneSource source) {
    Terrain terrain = terrain_on(resting.mesh.grid);
    terrain.fixtures = resting.fixtures;
    Vector<uint32_t> chunks;
    uint64_t steps = 0;
    ZoneDetail detail = lay_zone(content, zone, std::move(source), terrain, chunks, steps);
    terrain.update_summaries(chunks);
    finish_zones(content, terrain, {&detail, 1});
    return detail;
}

} // namespace thorp
