#include "sim/life/journeys.hpp"

#include "base/instruments.hpp"
#include "base/random.hpp"
#include "sim/things/pitches.hpp"

namespace thorp {
namespace {

/// A batch is searched side by side, and what the budget does not cover is thrown away.
constexpr int64_t smallest_batch = 32;
constexpr int64_t largest_batch = 2048;
constexpr uint32_t routes_per_job = 8;
constexpr size_t departures_fetched_ahead = 4;

/// So many ask for so many different routes that the cache has forgotten each before it is wanted
/// again. It would only cost time, and on one thread.
constexpr uint32_t most_people_sharing_routes = 1U << 16U;

/// Half of what the rest of the budget would cover, going by the routes so far. It follows from
/// the state alone, so the workers cannot change who is served when.
size_t batch_size(size_t served, int64_t steps_spent, int64_t steps_left) {
    const int64_t covered =
        steps_left / (1 + steps_spent / std::max<int64_t>(1, static_cast<int64_t>(served)));
    return static_cast<size_t>(served > 0 ? std::clamp(covered / 2, smallest_batch, largest_batch)
                                          : smallest_batch);
}

bool wants_exact_route(const Person& person) {
    return person.detail != Detail::abstract || person.journey.errand != Errand::place ||
           person.journey.is_to_spot;
}

/// A route to a goal that an obstacle has covered ends beside it, which will not do for an order.
bool leads_to_goal(const Shared<Path>& path, const Person& person) {
    constexpr float near_enough_m = 0.15F;
    return path != nullptr &&
           (person.journey.errand != Errand::order ||
            distance(path->points.back().position.at, person.journey.goal.at) <= near_enough_m);
}

} // namespace

void Journeys::set_off(uint32_t slot, Errand errand, const Position& goal) {
    Person& person = people_[slot];
    person.journey.errand = errand;
    const Appointment* appointment = person.kept_appointment();
    person.journey.is_to_spot =
        errand == Errand::place && appointment != nullptr && appointment->spot;
    person.keeps_facing = false;
    person.journey.goal = goal;
    person.journey.pace_mps = person.speed_mps;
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

bool Journeys::wake(uint32_t slot) {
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

int64_t Journeys::search_allowance() const {
    const BudgetTuning& budget = world_.content.rules.tuning.budget;
    return static_cast<int64_t>(budget.search_steps +
                                budget.search_steps_per_person *
                                    static_cast<float>(people_.alive_count()));
}

void Journeys::serve(FunctionRef<void(uint32_t)> no_way) {
    if (!has_requests()) {
        return; // Idle steps are skipped over, so they must leave no mark on the budget.
    }
    const Time now = world_.clock.life_now();
    const int64_t allowance = search_allowance();
    const int64_t steps = std::min((now - std::exchange(search_time_, now)) / life_step,
                                   search_spent_ / allowance + 1);
    search_spent_ = std::max<int64_t>(0, search_spent_ - steps * allowance);
    while (has_requests() && search_spent_ < allowance) {
        serve_queue(queues_[0].empty() ? 1 : 0, no_way);
    }
    constexpr Time warning_interval = 5000;
    constexpr size_t long_queue = 256;
    if (queues_[0].size() + queues_[1].size() > long_queue && now % warning_interval == 0) {
        log_message(LogSlot::routes, log_warning_colour,
                    concat(queues_[0].size() + queues_[1].size(),
                           " people wait for routes: the search budget is spent"));
    }
}

void Journeys::serve_queue(size_t queue, FunctionRef<void(uint32_t)> no_way) {
    const int64_t allowance = search_allowance();
    const int64_t spent_before = search_spent_;
    Vector<uint32_t>& waiting = queues_[queue];
    const auto has_given_up = [&](uint32_t slot) {
        return !(people_[slot].journey.queued[queue] = people_[slot].stage == Stage::planning);
    };
    size_t served = 0;
    while (served < waiting.size() && search_spent_ < allowance) {
        const size_t most =
            std::min(waiting.size() - served,
                     batch_size(served, search_spent_ - spent_before, allowance - search_spent_));
        const auto first = waiting.begin() + static_cast<ptrdiff_t>(served);
        const auto last = first + static_cast<ptrdiff_t>(most);
        const auto kept = std::remove_if(first, last, has_given_up);
        const auto count = static_cast<size_t>(kept - first);
        waiting.erase(kept, last);
        find_routes(std::span(waiting).subspan(served, count));
        for (size_t index = 0; index < count && search_spent_ < allowance; ++index) {
            if (const size_t ahead = index + departures_fetched_ahead; ahead < count) {
                expect_departure(waiting[served + departures_fetched_ahead], routes_[ahead].path);
            }
            const uint32_t slot = waiting[served++];
            people_[slot].journey.queued[queue] = false;
            search_spent_ += routes_[index].cost.work;
            steps_searched_ += routes_[index].cost.work;
            if (leads_to_goal(routes_[index].path, people_[slot])) {
                depart(slot, std::move(routes_[index].path), requests_[index].exact);
            } else {
                no_way(slot);
            }
        }
    }
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<ptrdiff_t>(served));
}

void Journeys::expect_departure(uint32_t slot, const Shared<Path>& path) const {
    people_.expect(slot);
    if (path != nullptr) {
        prefetch(path->points.data());
        prefetch(&path->points.back());
    }
}

void Journeys::find_routes(std::span<const uint32_t> slots) {
    requests_.clear();
    for (const uint32_t slot : slots) {
        requests_.push_back(request_for(slot));
    }
    routes_.clear();
    routes_.resize(slots.size());
    if (people_.alive_count() <= most_people_sharing_routes) {
        world_.ground.find_routes(requests_, routes_, world_.jobs);
        return;
    }
    world_.jobs.for_each(count_of(slots), routes_per_job, [&](uint32_t index) {
        routes_[index] = find_route(world_.ground.terrain(), requests_[index]);
    });
}

RouteRequest Journeys::request_for(uint32_t slot) const {
    const Person& person = people_[slot];
    const bool exact = wants_exact_route(person);
    const bool to_spot = exact && person.journey.errand == Errand::place &&
                         !person.journey.is_to_spot && person.place != no_index;
    return {position_of(slot, world_.clock.life_now()),
            to_spot ? spot_at(person, person.place) : person.journey.goal,
            exact,
            {this, slot}};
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

/// Those who are not watched all count as being in the middle of a place.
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
