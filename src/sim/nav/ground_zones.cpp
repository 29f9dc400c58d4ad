// Waking and sleeping. A zone that sleeps has no mesh, and the summary that it was baked with:
// whatever has been done to its ground takes effect when it wakes.

#include "base/sorted.hpp"
#include "sim/nav/ground.hpp"

#include <algorithm>

namespace thorp {

bool Ground::can_sleep(uint32_t zone) const {
    return zone != 0 && !std::binary_search(kept_awake_.begin(), kept_awake_.end(), zone);
}

void Ground::need_zone(uint32_t zone, Time until) {
    const auto place = std::ranges::lower_bound(needs_, zone, {}, &Need::zone);
    if (place != needs_.end() && place->zone == zone) {
        place->until = until;
    } else if (zone != 0) {
        needs_.insert(place, {zone, until});
        list_kept_awake();
    }
}

void Ground::drop_needs_before(Time now) {
    if (std::erase_if(needs_, [&](const Need& need) { return need.until < now; }) > 0) {
        list_kept_awake();
    }
}

void Ground::list_kept_awake() {
    kept_awake_.clear();
    for (const Need& need : needs_) {
        kept_awake_.push_back(need.zone);
    }
    for (uint32_t zone = 1; zone < zone_count(); ++zone) {
        if ((zone_flags_[zone] & pinned_flag) != 0) {
            kept_awake_.push_back(zone);
        }
    }
    for (const Block& obstacle : obstacles_) {
        if (obstacle.door == no_index) {
            kept_awake_.push_back(obstacle.zone);
        }
    }
    for (const Lock& lock : locks_) {
        if (lock.link >= baked_link_count() && baked_link_for(lock) == no_index) {
            kept_awake_.push_back(lock.ends[0].zone);
        }
    }
    for (const uint32_t plot : changed_plots_) {
        if (const uint32_t zone = content_.places[plot].location.zone;
            !resting_.once_built.empty() && zone != 0 && !is_built_up(zone)) {
            kept_awake_.push_back(zone);
        }
    }
    std::erase(kept_awake_, 0);
    sort_and_thin(kept_awake_);
}

void Ground::handle(const PinZone& command, Ticket /*ticket*/) {
    check_zone(command.zone);
    zone_flags_[command.zone] =
        (zone_flags_[command.zone] & awake_flag) | (command.is_pinned ? pinned_flag : 0);
    list_kept_awake();
}

void Ground::handle(const SetZoneAwake& command, Ticket /*ticket*/) {
    const uint32_t zone = command.zone;
    check_zone(zone);
    if (command.awake == is_awake(zone) || (!command.awake && !can_sleep(zone))) {
        return;
    }
    command.awake ? wake(zone) : put_to_sleep(zone);
    changed_zone_ = zone;
}

bool Ground::is_built_up(uint32_t zone) const {
    for (uint32_t place = 0; place < content_.places.size(); ++place) {
        if (const PlaceSource& plot = content_.places[place];
            plot.location.zone == zone && !plot.building.empty() && !stands(place)) {
            return false;
        }
    }
    return true;
}

ZoneChunks Ground::chunks_at_rest(uint32_t zone) const {
    ZoneChunks chunks = resting_.chunks_of(zone);
    if (!resting_.once_built.empty() && is_built_up(zone)) {
        std::copy_n(resting_.once_built.begin() + resting_.mesh.grid.first_chunk_of(zone),
                    chunks.summaries.size(), chunks.summaries.begin());
    }
    return chunks;
}

Mesh Ground::mesh_with(const ZoneDetail& asleep) const {
    const ZoneChunks& chunks = is_built_up(asleep.zone) ? asleep.built_up : asleep.as_begun;
    Mesh whole = mesh();
    std::ranges::copy(chunks.meshes, whole.chunks.begin() + whole.grid.first_chunk_of(asleep.zone));
    return whole;
}

/// With null, it lets go of the zone's detail.
void Ground::hold(uint32_t zone, Shared<ZoneDetail> detail) {
    const ZoneChunks asleep = chunks_at_rest(zone);
    const ZoneChunks& chunks = detail != nullptr ? detail->as_begun : asleep;
    // Only the first zone's islands are ever asked of this one.
    baked_.put_zone(
        zone, {chunks.meshes, zone == 0 ? chunks.summaries : resting_.chunks_of(zone).summaries});
    terrain_.put_zone(zone, chunks);
    built_up_.put_zone(zone, detail != nullptr ? detail->built_up : asleep);
    if (zone == 0) {
        terrain_.guide = built_up_.guide = open_ways_.guide();
    }
    std::erase(awake_zones_, zone);
    if (detail != nullptr) {
        insert_sorted(awake_zones_, zone);
    }
    details_[zone] = std::move(detail);
    fit_index(zone);
}

/// Those that obstacles or changed plots cut, in the zones that are awake.
Vector<uint32_t> Ground::changed_chunks() const {
    Vector<uint32_t> chunks;
    for (const uint32_t plot : changed_plots_) {
        add_chunks_under(plot, chunks);
    }
    for (const Block& obstacle : obstacles_) {
        add_chunks_under(obstacle, chunks);
    }
    return chunks;
}

void Ground::wake(uint32_t zone) {
    hold(zone, lend_(zone));
    Vector<uint32_t> chunks = changed_chunks();
    std::erase_if(chunks, [&](uint32_t chunk) { return mesh().grid.zone_of(chunk) != zone; });
    Vector<ChunkDraft> drafts;
    try {
        drafts = cut(chunks, {}, nullptr);
    } catch (const InputError&) {
        hold(zone, nullptr);
        throw;
    }
    zone_flags_[zone] |= awake_flag;
    warn_if_unindexed(zone);
    fit_locks();
    install_afresh(std::move(drafts));
    built_up_.update_summaries({});
    const auto is_here = [&](const DoorEnds& door) { return door[0].zone == zone; };
    if (!chunks.empty() || std::any_of(baked_doors_.begin(), baked_doors_.end(), is_here)) {
        // Those who are passing through took their way from the summary.
        change_ = Change{{}, zone, Box::around({}, max_zone_size_m)};
    }
}

void Ground::put_to_sleep(uint32_t zone) {
    hold(zone, nullptr);
    zone_flags_[zone] &= pinned_flag;
    fit_locks();
    terrain_.update_summaries({});
    built_up_.update_summaries({});
}

void Ground::hold_awake_zones() {
    require(zone_flags_.size() == resting_.mesh.grid.zone_count() && is_awake(0),
            "the zones do not match the level");
    details_.resize(zone_count());
    baked_ = terrain_ = built_up_ = resting_;
    terrain_.mesh.uncut = &baked_.mesh;
    terrain_.tiling = tiling_.is_on() ? &tiling_ : nullptr;
    awake_zones_.clear();
    for (uint32_t zone = 0; zone < zone_count(); ++zone) {
        const Shared<ZoneDetail> held = is_awake(zone) ? details_[zone] : nullptr;
        hold(zone, is_awake(zone) && held == nullptr ? lend_(zone) : held);
    }
    baked_.update_summaries({});
    built_up_.update_summaries({});
}

} // namespace thorp
