// Locked doors and links. Routes obey them, so near and far people do alike.
#include "sim/nav/bake.hpp"
#include "sim/nav/ground.hpp"

#include <algorithm>

namespace thorp {
namespace {

constexpr float door_leaf_m = 0.05F; // Half its thickness.
constexpr float before_door_m = 0.35F;
constexpr float unlocking_s = 2;

} // namespace

void Ground::lock_door(const Door& door, const Vector<String>* locked_to) {
    const Vec2 across = left_of(direction_of(door.half_span));
    Block leaf{"door", door.middle.zone, {}, door.middle.z};
    leaf.door = door.thing;
    leaf.blocks_sight = true;
    for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}}) {
        leaf.outline.push_back(to_point(door.middle.at + door.half_span * corner.x +
                                        across * (door_leaf_m * corner.y)));
    }
    const auto place = place_for(leaf);
    const bool was_locked = place != obstacles_.end() && place->door == door.thing;
    require(was_locked || locked_to == nullptr || obstacles_.size() < max_obstacles,
            "too many obstacles: the limit is ", max_obstacles);

    const Vec2 out = across * (door_leaf_m + margin_of(content_, door.middle.zone) + before_door_m);
    Lock lock{baked_link_count() + door.thing,
              locked_to != nullptr ? *locked_to : Vector<String>(),
              {door.middle, door.middle}};
    lock.ends[0].at += out;
    lock.ends[1].at += -out;
    set_lock(std::move(lock), locked_to != nullptr);
    if (locked_to != nullptr) {
        put(std::move(leaf));
    } else if (was_locked) {
        take_away(place);
    }
}

void Ground::lock_link(uint32_t link, const Vector<String>* locked_to) {
    set_lock({link, locked_to != nullptr ? *locked_to : Vector<String>()}, locked_to != nullptr);
    if (locked_to != nullptr) {
        change_ = Change{{}, 0, {}, baked_.fixtures->links[link].ends};
    }
}

const Vector<String>* Ground::keyholders_of_door(uint32_t thing) const {
    const Vector<Link>& links = terrain_.fixtures->links;
    return baked_link_count() + thing < links.size()
               ? links[baked_link_count() + thing].locked_to.get()
               : nullptr;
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
        Link& link = fixtures.links[lock.link];
        link.locked_to = share(lock.locked_to);
        const std::array ends{baked_.mesh.locate(lock.ends[0], before_door_m),
                              baked_.mesh.locate(lock.ends[1], before_door_m)};
        const auto& [from, to] = ends;
        if (lock.link < baked_link_count() || !from || !to) {
            continue;
        }
        link.ends = {from->position, to->position};
        link.chunks = {from->polygon.chunk(), to->polygon.chunk()};
        link.seconds = unlocking_s;
        link.cost = std::max(unlocking_s * content_.rules.tuning.walking.speed_mps,
                             distance(link.ends[0].at, link.ends[1].at) * fixtures.least_cost);
        fixtures.link_ends.emplace_back(link.chunks[0], 2 * lock.link);
        fixtures.link_ends.emplace_back(link.chunks[1], 2 * lock.link + 1);
    }
    std::sort(fixtures.link_ends.begin(), fixtures.link_ends.end());
    terrain_.fixtures = share(std::move(fixtures));
}

} // namespace thorp
