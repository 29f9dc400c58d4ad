// Finding the routes that people wait for, within the budget of search.
#include "base/instruments.hpp"
#include "sim/life/journeys.hpp"

#include <algorithm>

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

/// A route to a goal that an obstacle has covered ends beside it, which will not do for an order.
bool leads_to_goal(const Shared<Path>& path, const Person& person) {
    constexpr float near_enough_m = 0.15F;
    return path != nullptr &&
           (person.journey.errand != Errand::order ||
            distance(path->points.back().position.at, person.journey.goal.at) <= near_enough_m);
}

} // namespace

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
    const auto has_given_up = [&](uint32_t slot) { return people_[slot].stage != Stage::planning; };
    size_t served = 0;
    while (served < waiting.size() && search_spent_ < allowance) {
        const size_t most =
            std::min(waiting.size() - served,
                     batch_size(served, search_spent_ - spent_before, allowance - search_spent_));
        const auto first = waiting.begin() + static_cast<ptrdiff_t>(served);
        const auto last = first + static_cast<ptrdiff_t>(most);
        for (const uint32_t slot : std::span(first, last)) {
            people_[slot].journey.queued[queue] = !has_given_up(slot);
        }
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
            if (leads_to_goal(routes_[index].path, people_[slot]) &&
                !leads_into_trap(slot, *routes_[index].path)) {
                depart(slot, std::move(routes_[index].path), requests_[index].exact);
            } else {
                no_way(slot);
            }
        }
    }
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<ptrdiff_t>(served));
}

/// Nobody takes a link by their own choice if they could not get back, or home. A schedule or an
/// order is the game's choice.
bool Journeys::leads_into_trap(uint32_t slot, const Path& path) {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    const bool is_own_choice =
        person.order().reaction != Reaction::none ||
        (person.journey.errand == Errand::place && (kept == nullptr || kept->gathering != 0) &&
         person.place != person.home);
    const Terrain& terrain = world_.ground.terrain();
    if (!terrain.fixtures->has_one_way_links || !is_own_choice ||
        std::none_of(path.points.begin(), path.points.end(),
                     [](const Waypoint& point) { return point.leg == Leg::link; })) {
        return false;
    }
    const auto has_way_to = [&](const Position& goal) {
        const Route back =
            find_route(terrain, {path.points.back().position, goal, false, {this, slot}});
        search_spent_ += back.cost.work;
        return back.path != nullptr;
    };
    return !has_way_to(path.points.front().position) &&
           (person.home == no_index || !has_way_to(world_.places[person.home].position));
}

bool Journeys::has_way(uint32_t slot, const Terrain& terrain) const {
    const Position& goal = people_[slot].journey.path->points.back().position;
    return find_route(terrain, {world_.bodies.position_of(slot), goal, false, {this, slot}}).path !=
           nullptr;
}

bool Journeys::take_detour(uint32_t slot, const Terrain& terrain, float metres_left) {
    constexpr float other_way_m = 0.5F;
    const Position goal = people_[slot].journey.path->points.back().position;
    Shared<Path> path =
        find_route(terrain, {world_.bodies.position_of(slot), goal, true, {this, slot}}).path;
    if (!leads_to_goal(path, people_[slot]) || leads_into_trap(slot, *path)) {
        return false;
    }
    if (path->points.back().metres > metres_left + other_way_m ||
        path->points.back().link_seconds > 0) {
        depart(slot, std::move(path), true);
    }
    return true;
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

} // namespace thorp
