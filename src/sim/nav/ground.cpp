#include "sim/nav/ground.hpp"

#include "sim/nav/carve.hpp"

namespace thorp {
namespace {

/// An obstacle as it is cut: grown by the zone's margin.
struct Cutter {
    const Block* obstacle;
    Outline loop;
    Box bounds;

    [[nodiscard]] bool touches(const Polygon& polygon) const {
        if (!bounds.overlaps(polygon.bounds)) {
            return false;
        }
        const Vec2 centre = bounds.centre();
        const float z =
            polygon.plane.z_at({std::clamp(centre.x, polygon.bounds.low.x, polygon.bounds.high.x),
                                std::clamp(centre.y, polygon.bounds.low.y, polygon.bounds.high.y)});
        constexpr float headroom_m = 1.8F;
        return z > obstacle->z - headroom_m && z <= obstacle->z + obstacle->height_m;
    }
};

ChunkMesh cut_chunk(const ChunkMesh& baked, const Box& bounds,
                    std::span<const Cutter> all_cutters) {
    ChunkMesh result;
    result.open_edges = baked.open_edges;
    Vector<const Cutter*> cutters;
    for (const Cutter& cutter : all_cutters) {
        if (cutter.bounds.overlaps(bounds)) {
            cutters.push_back(&cutter);
            if (const Block& obstacle = *cutter.obstacle; !obstacle.blocks_sight) {
                result.add_open_edges(cutter.loop, bounds, obstacle.z,
                                      obstacle.z + obstacle.height_m);
            }
        }
    }
    for (const Polygon& polygon : baked.polygons) {
        const Outline corners = baked.corners_of(polygon);
        Vector<Stencil> stencils{{corners, Stencil::Role::floor}};
        for (const Cutter* cutter : cutters) {
            if (cutter->touches(polygon)) {
                stencils.push_back({cutter->loop, Stencil::Role::cut});
            }
        }
        const Vector<Cutting> pieces =
            stencils.size() == 1
                ? Vector<Cutting>{{corners}}
                : carve(to_point(polygon.bounds.low), to_point(polygon.bounds.high), stencils);
        for (const Cutting& piece : pieces) {
            result.add_polygon(piece.corners, polygon.plane, polygon.area, polygon.cost);
        }
    }
    return result;
}

} // namespace

Ground::Ground(const Content& content, const Terrain& baked)
    : content_(content), baked_(baked), awake_(baked.mesh.grid.zone_count()) {
    awake_[0] = 1;
    Ground::reset_caches();
}

bool Ground::can_sleep(uint32_t zone) const {
    return zone != 0 && std::none_of(obstacles_.begin(), obstacles_.end(),
                                     [&](const Block& obstacle) { return obstacle.zone == zone; });
}

void Ground::check_zone(uint32_t zone) const {
    require(zone < zone_count(), "there is no zone ", zone);
}

void Ground::find_routes(std::span<const RouteRequest> requests, std::span<Route> routes,
                         Jobs& jobs) {
    misses_.clear();
    for (uint32_t index = 0; index < requests.size(); ++index) {
        // Exact routes start wherever someone happens to be, and are never asked for twice.
        if (const Route* known =
                requests[index].exact ? nullptr : route_cache_.find(requests[index])) {
            routes[index] = *known;
        } else {
            misses_.push_back(index);
        }
    }
    constexpr uint32_t searches_per_job = 4;
    jobs.for_each(count_of(misses_), searches_per_job, [&](uint32_t miss) {
        routes[misses_[miss]] = find_route(terrain_, requests[misses_[miss]]);
    });
    for (const uint32_t index : misses_) {
        if (!requests[index].exact && !routes[index].cost.met_lock) {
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
        if (baked_.mesh.chunks[chunk] != nullptr) {
            chunks.push_back(chunk);
        }
    });
}

/// Cuts `chunks` afresh, as if one obstacle were added and one removed. It changes nothing, so a
/// refusal leaves the ground as it was.
Vector<ChunkDraft> Ground::cut(Vector<uint32_t>& chunks, const Block* added,
                               const Block* removed) const {
    std::sort(chunks.begin(), chunks.end());
    chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
    Vector<Vector<Cutter>> cutters(chunks.size());
    Vector<uint32_t> under;
    const auto add_cutter = [&](const Block& obstacle) {
        under.clear();
        add_chunks_under(obstacle, under);
        for (const uint32_t chunk : under) {
            if (const auto at = std::lower_bound(chunks.begin(), chunks.end(), chunk);
                at != chunks.end() && *at == chunk) {
                const Outline loop =
                    offset_outline(obstacle.outline, margin_of(content_, obstacle.zone));
                cutters[at - chunks.begin()].push_back({&obstacle, loop, bounds_of(loop)});
            }
        }
    };
    for (const Block& obstacle : obstacles_) {
        if (&obstacle != removed) {
            add_cutter(obstacle);
        }
    }
    if (added != nullptr) {
        add_cutter(*added);
    }
    Vector<ChunkDraft> drafts;
    for (size_t index = 0; index < chunks.size(); ++index) {
        std::sort(cutters[index].begin(), cutters[index].end(),
                  [](const Cutter& a, const Cutter& b) {
                      return a.obstacle->order() < b.obstacle->order();
                  });
        const uint32_t chunk = chunks[index];
        drafts.push_back({chunk, cut_chunk(*baked_.mesh.chunks[chunk],
                                           baked_.mesh.grid.bounds(chunk), cutters[index])});
    }
    return drafts;
}

void Ground::install(Vector<ChunkDraft> drafts) {
    terrain_.update_summaries(terrain_.replace_meshes(std::move(drafts)));
    route_cache_.clear();
}

void Ground::handle(const Block& command, Ticket /*ticket*/) {
    check_zone(command.zone);
    Block obstacle = command;
    obstacle.outline = checked_outline(command.outline);
    put(std::move(obstacle));
}

void Ground::put(Block obstacle) {
    const auto place = place_for(obstacle);
    const Block* replaced =
        place != obstacles_.end() && place->order() == obstacle.order() ? &*place : nullptr;
    require(replaced != nullptr || obstacles_.size() < max_obstacles,
            "too many obstacles: the limit is ", max_obstacles);

    Change change{{}, obstacle.zone, reach_of(obstacle)};
    add_chunks_under(obstacle, change.recut_chunks);
    if (replaced != nullptr) {
        add_chunks_under(*replaced, change.recut_chunks);
    }
    Vector<ChunkDraft> drafts = cut(change.recut_chunks, &obstacle, replaced);
    set_awake(obstacle.zone, true);
    *(replaced != nullptr ? place : obstacles_.emplace(place)) = std::move(obstacle);
    install(std::move(drafts));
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
    install(cut(change.recut_chunks, nullptr, &*place));
    obstacles_.erase(place);
    change_ = std::move(change);
}

void Ground::handle(const SetZoneAwake& command, Ticket /*ticket*/) {
    check_zone(command.zone);
    set_awake(command.zone, command.awake || !can_sleep(command.zone));
}

void Ground::set_awake(uint32_t zone, bool awake) {
    if (is_awake(zone) != awake) {
        awake_[zone] = awake ? 1 : 0;
        terrain_.mesh.grid.for_chunks_of(zone, [&](uint32_t chunk) {
            terrain_.mesh.chunks[chunk] = awake ? baked_.mesh.chunks[chunk] : nullptr;
        });
        route_cache_.clear();
        zones_changed_ = true;
    }
}

void Ground::describe_state(Archive& archive) {
    archive.list("obstacles", obstacles_, max_obstacles, [&](Block& obstacle) {
        archive.begin_record({});
        describe(archive, obstacle);
        archive.optional_index("door", obstacle.door, max_things);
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
    archive.list("awake", awake_, max_zones,
                 [&](uint8_t& awake) { archive.field({}, awake, {0, 1}); });
}

void Ground::reset_caches() {
    require(awake_.size() == baked_.mesh.grid.zone_count() && is_awake(0),
            "the zones do not match the level");
    terrain_ = baked_;
    terrain_.mesh.uncut = &baked_.mesh;
    fit_locks();
    for (uint32_t chunk = 0; chunk < terrain_.mesh.chunks.size(); ++chunk) {
        if (!is_awake(terrain_.mesh.grid.zone_of(chunk))) {
            terrain_.mesh.chunks[chunk] = nullptr;
        }
    }
    Vector<uint32_t> chunks;
    for (size_t index = 0; index < obstacles_.size(); ++index) {
        const Block& obstacle = obstacles_[index];
        require(obstacle.zone < zone_count() && is_awake(obstacle.zone) &&
                    obstacle.outline.size() >= 3 &&
                    (index == 0 || obstacles_[index - 1].order() < obstacle.order()),
                "obstacle '", obstacle.key, "' is out of place");
        add_chunks_under(obstacle, chunks);
    }
    if (!chunks.empty()) {
        install(cut(chunks, nullptr, nullptr));
    }
}

void Ground::add_handlers(CommandTable& table) {
    table.add<Block>(*this);
    table.add<Unblock>(*this);
    table.add<SetZoneAwake>(*this);
}

} // namespace thorp
