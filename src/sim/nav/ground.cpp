#include "sim/nav/ground.hpp"

#include "base/instruments.hpp"
#include "base/sorted.hpp"

namespace thorp {

Ground::Ground(const Content& content, const RestingTerrain& resting, Lender lend)
    : content_(content), resting_(resting), lend_(std::move(lend)),
      has_plots_(std::any_of(
          content.places.begin(), content.places.end(),
          [](const PlaceSource& place) { return place.is_plot && !place.building.empty(); })),
      zone_flags_(resting.mesh.grid.zone_count()) {
    for (const Door& door : baked_doors(content)) {
        baked_doors_.push_back(ends_of(content, door));
    }
    zone_flags_[0] = awake_flag;
    details_ = {lend_(0)};
    open_ways_ = OpenWays(resting_, *details_[0]);
    Ground::reset_caches();
}

void Ground::warn_if_unindexed(uint32_t zone) const {
    if (const uint64_t needed_mb = details_[zone]->index_mb_needed; needed_mb > 0) {
        log_message({.colour = log_warning_colour},
                    concat("zone '", content_.level.zones()[zone].key,
                           "' is too large for an index of routes, so they are searched for; it "
                           "needs route_index_mb = ",
                           needed_mb));
    }
}

uint32_t Ground::baked_island_at(const Position& position) const {
    // The other zones are taken as they rest, so that waking one changes nothing.
    const Terrain& terrain = position.zone == 0 ? baked_ : resting_;
    const std::optional<Anchor> anchor = terrain.anchor(position, snap_reach_m);
    return anchor ? baked_.island_of(anchor->chunk, anchor->region) : no_index;
}

float Ground::likely_way_m(const Position& from, const Position& to) const {
    const uint32_t start = baked_island_at(from);
    const uint32_t end = baked_island_at(to);
    return start == end || start == no_index || end == no_index ? open_ways_.likely_m(from, to)
                                                                : -1;
}

Footprints::Footprint Ground::footprint_of(const Block& obstacle) const {
    return {reach_of(obstacle), obstacle.zone, obstacle.door != no_index};
}

void Ground::list_footprints() {
    footprints_.clear();
    for (size_t row = 0; row < obstacles_.size(); ++row) {
        footprints_.insert(row, footprint_of(obstacles_[row]));
    }
}

Box Ground::review_footprints(const Box& changed) {
    Box reach;
    for (size_t row = 0; row < obstacles_.size(); ++row) {
        if (const Footprints::Footprint& footprint = footprints_.all()[row];
            footprint.reach.grown(snap_reach_m).overlaps(changed) &&
            footprint.is_slight !=
                is_slight(obstacles_[row], margin_of(content_, 0), baked_, mesh())) {
            footprints_.set_slight(row, !footprint.is_slight);
            reach.include(footprint.reach);
        }
    }
    return reach;
}

void Ground::mark_obstacles() {
    Vector<Box> reaches;
    may_be_parted_ = false;
    for (const Footprints::Footprint& footprint : footprints_.all()) {
        if (footprint.zone == 0 && !footprint.is_slight) {
            reaches.push_back(footprint.reach);
            may_be_parted_ = may_be_parted_ || !footprint.is_door;
        }
    }
    open_ways_.set_obstacles(reaches);
}

void Ground::check_zone(uint32_t zone) const {
    require(zone < zone_count(), "there is no zone ", zone);
}

Route Ground::search(const RouteRequest& request) const {
    if (request.exact || request.traveller.clearance_m > 0 || !keeps_off_plots()) {
        return find_route(terrain_, request);
    }
    Route route = find_route(built_up_, request);
    if (route.path == nullptr) {
        route = find_route(terrain_, request);
        route.cost.is_fleeting = true;
    }
    return route;
}

void Ground::find_routes(std::span<const RouteRequest> requests, std::span<Route> routes,
                         Jobs& jobs) {
    misses_.clear();
    for (uint32_t index = 0; index < requests.size(); ++index) {
        // Exact routes start wherever someone happens to be, and are never asked for twice.
        if (const Route* known = requests[index].exact || requests[index].traveller.clearance_m > 0
                                     ? nullptr
                                     : route_cache_.find(requests[index])) {
            routes[index] = *known;
        } else {
            misses_.push_back(index);
        }
    }
    constexpr uint32_t searches_per_job = 4;
    jobs.for_each(count_of(misses_), searches_per_job,
                  [&](uint32_t miss) { routes[misses_[miss]] = search(requests[misses_[miss]]); });
    for (const uint32_t index : misses_) {
        if (!requests[index].exact && !routes[index].cost.is_fleeting) {
            route_cache_.add(requests[index], routes[index]);
        }
    }
}

Vector<Block>::iterator Ground::place_for(const Block& wanted) {
    return std::partition_point(obstacles_.begin(), obstacles_.end(), [&](const Block& obstacle) {
        return obstacle.order() < wanted.order();
    });
}

Box Ground::reach_of(const Block& obstacle) const {
    // A mitred corner reaches less than twice the margin. The ends of a door's link lie further
    // out.
    const float link_m = obstacle.door != no_index ? thing_reach_m : 0;
    return bounds_of(obstacle.outline)
        .grown(2 * margin_of(content_, obstacle.zone) + weld_m + link_m);
}

void Ground::add_chunks_under(const Block& obstacle, Vector<uint32_t>& chunks) const {
    baked_.mesh.grid.for_chunks_in(obstacle.zone, reach_of(obstacle), [&](uint32_t chunk) {
        if (baked_.mesh.chunks[chunk] != nullptr || land_at(chunk) != nullptr) {
            chunks.push_back(chunk);
        }
    });
}

/// Cuts `chunks` afresh, as if some obstacles were added and one removed. It changes nothing, so a
/// refusal leaves the ground as it was.
Vector<ChunkDraft> Ground::cut(Vector<uint32_t>& chunks, std::span<const Block> added,
                               const Block* removed) const {
    sort_and_thin(chunks);
    Vector<Vector<const Block*>> cutting(chunks.size());
    Vector<uint32_t> under;
    const auto add_cutter = [&](const Block& obstacle) {
        under.clear();
        add_chunks_under(obstacle, under);
        for (const uint32_t chunk : under) {
            if (const auto at = std::lower_bound(chunks.begin(), chunks.end(), chunk);
                at != chunks.end() && *at == chunk &&
                baked_.mesh.grid.bounds(chunk).overlaps(reach_of(obstacle))) {
                cutting[at - chunks.begin()].push_back(&obstacle);
            }
        }
    };
    const Box all = bounds_of_chunks(chunks);
    for (size_t row = 0; row < obstacles_.size(); ++row) {
        if (footprints_.all()[row].reach.overlaps(all) && &obstacles_[row] != removed) {
            add_cutter(obstacles_[row]);
        }
    }
    std::for_each(added.begin(), added.end(), add_cutter);
    Vector<ChunkDraft> drafts;
    for (size_t index = 0; index < chunks.size(); ++index) {
        std::sort(cutting[index].begin(), cutting[index].end(),
                  [](const Block* a, const Block* b) { return a->order() < b->order(); });
        Vector<Cutter> cutters;
        for (const Block* obstacle : cutting[index]) {
            cutters.emplace_back(obstacle->outline, margin_of(content_, obstacle->zone),
                                 obstacle->z, obstacle->height_m, obstacle->blocks_sight);
        }
        drafts.push_back({chunks[index], cut_one(chunks[index], cutters)});
    }
    return drafts;
}

ChunkMesh Ground::cut_one(uint32_t chunk, std::span<const Cutter> cutters) const {
    const ChunkGrid& grid = baked_.mesh.grid;
    const BuildingLand* land = land_at(chunk);
    if (land == nullptr) {
        return cut_chunk(*baked_.mesh.chunks[chunk], grid.bounds(chunk), cutters);
    }
    const ChunkMesh built = land->built_up(content_, grid, margin_of(content_, grid.zone_of(chunk)),
                                           [&](uint32_t plot) { return stands(plot); });
    return cutters.empty() ? built : cut_chunk(built, grid.bounds(chunk), cutters);
}

Box Ground::install(Vector<ChunkDraft> drafts) {
    const Vector<uint32_t> touched = terrain_.replace_meshes(std::move(drafts));
    terrain_.revise_summaries(touched);
    return bounds_of_chunks(touched);
}

Box Ground::bounds_of_chunks(std::span<const uint32_t> chunks) const {
    Box bounds;
    for (const uint32_t chunk : chunks) {
        bounds.include(baked_.mesh.grid.bounds(chunk));
    }
    return bounds.grown(weld_m);
}

void Ground::install_afresh(Vector<ChunkDraft> drafts) {
    terrain_.update_summaries(terrain_.replace_meshes(std::move(drafts)));
}

Terrain Ground::terrain_with(std::span<const Block> more) const {
    Vector<uint32_t> chunks;
    for (const Block& obstacle : more) {
        add_chunks_under(obstacle, chunks);
    }
    Terrain terrain = terrain_;
    terrain.revise_summaries(terrain.replace_meshes(cut(chunks, more, nullptr)));
    return terrain;
}

void Ground::handle(const Block& command, Ticket /*ticket*/) {
    check_zone(command.zone);
    Block obstacle = command;
    obstacle.outline = checked_outline(command.outline);
    put(std::move(obstacle));
}

void Ground::put(Block obstacle) {
    const auto place = place_for(obstacle);
    const auto row = static_cast<size_t>(place - obstacles_.begin());
    const Block* replaced =
        place != obstacles_.end() && place->order() == obstacle.order() ? &*place : nullptr;
    require(replaced != nullptr || obstacles_.size() < max_obstacles,
            "too many obstacles: the limit is ", max_obstacles);

    Change change{{}, obstacle.zone, reach_of(obstacle)};
    add_chunks_under(obstacle, change.recut_chunks);
    if (replaced != nullptr) {
        add_chunks_under(*replaced, change.recut_chunks);
    }
    Vector<ChunkDraft> drafts = cut(change.recut_chunks, {&obstacle, 1}, replaced);

    const bool stays_in_zone = replaced != nullptr && replaced->zone == obstacle.zone;
    if (replaced != nullptr) {
        footprints_.erase(row);
    }
    footprints_.insert(row, footprint_of(obstacle));
    *(replaced != nullptr ? place : obstacles_.emplace(place)) = std::move(obstacle);
    install(std::move(drafts));
    route_cache_.clear();
    if (!stays_in_zone) {
        list_kept_awake();
    }
    if (const Box others = review_footprints(bounds_of_chunks(change.recut_chunks));
        change.zone == 0) {
        change.blocked.include(others);
    }
    change.is_slight = footprints_.all()[row].is_slight;
    mark_obstacles();
    change_ = std::move(change);
}

void Ground::handle(const Unblock& command, Ticket /*ticket*/) {
    const Block wanted{command.key, 0, {}};
    const auto place = place_for(wanted);
    require(place != obstacles_.end() && place->order() == wanted.order(), "there is no obstacle '",
            command.key, "'");
    take_away(place);
}

void Ground::take_away(Vector<Block>::iterator place) {
    Change change{{}, place->zone, {}};
    add_chunks_under(*place, change.recut_chunks);
    install(cut(change.recut_chunks, {}, &*place));
    route_cache_.clear();
    footprints_.erase(static_cast<size_t>(place - obstacles_.begin()));

    obstacles_.erase(place);
    review_footprints(bounds_of_chunks(change.recut_chunks));
    mark_obstacles();
    list_kept_awake();
    change_ = std::move(change);
}

void Ground::describe_state(Archive& archive) {
    archive.list("obstacles", obstacles_, max_obstacles, [&](Block& obstacle) {
        archive.begin_record({});
        describe(archive, obstacle);
        archive.optional_index("door", obstacle.door, max_things);
        if (!archive.has_format(2) && obstacle.door != no_index) {
            obstacle.blocks_sight = false; // The door itself now does, while it is shut.
        }
        archive.end_record();
    });
    archive.list("locks", locks_, max_links + max_obstacles, [&](Lock& lock) {
        archive.begin_record({});
        archive.index("link", lock.link, baked_link_count() + max_things);
        describe_keys(archive, "locked_to", lock.locked_to, max_keyholders);
        archive.record("from", lock.ends[0], baked_.mesh.grid.zone_count());
        archive.record("to", lock.ends[1], baked_.mesh.grid.zone_count());
        archive.end_record();
    });
    archive.list("changed_plots", changed_plots_, max_places,
                 [&](uint32_t& plot) { archive.index({}, plot, content_.places.size()); });
    archive.list("crowded_chunks", crowded_chunks_, max_crowded_chunks, [&](uint32_t& chunk) {
        archive.index({}, chunk, baked_.mesh.grid.chunk_count());
    });
    archive.list("zones", zone_flags_, max_zones,
                 [&](uint8_t& flags) { archive.field({}, flags, {0, awake_flag | pinned_flag}); });
    if (archive.has_format(2)) {
        archive.list("needed_zones", needs_, max_zones, [&](Need& need) {
            archive.begin_record({});
            archive.index("zone", need.zone, baked_.mesh.grid.zone_count());
            archive.field("until", need.until, {0, 2 * latest_time});
            archive.end_record();
        });
    }
}

void Ground::reset_caches() {
    hold_awake_zones();
    fit_locks();
    require(std::is_sorted(changed_plots_.begin(), changed_plots_.end()) &&
                std::is_sorted(crowded_chunks_.begin(), crowded_chunks_.end()) &&
                std::ranges::is_sorted(needs_, {}, &Need::zone),
            "the ground is out of order");
    built_up_.crowded_chunks = terrain_.crowded_chunks = crowded_chunks_;

    for (size_t index = 0; index < obstacles_.size(); ++index) {
        const Block& obstacle = obstacles_[index];
        require(obstacle.zone < zone_count() && obstacle.outline.size() >= 3 &&
                    (index == 0 || obstacles_[index - 1].order() < obstacle.order()),
                "obstacle '", obstacle.key, "' is out of place");
    }
    Vector<uint32_t> chunks = changed_chunks();
    list_footprints();
    install_afresh(cut(chunks, {}, nullptr));
    open_ways_.forget_paths();
    review_footprints(Box::around({}, max_zone_size_m));
    mark_obstacles();
    list_kept_awake();
}

void Ground::add_handlers(CommandTable& table) {
    table.add<Block>(*this);
    table.add<Unblock>(*this);
    table.add<SetZoneAwake>(*this);
    table.add<PinZone>(*this);
    table.add<PriceStreets>(*this);
}

} // namespace thorp
