#include "sim/nav/ground.hpp"

namespace thorp {

void Ground::take_over(const Ground& old, const Translation& translation) {
    zone_flags_ = translation.zones.of_values(old.zone_flags_, zone_flags_);
    zone_flags_[0] |= awake_flag;
    for (const Need& need : old.needs_) {
        if (!translation.zones.drops(need.zone)) {
            need_zone(translation.zones(need.zone), need.until);
        }
    }
    for (Block obstacle : old.obstacles_) {
        if (obstacle.door != no_index) {
            continue;
        }
        if (translation.zones.drops(obstacle.zone)) {
            translation.report.note("dropped", "obstacle", obstacle.key);
            continue;
        }
        for (Point& corner : obstacle.outline) {
            corner = corner + translation.shift_of(obstacle.zone);
        }
        translation.zones.apply(obstacle.zone);
        obstacles_.push_back(std::move(obstacle));
    }
    for (const Lock& lock : old.locks_) {
        if (const uint32_t link = translation.links(lock.link); link != no_index) {
            set_lock({link, translation.keyholders(lock.locked_to)}, true);
        }
    }
    reset_caches();
    borrow_changed_zones(old, translation);
}

/// A zone that sleeps and is as it was need not be loaded: all in it are still on its floor.
void Ground::borrow_changed_zones(const Ground& old, const Translation& translation) {
    borrowed_ = resting_;
    is_borrowed_.assign(zone_count(), 0);
    for (uint32_t zone = 0; zone < zone_count(); ++zone) {
        const uint32_t was = translation.zones.earlier[zone];
        if (!is_awake(zone) && was != no_index &&
            (content_.level.zones()[zone].digest != old.content_.level.zones()[was].digest ||
             margin_of(content_, zone) != margin_of(old.content_, was))) {
            borrowed_.put_zone(zone, lend_(zone)->as_begun);
            is_borrowed_[zone] = 1;
        }
    }
}

std::optional<Position> Ground::floor_near(const Position& position, float reach_m) const {
    if (!is_awake(position.zone) && is_borrowed_[position.zone] == 0) {
        return position;
    }
    const std::optional<Footing> footing =
        (is_awake(position.zone) ? terrain_ : borrowed_).mesh.locate(position, reach_m);
    return footing ? std::optional(footing->position) : std::nullopt;
}

} // namespace thorp
