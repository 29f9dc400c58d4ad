// What the town does to its own ground: buildings come and go, and crowded streets cost more.

#include "base/sorted.hpp"
#include "sim/nav/bake.hpp"
#include "sim/nav/ground.hpp"

namespace thorp {

bool Ground::stands(uint32_t plot) const {
    return content_.places[plot].begins_empty ==
           std::binary_search(changed_plots_.begin(), changed_plots_.end(), plot);
}

void Ground::add_chunks_under(uint32_t plot, Vector<uint32_t>& chunks) const {
    if (const PlaceSource& source = content_.places[plot];
        source.is_plot && !source.building.empty() && details_[source.location.zone] != nullptr) {
        const uint32_t zone = source.location.zone;
        baked_.mesh.grid.for_chunks_in(zone, cutter_of(source, margin_of(content_, zone)).bounds,
                                       [&](uint32_t chunk) { chunks.push_back(chunk); });
    }
}

/// A building that was there at first and has gone may have opened a way that the index lacks.
bool Ground::fit_index(uint32_t zone) {
    Shared<GateIndex> index = details_[zone] != nullptr ? details_[zone]->as_begun.index : nullptr;
    const auto is_razed_here = [&](uint32_t plot) {
        return content_.places[plot].location.zone == zone && !content_.places[plot].begins_empty;
    };
    if (index != nullptr &&
        std::any_of(changed_plots_.begin(), changed_plots_.end(), is_razed_here)) {
        index = nullptr;
    }
    return std::exchange(terrain_.indexes[zone], index) != index;
}

void Ground::set_building(uint32_t plot, bool is_standing) {
    const PlaceSource& source = content_.places[plot];
    if (source.building.empty() || stands(plot) == is_standing) {
        return;
    }
    if (std::erase(changed_plots_, plot) == 0) {
        insert_sorted(changed_plots_, plot);
    }
    const uint32_t zone = source.location.zone;
    list_kept_awake();
    if (!is_awake(zone) && resting_.once_built.empty()) {
        return;
    }
    Change change{
        {}, zone, is_standing ? cutter_of(source, margin_of(content_, zone)).bounds : Box{}};
    add_chunks_under(plot, change.recut_chunks);
    if (!is_awake(zone)) {
        put_to_sleep(zone); // Afresh, since another of its summaries may hold now.
    } else if (const Box changed = install(cut(change.recut_chunks, {}, nullptr));
               !keeps_off_plots()) {
        route_cache_.forget_near(changed);
    }
    if (!review_footprints(bounds_of_chunks(change.recut_chunks)).is_empty()) {
        mark_obstacles();
    }
    if (fit_index(zone) && !keeps_off_plots()) {
        route_cache_.clear();
    }
    change_ = std::move(change);
}

void Ground::handle(const PriceStreets& command, Ticket /*ticket*/) {
    const Vector<uint32_t>& chunks = command.crowded_chunks;
    require(std::is_sorted(chunks.begin(), chunks.end()) &&
                (chunks.empty() || chunks.back() < baked_.mesh.grid.chunk_count()),
            "there are no such streets");
    Vector<uint32_t> changed;
    std::set_symmetric_difference(chunks.begin(), chunks.end(), crowded_chunks_.begin(),
                                  crowded_chunks_.end(), std::back_inserter(changed));
    built_up_.crowded_chunks = terrain_.crowded_chunks = crowded_chunks_ = chunks;
    for (const uint32_t chunk : changed) {
        route_cache_.forget_near(baked_.mesh.grid.bounds(chunk).grown(weld_m));
    }
}

} // namespace thorp
