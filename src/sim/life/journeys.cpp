#include "sim/life/journeys.hpp"

#include "base/instruments.hpp"
#include "base/random.hpp"
#include "sim/nav/bake.hpp"
#include "sim/things/pitches.hpp"

namespace thorp {

bool Journeys::wants_exact_route(const Person& person) {
    return person.detail != Detail::abstract || person.journey.errand != Errand::place ||
           person.journey.is_to_spot;
}

void Journeys::set_off(uint32_t slot, Errand errand, const Position& goal) {
    Person& person = people_[slot];
    person.journey.errand = errand;
    const Appointment* appointment = person.kept_appointment();
    person.journey.is_to_spot =
        errand == Errand::place && appointment != nullptr && appointment->spot;
    person.keeps_facing = false;
    person.journey.goal = goal;
    const bool runs = errand != Errand::place && !person.is_interrupted &&
                      person.order().is_active() && person.order().terms->runs;
    person.journey.pace_mps =
        std::min(speed_range_mps.high,
                 person.speed_mps * (runs ? world_.content.rules.tuning.walking.running : 1));
    person.journey.spot_luck = hash_combine(person.luck, person.situation.number);
    replan(slot);
}

void Journeys::replan(uint32_t slot) {
    Person& person = people_[slot];
    if (is_on_link(slot)) {
        person.journey.replan_after_link = true;
        set_alarm(slot);
        return;
    }
    person.position = position_of(slot, world_.clock.life_now());
    person.stage = Stage::planning;
    person.journey.path = nullptr;
    person.journey.replan_after_link = false;
    people_.wake_at(slot, never);
    people_.whereabouts().update(slot); // A body keeps going until the new route comes.
    const size_t queue = wants_exact_route(person) ? 0 : 1;
    if (!std::exchange(person.journey.queued[queue], true)) {
        queues_[queue].push_back(slot);
    }
}

void Journeys::fall_in(uint32_t slot, uint32_t leader) {
    Journey& journey = people_[slot].journey;
    const Journey& shared = people_[leader].journey;
    journey.path = shared.path;
    journey.departed_at = shared.departed_at;
    journey.speed_mps = shared.speed_mps;
    journey.exact = shared.exact;
    people_[slot].position = people_[leader].position;
    set_alarm(slot);
    people_.note_moved(slot);
}

void Journeys::stop(uint32_t slot, bool arrived) {
    Person& person = people_[slot];
    const bool by_alarm = arrived && person.detail != Detail::embodied;
    person.position = by_alarm ? person.journey.path->points.back().position : stopping_place(slot);
    person.has_spot = arrived ? person.journey.exact || !by_alarm : person.has_spot;
    person.stage = Stage::staying;
    person.journey.path = nullptr;
    person.journey.replan_after_link = false;
    people_.wake_at(slot, never);
    people_.note_moved(slot);
    if (by_alarm && person.journey.errand == Errand::order) {
        // Their goal was taken on trust, if its zone slept when they set off.
        step_aside(slot, Box::around(person.position.at, weld_m));
    }
}

/// Nobody is left in the middle of a ladder or a ferry, but at its nearer end.
Position Journeys::stopping_place(uint32_t slot) const {
    const Person& person = people_[slot];
    if (!is_on_link(slot)) {
        return position_of(slot, world_.clock.life_now());
    }
    if (person.detail == Detail::embodied) {
        return world_.bodies.landing_of(slot);
    }
    const Progress progress = progress_of(person, world_.clock.life_now());
    return person.journey.path->points[progress.next - (progress.share > 0.5F ? 0 : 1)].position;
}

void Journeys::forget(uint32_t slot) {
    for (size_t queue = 0; queue < queues_.size(); ++queue) {
        if (std::exchange(people_[slot].journey.queued[queue], false)) {
            std::erase(queues_[queue], slot);
        }
    }
}

void Journeys::step_over(uint32_t slot) {
    constexpr float over_a_body_m = 2;
    const Time span = from_seconds(over_a_body_m / people_[slot].journey.speed_mps);
    people_.wake_at(slot, round_up(world_.clock.life_now() + life_step + span, life_step));
    people_.note_recast(slot);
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

bool Journeys::is_on_link(uint32_t slot) const {
    const Person& person = people_[slot];
    if (person.stage != Stage::walking) {
        return false;
    }
    if (person.detail == Detail::embodied) {
        return world_.bodies.is_on_link(slot);
    }
    return person.journey.path->points[progress_of(person, world_.clock.life_now()).next].leg ==
           Leg::link;
}

void Journeys::set_alarm(uint32_t slot) {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        people_.wake_at(slot, never);
        return;
    }
    const Journey& journey = person.journey;
    const Time now = world_.clock.life_now();
    const Waypoint& until = journey.replan_after_link
                                ? journey.path->points[progress_of(person, now).next]
                                : journey.path->points.back();
    const Time time = journey.departed_at + from_seconds(until.seconds_at(journey.speed_mps));
    people_.wake_at(slot, round_up(std::max(time, now) + 1, life_step));
}

bool Journeys::admits(uint32_t person, std::span<const String> locked_to) const {
    const Person& them = people_[person];
    const CharacterRules& rules = world_.content.rules.character;
    const Character& character = them.character;
    return std::any_of(locked_to.begin(), locked_to.end(), [&](const String& name) {
        const auto is_named = [&](uint32_t place) {
            return place != no_index && world_.places[place].key == name;
        };
        const uint32_t trait = row_of(rules.traits, name);
        const bool is_their_sort =
            (trait != no_index && (character.traits >> trait & 1U) != 0) ||
            rules.ages[character.age_stage].key == name ||
            (character.faction != no_row && rules.factions[character.faction].key == name);
        return is_their_sort || name == them.key || has_tag(them.labels(), name) ||
               is_named(them.home) || is_named(them.workplace) ||
               (them.job != no_index && world_.content.rules.jobs[them.job].key == name);
    });
}

void Journeys::depart(uint32_t slot, Shared<Path> path, bool exact) {
    Person& person = people_[slot];
    person.stage = Stage::walking;
    person.present_at = person.journey.errand >= Errand::company && person.activity != no_index &&
                                !is_indoors(person)
                            ? person.present_at
                            : no_index;
    person.journey.speed_mps = person.journey.pace_mps;
    person.position = path->points.front().position;
    person.facing =
        angle_of(path->points.back().position.at - (path->points.end() - 2)->position.at);
    person.journey.path = std::move(path);
    person.journey.departed_at = world_.clock.life_now();
    person.journey.exact = exact;
    set_alarm(slot);
    people_.note_moved(slot);
}

Position Journeys::spot_at(const Person& person, uint32_t place_index) const {
    const Place& place = world_.places[place_index];
    return place.indoors
               ? place.position
               : find_spot_in(world_.ground.mesh(), place, spots_taken(place_index, person),
                              {person.journey.spot_luck, Purpose::spot});
}

Vector<Vec2> Journeys::spots_taken(uint32_t place, const Person& person) const {
    const Position& middle = world_.places[place].position;
    const float radius_m = world_.places[place].radius_m;
    Vector<Vec2> spots;
    for (const uint32_t slot :
         people_.whereabouts().find(middle.zone, Box::around(middle.at, radius_m))) {
        const Person& other = people_[slot];
        const bool is_with_them =
            &other == &person || (other.membership.group != no_index &&
                                  other.membership.group == person.membership.group);
        const bool walks = other.stage == Stage::walking;
        if (other.place == place && !is_with_them &&
            (walks ? other.journey.exact : other.has_spot)) {
            const Vec2 spot =
                walks ? other.journey.path->points.back().position.at : other.position.at;
            if (distance(spot, middle.at) < radius_m) {
                spots.push_back(spot);
            }
        }
    }
    return spots;
}

void Journeys::avoid(uint32_t zone, const Box& blocked) {
    for (const uint32_t slot : people_.whereabouts().find(zone, blocked)) {
        if (people_[slot].stage == Stage::walking && will_cross(slot, zone, blocked)) {
            replan(slot);
        }
        step_aside(slot, blocked);
    }
}

void Journeys::find_floor_in(uint32_t zone) {
    const Box everywhere = Box::around({}, max_zone_size_m);
    for (const uint32_t slot : people_.whereabouts().find(zone, everywhere)) {
        step_aside(slot, everywhere);
    }
}

/// The crowd does the same for those who have a body.
void Journeys::step_aside(uint32_t slot, const Box& blocked) {
    Person& person = people_[slot];
    const bool has_own_spot =
        person.present_at == no_index || (person.has_spot && !is_indoors(person));
    if (person.detail == Detail::embodied || person.stage == Stage::walking || person.is_avatar ||
        !has_own_spot || !blocked.overlaps(Box::around(person.position.at, snap_reach_m))) {
        return;
    }
    // It finds none in a zone that sleeps.
    const std::optional<Footing> floor =
        world_.ground.mesh().locate(person.position, rescue_reach_m);
    if (floor && distance(floor->position.at, person.position.at) > weld_m) {
        person.position = floor->position;
        people_.note_moved(slot);
    }
}

bool Journeys::will_cross(uint32_t slot, uint32_t zone, const Box& box) const {
    const Person& person = people_[slot];
    const Vector<Waypoint>& points = person.journey.path->points;
    const uint32_t first =
        person.detail == Detail::embodied ? 1 : progress_of(person, world_.clock.life_now()).next;
    for (uint32_t next = first; next < points.size(); ++next) {
        const Position& from = points[next - 1].position;
        const Position& to = points[next].position;
        if (from.zone != zone || to.zone != zone) {
            continue;
        }
        // A coarse leg may take any way through its chunk.
        const bool coarse = points[next].leg == Leg::coarse;
        const float reach = distance(box.low, box.high) / 2 + (coarse ? chunk_size_m : 0);
        if (distance(nearest_on_segment(from.at, to.at, box.centre()), box.centre()) <= reach) {
            return true;
        }
    }
    return false;
}

void Journeys::set_detail(uint32_t slot, Detail detail) {
    Person& person = people_[slot];
    THORP_ASSERT(person.detail != Detail::embodied);
    const Detail before = std::exchange(person.detail, detail);
    if (detail == Detail::abstract) {
        return;
    }
    if (person.stage != Stage::walking) {
        if (!person.has_spot && person.present_at != no_index) {
            person.position = spot_at(person, person.present_at);
            person.has_spot = true;
            people_.whereabouts().update(slot);
        }
    } else if (detail == Detail::embodied) {
        people_.wake_at(slot, never);
    } else if (person.journey.replan_after_link) {
        replan(slot); // The link may have just ended, and a body would never hear of that.
    } else {
        // A leg is coarse on an exact route too, if its zone was asleep when the route was found.
        const Waypoint& ahead =
            person.journey.path->points[progress_of(person, world_.clock.life_now()).next];
        const bool newly_here =
            before == Detail::abstract || ahead.position.zone != person.position.zone;
        if (!person.journey.exact || (ahead.leg == Leg::coarse && newly_here)) {
            replan(slot);
        }
    }
}

void Journeys::disembody(uint32_t slot, const Position& position, float facing, uint32_t next) {
    Person& person = people_[slot];
    person.detail = Detail::tracked;
    person.position = person.stage != Stage::walking && world_.bodies.is_on_link(slot)
                          ? world_.bodies.landing_of(slot)
                          : position;
    person.facing = person.keeps_facing ? person.facing : facing;
    if (person.stage == Stage::walking) {
        const Path& path = *person.journey.path;
        person.journey.path =
            share(path.rest_from(position, std::min(next, count_of(path.points) - 1)));
        person.journey.departed_at = world_.clock.life_now();
        set_alarm(slot);
    }
    people_.whereabouts().update(slot);
}

Position Journeys::rough_position_of(uint32_t slot, Time time) const {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        const bool is_being_landed =
            person.stage != Stage::walking && world_.bodies.is_on_link(slot);
        return is_being_landed ? world_.bodies.landing_of(slot) : world_.bodies.position_of(slot);
    }
    return person.stage == Stage::walking
               ? person.journey.path->position_at(progress_of(person, time))
               : person.position;
}

Position Journeys::position_of(uint32_t slot, Time time) const {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied || person.stage != Stage::walking) {
        return rough_position_of(slot, time);
    }
    return position_on_floor(world_.ground.terrain(), *person.journey.path,
                             progress_of(person, time));
}

std::optional<Vec2> Journeys::gaze_of(uint32_t slot) const {
    const Person& person = people_[slot];
    if (person.detail == Detail::embodied) {
        return world_.bodies.gaze_of(slot);
    }
    if (person.stage == Stage::walking) {
        const Waypoint* ahead =
            &person.journey.path->points[progress_of(person, world_.clock.life_now()).next];
        return direction_of(ahead->position.at - (ahead - 1)->position.at,
                            direction_at(person.facing));
    }
    const bool has_own_spot = person.present_at == no_index || person.has_spot;
    return has_own_spot && !is_indoors(person) ? std::optional(direction_at(person.facing))
                                               : std::nullopt;
}

void Journeys::describe_state(Archive& archive) {
    for (size_t queue = 0; queue < queues_.size(); ++queue) {
        archive.list(queue == 0 ? "urgent_routes" : "ordinary_routes", queues_[queue], max_people,
                     [&](uint32_t& slot) { archive.index({}, slot, people_.slot_count()); });
    }
    archive.field("search_spent", search_spent_, {0, latest_time});
    archive.field("search_time", search_time_, {0, world_.clock.life_now()});
}

void Journeys::reset_caches() {
    for (size_t queue = 0; queue < queues_.size(); ++queue) {
        for (const uint32_t slot : queues_[queue]) {
            people_[slot].journey.queued[queue] = false;
        }
        for (const uint32_t slot : queues_[queue]) {
            require(people_[slot].alive &&
                        !std::exchange(people_[slot].journey.queued[queue], true),
                    "the queue for routes is out of order");
        }
    }
}

} // namespace thorp
