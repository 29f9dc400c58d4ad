#include "sim/nav/ground.hpp"

namespace thorp {

void Ground::take_over(const Ground& old, const Translation& translation) {
    awake_ = translation.zones.of_values(old.awake_, awake_);
    awake_[0] = 1;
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
            set_lock({link, translation.renamed(lock.locked_to)}, true);
        }
    }
    reset_caches();
}

std::optional<Position> Ground::floor_near(const Position& position, float reach_m) const {
    const std::optional<Footing> footing =
        (is_awake(position.zone) ? terrain_ : baked_).mesh.locate(position, reach_m);
    return footing ? std::optional(footing->position) : std::nullopt;
}

} // namespace thorp
