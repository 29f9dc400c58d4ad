#include "sim/life/travel/journeys.hpp"

namespace thorp {

void Journeys::set_off(uint32_t slot, Errand errand, const Position& goal) {
    Person& person = people_[slot];
    if (person.is_on_a_trip()) {
        stop(slot); // Where they have got to depends on the goal that they had.
    }
    const Appointment* appointment = person.kept_appointment();
    const bool runs = errand != Errand::place && !person.is_interrupted &&
                      person.order().is_active() && person.order().terms->runs;
    Journey& journey = person.journey;
    journey.errand = errand;
    journey.is_to_spot = errand == Errand::place && appointment != nullptr && appointment->spot;
    journey.is_by_the_way = false;
    journey.goal = goal;
    journey.pace_mps =
        std::min(speed_range_mps.high,
                 person.speed_mps * (runs ? content_.rules.tuning.walking.running : 1));
    journey.spot_seed = static_cast<uint32_t>(person.random_seed) + person.situation.number;
    person.keeps_facing = false;
    replan(slot);
}

void Journeys::replan(uint32_t slot) {
    Person& person = people_[slot];
    if (person.doing == Doing::travelling || person.detail == Detail::embodied) {
        if (positions_.is_on_link(slot)) {
            person.journey.replan_after_link = true;
            set_alarm(slot);
            return;
        }
        person.position = positions_.position_of(slot);
        transitions_.enter(slot, Doing::planning);
        people_.note_position(slot); // A body keeps going until the new route comes.
    }
    transitions_.enter(slot, Doing::planning);
    people_.alarms().wake_at(slot, never);
    route_queue_.add(slot);
}

float Journeys::pace_as_the_crow_flies(const Journey& journey) const {
    return std::max(speed_range_mps.low, journey.pace_mps / ground_.tiling().winding());
}

void Journeys::depart(uint32_t slot, Shared<Path> path, bool exact) {
    Person& person = people_[slot];
    transitions_.enter(slot, Doing::travelling);
    person.present_at = person.journey.errand >= Errand::company && person.activity != no_index &&
                                !positions_.is_indoors(person)
                            ? person.present_at
                            : no_index;
    person.journey.speed_mps =
        exact ? person.journey.pace_mps : pace_as_the_crow_flies(person.journey);
    person.position = path->points.front().position;
    person.facing =
        angle_of(path->points.back().position.at - (path->points.end() - 2)->position.at);
    person.journey.path = std::move(path);
    person.journey.departed_at = clock_.life_now();
    person.journey.exact = exact;
    set_alarm(slot);
    people_.note_moved(slot);
}

void Journeys::depart_on_trip(uint32_t slot, float metres, float doubt_m) {
    Person& person = people_[slot];
    Journey& journey = person.journey;
    const Time now = clock_.life_now();
    transitions_.enter(slot, Doing::travelling);
    person.present_at = no_index;
    journey.speed_mps = pace_as_the_crow_flies(journey);
    journey.trip_m = metres;
    journey.trip_doubt_m = static_cast<uint16_t>(std::min<float>(doubt_m, UINT16_MAX));
    journey.departed_at = now;
    journey.exact = false;
    people_.alarms().wake_at(
        slot, people_.alarms().on_coarse_grid(now + from_seconds(metres / journey.speed_mps), now));
    people_.note_moved(slot);
}

void Journeys::fall_in(uint32_t slot, uint32_t leader) {
    Person& person = people_[slot];
    const Person& first = people_[leader];
    person.journey.goal = first.journey.goal;
    person.journey.path = first.journey.path;
    person.journey.trip_m = first.journey.trip_m;
    person.journey.trip_doubt_m = first.journey.trip_doubt_m;
    person.journey.departed_at = first.journey.departed_at;
    person.journey.speed_mps = first.journey.speed_mps;
    person.journey.exact = first.journey.exact;
    person.position = first.position;
    people_.alarms().wake_at(slot, first.wake_at);
    people_.note_moved(slot);
}

void Journeys::come_to_rest(uint32_t slot, const Position& position) {
    Person& person = people_[slot];
    person.position = position;
    if (person.is_on_the_way()) {
        transitions_.enter(slot, Doing::staying);
    }
    people_.alarms().wake_at(slot, never);
    people_.note_moved(slot);
}

void Journeys::stop(uint32_t slot) { come_to_rest(slot, positions_.stopping_place(slot)); }

void Journeys::arrive(uint32_t slot) {
    Person& person = people_[slot];
    const Journey& journey = person.journey;
    person.has_spot = journey.exact || person.detail == Detail::embodied;
    if (person.detail == Detail::embodied) {
        stop(slot);
        return;
    }
    come_to_rest(slot,
                 journey.path != nullptr ? journey.path->points.back().position : journey.goal);
    if (journey.errand == Errand::order) {
        // Their goal was taken on trust, if its zone slept when they set off.
        step_aside(slot, Box::around(person.position.at, weld_m));
    }
}

bool Journeys::wake(uint32_t slot) {
    if (people_[slot].detail == Detail::embodied) {
        people_.note_recast(slot); // They have stepped over someone.
        return false;
    }
    if (!people_[slot].journey.replan_after_link) {
        return true;
    }
    replan(slot);
    return false;
}

void Journeys::step_over(uint32_t slot) {
    constexpr float over_a_body_m = 2;
    const Time span = from_seconds(over_a_body_m / people_[slot].journey.speed_mps);
    people_.alarms().wake_at(slot, round_up(clock_.next_step() + span, life_step));
    people_.note_recast(slot);
}

void Journeys::set_alarm(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        people_.alarms().wake_at(slot, never);
        return;
    }
    const Journey& journey = person.journey;
    const float seconds = journey.replan_after_link
                              ? positions_.way_of(slot).ahead().seconds_at(journey.speed_mps)
                              : journey.path->seconds_at(journey.speed_mps);
    people_.alarms().wake_at(
        slot, round_up(std::max(journey.departed_at + from_seconds(seconds), clock_.life_now()) + 1,
                       life_step));
}

void Journeys::avoid(uint32_t zone, const Box& blocked, bool is_slight) {
    using enum Whereabouts::Trips;
    for (const uint32_t slot :
         people_.whereabouts().find(zone, blocked, is_slight ? left_out : included)) {
        if (people_[slot].doing == Doing::travelling &&
            will_cross(slot, zone, blocked, is_slight)) {
            replan(slot);
        }
        step_aside(slot, blocked);
    }
}

void Journeys::find_floor_in(uint32_t zone) {
    const Box everywhere = Box::around({}, max_zone_size_m);
    for (const uint32_t slot :
         people_.whereabouts().find(zone, everywhere, Whereabouts::Trips::left_out)) {
        step_aside(slot, everywhere);
    }
}

/// The crowd does the same for those who have a body.
void Journeys::step_aside(uint32_t slot, const Box& blocked) {
    Person& person = people_[slot];
    const bool has_own_spot =
        person.present_at == no_index || (person.has_spot && !positions_.is_indoors(person));
    if (person.detail == Detail::embodied || person.doing == Doing::travelling ||
        person.is_avatar || !has_own_spot ||
        !blocked.overlaps(Box::around(person.position.at, snap_reach_m))) {
        return;
    }
    // It finds none in a zone that sleeps.
    const std::optional<Footing> floor = ground_.mesh().locate(person.position, rescue_reach_m);
    if (floor && distance(floor->position.at, person.position.at) > weld_m) {
        person.position = floor->position;
        people_.note_moved(slot);
    }
}

bool Journeys::will_cross(uint32_t slot, uint32_t zone, const Box& box, bool is_slight) const {
    const Positions::Way way = positions_.way_of(slot);
    const Vector<Waypoint>& points = way.path->points;
    for (uint32_t next = people_[slot].detail == Detail::embodied ? 1 : way.progress.next;
         next < points.size(); ++next) {
        const Position& from = points[next - 1].position;
        const Position& to = points[next].position;
        if (from.zone != zone || to.zone != zone ||
            (is_slight && points[next].leg == Leg::coarse)) {
            continue;
        }
        // A coarse leg may take any way through its chunk.
        const float reach = distance(box.low, box.high) / 2 +
                            clearance_of(content_, people_[slot]) +
                            (points[next].leg == Leg::coarse ? chunk_size_m : 0);
        if (distance(nearest_on_segment(from.at, to.at, box.centre()), box.centre()) <= reach) {
            return true;
        }
    }
    return false;
}

void Journeys::set_detail(uint32_t slot, Detail detail) {
    Person& person = people_[slot];
    const Detail before = person.detail;
    THORP_ASSERT(before != Detail::embodied);
    people_.set_detail(slot, detail);
    if (detail == Detail::abstract) {
        return;
    }
    if (person.doing != Doing::travelling) {
        if (!person.has_spot && person.present_at != no_index) {
            person.position = spots_.spot_at(person, person.present_at);
            person.has_spot = true;
            people_.note_position(slot);
        }
    } else if (detail == Detail::embodied) {
        people_.alarms().wake_at(slot, never);
    } else if (person.journey.replan_after_link || !person.journey.exact) {
        replan(slot); // A link may have just ended, and a body would never hear of that.
    } else {
        // A leg is coarse on an exact route too, if its zone was asleep when the route was found.
        const Waypoint ahead = positions_.way_of(slot).ahead();
        if (ahead.leg == Leg::coarse &&
            (before == Detail::abstract || ahead.position.zone != person.position.zone)) {
            replan(slot);
        }
    }
}

void Journeys::disembody(uint32_t slot, const Position& position, float facing, uint32_t next) {
    Person& person = people_[slot];
    people_.set_detail(slot, Detail::tracked);
    person.position = person.doing != Doing::travelling && bodies_.is_on_link(slot)
                          ? bodies_.landing_of(slot)
                          : position;
    person.facing = person.keeps_facing ? person.facing : facing;
    if (person.doing == Doing::travelling) {
        const Path& path = *person.journey.path;
        person.journey.path =
            share(path.rest_from(position, std::min(next, count_of(path.points) - 1)));
        person.journey.departed_at = clock_.life_now();
        set_alarm(slot);
    }
    people_.note_position(slot);
}

} // namespace thorp
