#include "sim/life/travel/positions.hpp"

namespace thorp {

Positions::Way Positions::way_of(uint32_t slot, Time time) const {
    const Person& person = people_[slot];
    const Journey& journey = person.journey;
    if (journey.path != nullptr) {
        return {journey.path, journey.path->progress_after(to_seconds(time - journey.departed_at),
                                                           journey.speed_mps)};
    }
    Shared<Path> path = ground_.open_way(person.position, journey.goal);
    const Progress progress =
        path->progress_after(share_of_trip(person, time) * path->seconds_at(1), 1);
    return {std::move(path), progress};
}

Position Positions::rough_position_of_mover(uint32_t slot, Time time) const {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        const bool is_being_landed = person.doing != Doing::travelling && bodies_.is_on_link(slot);
        return is_being_landed ? bodies_.landing_of(slot) : bodies_.position_of(slot);
    }
    const Way way = way_of(slot, time);
    return way.path->position_at(way.progress);
}

Position Positions::position_of(uint32_t slot, Time time) const {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied || person.doing != Doing::travelling) {
        return rough_position_of(slot, time);
    }
    const Way way = way_of(slot, time);
    return position_on_floor(ground_.terrain(), *way.path, way.progress);
}

bool Positions::may_be_near(uint32_t slot, const Position& centre, float radius_m,
                            Time time) const {

    const Person& person = people_[slot];
    if (!person.is_on_a_trip()) {
        return true;
    }
    const float share = share_of_trip(person, time);
    const float longest_m = person.journey.longest_trip_m();
    return centre.zone == 0 &&
           distance(person.position.at, centre.at) <= share * longest_m + radius_m &&
           distance(person.journey.goal.at, centre.at) <= (1 - share) * longest_m + radius_m &&
           bounds_of_trip(person).overlaps(Box::around(centre.at, radius_m));
}

Position Positions::stopping_place(uint32_t slot) const {
    if (!is_on_link(slot)) {
        return position_of(slot);
    }
    if (people_[slot].detail == Detail::embodied) {
        return bodies_.landing_of(slot);
    }
    const Way way = way_of(slot);
    return way.progress.share > 0.5F ? way.ahead().position : way.behind().position;
}

bool Positions::is_on_link(uint32_t slot) const {
    const Person& person = people_[slot];
    if (person.journey.path == nullptr) {
        return false;
    }
    return person.detail == Detail::embodied ? bodies_.is_on_link(slot)
                                             : way_of(slot).ahead().leg == Leg::link;
}

std::optional<Vec2> Positions::gaze_of(uint32_t slot) const {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        return bodies_.gaze_of(slot);
    }
    if (person.doing == Doing::travelling) {
        const Way way = way_of(slot);
        return direction_of(way.ahead().position.at - way.behind().position.at,
                            direction_at(person.facing));
    }
    const bool has_own_spot = person.present_at == no_index || person.has_spot;
    return has_own_spot && !is_indoors(person) ? std::optional(direction_at(person.facing))
                                               : std::nullopt;
}

} // namespace thorp
