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

void Ground::lock_doors(std::span<const LockedDoor> doors) {
    if (doors.empty()) {
        return;
    }
    require(obstacles_.size() + doors.size() <= max_obstacles, "too many obstacles: the limit is ",
            max_obstacles);
    Vector<uint32_t> chunks;
    for (const auto& [door, locked_to] : doors) {
        locks_.push_back({baked_link_count() + door.thing, locked_to, ends_of(content_, door)});
        add_chunks_under(obstacles_.emplace_back(leaf_of(door)), chunks);
    }
    std::ranges::sort(locks_, {}, &Lock::link);
    std::ranges::sort(obstacles_, {}, &Block::order);
    fit_locks();
    list_footprints();
    install(cut(chunks, {}, nullptr));
    review_footprints(Box::around({}, max_zone_size_m));
    mark_obstacles();
    list_kept_awake();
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

/// The summaries at a door's ends must be brought up to date afterwards.
void Ground::set_lock(Lock lock, bool is_locked) {
    route_cache_.clear();
    Fixtures fixtures = *terrain_.fixtures;
    auto place = std::ranges::lower_bound(locks_, lock.link, {}, &Lock::link);
    if (place != locks_.end() && place->link == lock.link) {
        const Vector<Link>& as_baked = baked_.fixtures->links;
        fixtures.links[lock.link] = lock.link < as_baked.size() ? as_baked[lock.link] : Link{};
        if (const uint32_t twin = baked_link_for(*place); twin != no_index) {
            fixtures.links[twin] = as_baked[twin];
        }
        std::erase_if(fixtures.link_ends, [&](const auto& end) {
            return lock.link >= as_baked.size() && LinkEnd{end.second}.link() == lock.link;
        });
        place = locks_.erase(place);
    }
    if (is_locked) {
        const auto sorted = std::ssize(fixtures.link_ends);
        fit_lock(*locks_.insert(place, std::move(lock)), fixtures);
        for (auto end = fixtures.link_ends.begin() + sorted; end != fixtures.link_ends.end();
             ++end) {
            std::rotate(std::upper_bound(fixtures.link_ends.begin(), end, *end), end, end + 1);
        }
    }
    terrain_.fixtures = share(std::move(fixtures));
}

uint32_t Ground::baked_link_for(const Lock& lock) const {
    const auto door =
        std::lower_bound(baked_doors_.begin(), baked_doors_.end(), lock.ends, is_before);
    return lock.link >= baked_link_count() && door != baked_doors_.end() && *door == lock.ends
               ? baked_link_count() - static_cast<uint32_t>(baked_doors_.end() - door)
               : no_index;
}

void Ground::fit_lock(const Lock& lock, Fixtures& fixtures) const {
    fixtures.links.resize(std::max<size_t>(fixtures.links.size(), lock.link + 1));
    fixtures.links[lock.link].locked_to = share(lock.locked_to);
    if (lock.link >= baked_link_count()) {
        lead_through(content_, baked_.mesh, lock.ends, lock.link, fixtures);
    }
    if (const uint32_t twin = baked_link_for(lock); twin != no_index) {
        fixtures.links[twin].locked_to = fixtures.links[lock.link].locked_to;
    }
}

void Ground::fit_locks() {
    route_cache_.clear();
    terrain_.fixtures = baked_.fixtures;
    if (locks_.empty()) {
        return;
    }
    Fixtures fixtures = *baked_.fixtures;
    for (const Lock& lock : locks_) {
        fit_lock(lock, fixtures);
    }
    std::sort(fixtures.link_ends.begin(), fixtures.link_ends.end());
    terrain_.fixtures = share(std::move(fixtures));
}

} // namespace thorp
