#include "sim/world/detail_levels.hpp"

#include "base/sorted.hpp"
#include "sim/life/life.hpp"

namespace thorp {
namespace {

constexpr float arrive_at_order_m = 0.15F;
constexpr float arrive_at_place_m = 0.4F;
constexpr float arrive_to_leave_m = 1;
/// A place has room all round, so nobody struggles for one spot of it.
constexpr float patience_at_place_s = 1.5F;

} // namespace

DetailLevels::DetailLevels(const Surroundings& surroundings)
    : world_(surroundings), people_(surroundings.life.people()),
      journeys_(surroundings.life.journeys()), positions_(surroundings.life.positions()) {}

float DetailLevels::reach_of_bodies() const { return reach_of(Detail::embodied, true); }

float DetailLevels::reach_of(Detail level, bool already_there) const {
    const DetailTuning& tuning = world_.rules.tuning.detail;
    const float ring = level == Detail::tracked ? tuning.leave_margin_m + tuning.tracked_ring_m : 0;
    return tuning.enter_margin_m + ring + (already_there ? tuning.leave_margin_m : 0);
}

void DetailLevels::handle(const Observe& command, Ticket /*ticket*/) {
    world_.ground.check_zone(command.position.zone);
    const auto place =
        std::partition_point(observers_.begin(), observers_.end(),
                             [&](const Observe& observer) { return observer.key < command.key; });
    if (place == observers_.end() || place->key != command.key) {
        if (command.radius_m == 0) {
            return;
        }
        require(observers_.size() < max_observers, "too many observers: the limit is ",
                max_observers);
        observers_.insert(place, command);
    } else if (command.radius_m == 0) {
        observers_.erase(place);
    } else if (place->position != command.position || place->radius_m != command.radius_m) {
        *place = command;
    } else {
        return;
    }
    observers_changed_ = true;
}

void DetailLevels::handle(const LimitDetail& command, Ticket /*ticket*/) {
    observers_changed_ = observers_changed_ || command.reach_m != limit_.reach_m;
    limit_ = command;
}

bool DetailLevels::is_in_effect(const Observe& observer) const {
    return !suspended_ && world_.ground.is_awake(observer.position.zone);
}

bool DetailLevels::may_be_in_view(uint32_t slot) const {
    return !people_[slot].is_on_a_trip() || people_[slot].is_handed_over ||
           std::any_of(observers_.begin(), observers_.end(), [&](const Observe& observer) {
               return is_in_effect(observer) &&
                      positions_.may_be_near(slot, observer.position,
                                             radius_of(observer) + reach_of(Detail::tracked, false),
                                             world_.clock.now());
           });
}

bool DetailLevels::may_come_into_view(uint32_t slot) const {
    const Person& person = people_[slot];
    const ChunkGrid& grid = world_.ground.mesh().grid;
    if (person.is_on_a_trip()) {
        const Box bounds = bounds_of_trip(person);
        return std::any_of(observers_.begin(), observers_.end(), [&](const Observe& observer) {
            return observer.position.zone == 0 &&
                   bounds.overlaps(
                       Box::around(observer.position.at,
                                   radius_of(observer) + reach_of(Detail::tracked, true)));
        });
    }
    bool is_near = chunk_is_watched_[grid.chunk_at(person.position)] != 0;
    if (person.journey.path != nullptr) {
        for_chunks_on(grid, *person.journey.path,
                      [&](uint32_t chunk) { is_near = is_near || chunk_is_watched_[chunk] != 0; });
    }
    return is_near;
}

Detail DetailLevels::wanted_for(uint32_t slot) const {
    const Person& person = people_[slot];
    if (!person.alive || positions_.is_indoors(person) || !may_be_in_view(slot)) {
        return Detail::abstract;
    }
    const Position position = positions_.rough_position_of(slot, world_.clock.now());
    if (person.is_avatar || person.is_handed_over) {
        // Never abstract, so that they stay on the list.
        return !suspended_ && world_.ground.is_awake(position.zone) ? Detail::embodied
                                                                    : Detail::tracked;
    }
    float outside_m = far_away;
    for (const Observe& observer : observers_) {
        if (observer.position.zone == position.zone && is_in_effect(observer)) {
            outside_m = std::min(outside_m,
                                 distance(observer.position.at, position.at) - radius_of(observer));
        }
    }
    for (const Detail level : {Detail::embodied, Detail::tracked}) {
        if (outside_m <= reach_of(level, person.detail >= level)) {
            return level;
        }
    }
    return Detail::abstract;
}

void DetailLevels::watch(uint32_t slot) {
    is_watched_.resize(people_.slot_count());
    if (std::exchange(is_watched_[slot], 1) == 0) {
        watched_.push_back(slot);
    }
}

/// Adds everyone who stands in or will cross a chunk near an observer.
void DetailLevels::find_watched() {
    const ChunkGrid& grid = world_.ground.mesh().grid;
    chunk_is_watched_.clear();
    for (const Observe& observer : observers_) {
        if (is_in_effect(observer)) {
            const float reach_m = radius_of(observer) + reach_of(Detail::tracked, true);
            const Box box = Box::around(observer.position.at, reach_m);
            chunk_is_watched_.resize(grid.chunk_count());
            grid.for_chunks_in(observer.position.zone, box,
                               [&](uint32_t chunk) { chunk_is_watched_[chunk] = 1; });
            for (const uint32_t slot : people_.whereabouts().find(observer.position.zone, box)) {
                watch(slot);
            }
        }
    }
    people_.body_notes().is_observed = !chunk_is_watched_.empty();
}

void DetailLevels::take_moved() {
    Vector<uint32_t>& moved = people_.body_notes().moved;
    sort_and_thin(moved);
    for (const uint32_t slot : moved) {
        const Person& person = people_[slot];
        if (!person.alive) {
            world_.questions.forget(slot);
        }
        if (person.detail == Detail::embodied) {
            direct_body(slot, false);
        }
        if (person.detail != Detail::abstract || person.is_avatar || person.is_handed_over ||
            (person.alive && !chunk_is_watched_.empty() && may_come_into_view(slot))) {
            watch(slot);
            to_look_at_.push_back(slot);
        }
    }
    moved.clear();
    for (const uint32_t slot : people_.body_notes().recast) {
        if (people_[slot].alive && people_[slot].detail == Detail::embodied) {
            cast(slot);
        }
    }
    people_.body_notes().recast.clear();
    for (const BodyNotes::Startle& startle : people_.body_notes().startled) {
        if (people_[startle.slot].alive && people_[startle.slot].detail == Detail::embodied) {
            world_.manners.startle(world_.crowd.body_of(startle.slot), startle.at,
                                   world_.clock.now());
        }
    }
    people_.body_notes().startled.clear();
}

bool DetailLevels::is_in_sight(const Position& position) const {
    return std::ranges::any_of(observers_, [&](const Observe& observer) {
        return observer.position.zone == position.zone && is_in_effect(observer) &&
               length_squared(observer.position.at - position.at) <= square(radius_of(observer));
    });
}

/// Those who move, unless they have a body and are to keep it. A body in plain sight keeps it
/// unless something happens to its person, and that is noted.
void DetailLevels::find_unsettled() {
    constexpr uint32_t people_per_job = 2048;
    to_look_at_.resize(watched_.size());
    world_.jobs.for_each(count_of(watched_), people_per_job, [&](uint32_t index) {
        const uint32_t slot = watched_[index];
        const uint32_t body = world_.crowd.body_of(slot);
        const bool is_unsettled = body != no_index
                                      ? !is_in_sight(world_.crowd.bodies().position(body)) &&
                                            wanted_for(slot) != Detail::embodied
                                      : people_[slot].doing == Doing::travelling;
        to_look_at_[index] = is_unsettled ? slot : no_index;
    });
    std::erase(to_look_at_, no_index);
}

void DetailLevels::update(bool on_grid_line) {
    if (std::exchange(suspended_, world_.clock.is_skipping()) != suspended_) {
        observers_changed_ = true;
    }
    if (watched_.empty() && !observers_changed_ && people_.body_notes().moved.empty()) {
        return;
    }
    const ProfileScope profile("detail levels");
    to_look_at_.clear();
    if (std::exchange(observers_changed_, false)) {

        std::erase_if(watched_, [&](uint32_t slot) {
            is_watched_[slot] = people_[slot].detail != Detail::abstract ? 1 : 0;
            return is_watched_[slot] == 0;
        });
        find_watched();
        to_look_at_ = watched_;
    } else if (on_grid_line) {
        find_unsettled();
    }
    take_moved();
    if (!to_look_at_.empty()) {
        settle_levels();
    }
    // Losing a body may cost someone their seat, and so set them or others moving.
    if (!people_.body_notes().moved.empty() || !people_.body_notes().recast.empty()) {
        update(false);
    }
}

void DetailLevels::settle_levels() {
    sort_and_thin(to_look_at_);
    bool any_idle = false;
    bool any_tracked = false;
    for (const uint32_t slot : to_look_at_) {
        const Detail wanted = wanted_for(slot);
        if (people_[slot].detail == Detail::embodied && wanted != Detail::embodied) {
            hide(slot);
        }
        if (people_[slot].detail != Detail::embodied) {
            world_.life.set_detail(slot, std::min(wanted, Detail::tracked));
            any_tracked = any_tracked || wanted != Detail::abstract;
            any_idle = any_idle || wanted == Detail::abstract;
        }
    }
    // Those who have just come into view get their routes now, and so appear in mid-stride.
    if (any_tracked) {
        world_.life.serve_routes();
        take_moved();
        sort_and_thin(to_look_at_);
    }
    for (const uint32_t slot : to_look_at_) {
        if (people_[slot].detail == Detail::tracked && wanted_for(slot) == Detail::embodied) {
            show(slot);
        }
    }
    if (any_idle) {
        std::erase_if(watched_, [&](uint32_t slot) {
            const Person& person = people_[slot];
            const bool idle =
                person.detail == Detail::abstract && (person.is_at_rest() || !person.alive);
            is_watched_[slot] = idle ? 0 : 1;
            return idle;
        });
    }
}

void DetailLevels::show(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.doing == Doing::travelling) {
        if (const Positions::Way way = positions_.way_of(slot, world_.clock.now());
            way.ahead().position.zone != way.behind().position.zone) {
            return; // They are inside a door.
        }
    }
    // Only bodies take seats by themselves, so whoever would have is found in one.
    const std::optional<Seat> seat = world_.life.usage().seat_for(slot);
    const Position position =
        seat ? seat->position : positions_.position_of(slot, world_.clock.now());
    if (world_.questions.may_appear(slot, position) &&
        world_.crowd.add({people_.id_of(slot), person.random_seed, position,
                          direction_at(seat ? seat->facing : person.facing), person.speed_mps,
                          person.is_avatar, world_.life.casting().radius_of(slot)})) {
        world_.manners.add(person.random_seed);
        journeys_.set_detail(slot, Detail::embodied);
        if (seat) {
            world_.life.control().seat(slot, *seat);
        }
        direct_body(slot, true);
        const Position reached = world_.crowd.position_of(slot);
        tell(slot, {.kind = EventKind::shown, .position = &reached});
    }
}

void DetailLevels::hide(uint32_t slot) {
    const Bodies& bodies = world_.crowd.bodies();
    const uint32_t body = world_.crowd.body_of(slot);
    journeys_.disembody(slot, bodies.position(body), angle_of(bodies.facing[body]),
                        bodies.walk[body].next);
    world_.manners.remove(body);
    world_.crowd.remove(slot);
    tell(slot, {.kind = EventKind::hidden});
    world_.life.control().unseat(slot);
}

void DetailLevels::tell(uint32_t slot, const Event& event) const {
    world_.events.emit(world_.clock.now(), people_.event_about(slot, event));
}

void DetailLevels::cast(uint32_t slot) {
    const Role role = world_.life.casting().role_of(slot);
    world_.manners.set_role(world_.crowd.body_of(slot), role, world_.clock.now());
    world_.crowd.set_avoidance(slot, people_[slot].avoids && !role.is_down &&
                                         !Journeys::is_stepping_over(people_[slot]) &&
                                         role.kind != RoleKind::thing);
    world_.crowd.set_driven(slot, people_[slot].is_handed_over);
    world_.crowd.set_radius(slot, world_.life.casting().radius_of(slot));
}

void DetailLevels::direct_body(uint32_t slot, bool just_appeared) {
    const Person& person = people_[slot];
    if (person.alive) {
        cast(slot);
    }
    if (person.doing != Doing::travelling) {
        world_.crowd.stand(slot);
        return;
    }
    Crowd::Intent intent{person.journey.path,      {},
                         person.journey.speed_mps, arrive_at_place_m,
                         patience_at_place_s,      just_appeared};
    if (just_appeared) {
        intent.progress = positions_.way_of(slot, world_.clock.now()).progress;
    }
    if (person.journey.errand == Errand::order) {
        const Order& order = person.order();
        const bool is_exact =
            !order.is_active() || (order.kind == OrderKind::go && !order.terms->then_leave);
        const float near_m = order.kind == OrderKind::go ? arrive_to_leave_m : arrive_at_place_m;
        intent.arrive_within_m = is_exact ? arrive_at_order_m : near_m;
        intent.patience_s = world_.rules.tuning.walking.patience_s;
    }
    intent.arrive_within_m = person.journey.is_to_spot ? arrive_at_order_m : intent.arrive_within_m;
    world_.crowd.walk(slot, intent);
}

void DetailLevels::describe_state(Archive& archive) {
    archive.records("observers", observers_, max_observers);
    archive.field("suspended", suspended_);
    archive.record("limit", limit_);
}

void DetailLevels::reset_caches() {
    for (const Observe& observer : observers_) {
        world_.ground.check_zone(observer.position.zone);
    }
    watched_.clear();
    is_watched_.clear();
    uint32_t embodied = 0;
    for (uint32_t slot = 0; slot < people_.slot_count(); ++slot) {
        if (const Person& person = people_[slot];
            person.alive && person.detail != Detail::abstract) {
            watch(slot);
            embodied += person.detail == Detail::embodied ? 1 : 0;
            require((person.detail == Detail::embodied) == (world_.crowd.body_of(slot) != no_index),
                    "person '", person.key, "' and their body disagree");
        }
    }
    require(embodied == world_.crowd.bodies().count(), "a body belongs to nobody");
    find_watched();
}

} // namespace thorp
