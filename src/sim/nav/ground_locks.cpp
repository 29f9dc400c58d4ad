// Locked doors and links. Routes obey them, so near and far people do alike.
#include "sim/nav/bake.hpp"
#include "sim/nav/ground.hpp"

#include <algorithm>

namespace thorp {
void Ground::lock_door(const Door& door, const Vector<String>* locked_to) {
    Block leaf = leaf_of(door);
    const auto place = place_for(leaf);
    const bool was_locked = place != obstacles_.end() && place->door == door.thing;
    require(was_locked || locked_to == nullptr || obstacles_.size() < max_obstacles,
            "too many obstacles: the limit is ", max_obstacles);

    set_lock({baked_link_count() + door.thing, locked_to != nullptr ? *locked_to : Vector<String>(),
              ends_of(content_, door)},
             locked_to != nullptr);
    if (locked_to != nullptr) {
        put(std::move(leaf));
    } else if (was_locked) {
        take_away(place);
    }
}

void Ground::lock_link(uint32_t link, const Vector<String>* locked_to) {
    set_lock({link, locked_to != nullptr ? *locked_to : Vector<String>()}, locked_to != nullptr);
    change_ = Change{};
    if (locked_to != nullptr) {
        change_->locked_link = baked_.fixtures->links[link].ends;
    }
}

const Vector<String>* Ground::keyholders_of_door(uint32_t thing) const {
    const Vector<Link>& links = terrain_.fixtures->links;
    return baked_link_count() + thing < links.size()
               ? links[baked_link_count() + thing].locked_to.get()
               : nullptr;
}

bool Ground::is_named_by_a_lock(std::string_view name) const {
    return std::any_of(locks_.begin(), locks_.end(), [&](const Lock& lock) {
        return std::find(lock.locked_to.begin(), lock.locked_to.end(), name) !=
               lock.locked_to.end();
    });
}

bool Ground::may_be_barred(const Position& from, const Position& to) const {
    if (obstacles_.empty() && locks_.empty()) {
        return false;
    }
    if (from.zone != 0 || to.zone != 0) {
        return true;
    }
    const std::optional<Anchor> start = baked_.anchor(from, rescue_reach_m);
    const std::optional<Anchor> end = baked_.anchor(to, rescue_reach_m);
    return start && end &&
           baked_.island_of(start->chunk, start->region) ==
               baked_.island_of(end->chunk, end->region);
}

void Ground::set_lock(Lock lock, bool is_locked) {
    std::erase_if(locks_, [&](const Lock& old) { return old.link == lock.link; });
    if (is_locked) {
        const auto place = std::partition_point(
            locks_.begin(), locks_.end(), [&](const Lock& old) { return old.link < lock.link; });
        locks_.insert(place, std::move(lock));
    }
    fit_locks();
}

uint32_t Ground::baked_link_for(const Lock& lock) const {
    const auto door =
        std::lower_bound(baked_doors_.begin(), baked_doors_.end(), lock.ends, is_before);
    return lock.link >= baked_link_count() && door != baked_doors_.end() && *door == lock.ends
               ? baked_link_count() - static_cast<uint32_t>(baked_doors_.end() - door)
               : no_index;
}

/// The summaries at a door's ends must be brought up to date afterwards.
void Ground::fit_locks() {
    route_cache_.clear();
    terrain_.fixtures = baked_.fixtures;
    if (locks_.empty()) {
        return;
    }
    Fixtures fixtures = *baked_.fixtures;
    for (const Lock& lock : locks_) {
        fixtures.links.resize(std::max<size_t>(fixtures.links.size(), lock.link + 1));
        fixtures.links[lock.link].locked_to = share(lock.locked_to);
        if (lock.link >= baked_link_count()) {
            lead_through(content_, baked_.mesh, lock.ends, lock.link, fixtures);
        }
        if (const uint32_t twin = baked_link_for(lock); twin != no_index) {
            fixtures.links[twin].locked_to = fixtures.links[lock.link].locked_to;
        }
    }
    std::sort(fixtures.link_ends.begin(), fixtures.link_ends.end());
    terrain_.fixtures = share(std::move(fixtures));
}

} // namespace thorp
