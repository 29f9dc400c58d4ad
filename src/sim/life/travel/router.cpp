
#include "sim/life/travel/router.hpp"

#include "base/instruments.hpp"

#include <algorithm>

namespace thorp {
namespace {

/// A batch is searched side by side, and what the budget does not cover is thrown away.
constexpr int64_t smallest_batch = 32;
constexpr int64_t largest_batch = 2048;

/// Half of what the rest of the budget would cover, going by the routes so far. It follows from
/// the state alone, so the workers cannot change who is served when.
size_t batch_size(size_t served, int64_t steps_spent, int64_t steps_left) {
    const int64_t covered =
        steps_left / (1 + steps_spent / std::max<int64_t>(1, static_cast<int64_t>(served)));
    return static_cast<size_t>(served > 0 ? std::clamp(covered / 2, smallest_batch, largest_batch)
                                          : smallest_batch);
}

/// A route to a goal that an obstacle has covered ends beside it, which will not do for an order.
bool leads_to_goal(const Route& route, const Person& person) {
    constexpr float near_enough_m = 0.15F;
    return route.path != nullptr &&
           (person.journey.errand != Errand::order || route.missed_m <= near_enough_m);
}

} // namespace

void Router::serve(FunctionRef<void(uint32_t)> no_way) {
    send_on_trips();
    while (route_queue_.search_count() > 0 && budget_.steps_left() > 0) {
        using enum RouteQueue::Search;
        search_for(route_queue_.waiting_for(urgent).empty() ? ordinary : urgent, no_way);
        send_on_trips(); // One who has no way chooses otherwise, and may set off again.
    }
    constexpr Time warning_interval = 5000;
    constexpr size_t long_queue = 256;
    if (route_queue_.search_count() > long_queue && clock_.life_now() % warning_interval == 0) {
        log_message(LogSlot::routes, log_warning_colour,
                    concat(route_queue_.search_count(),
                           " people wait for routes: the search budget is spent"));
    }
}

Waymark Router::waymark_at(const Position& position, uint32_t place) {
    if (place != no_index && marks_[place].position == position) {
        return marks_[place].waymark;
    }
    const Waymark waymark = ground_.waymark_at(position);
    if (place != no_index && places_.position_of(place) == position) {
        marks_[place] = {position, waymark};
    }
    return waymark;
}

float Router::metres_between(uint32_t from_place, uint32_t to_place) {
    marks_.resize(places_.count());
    const Position& from = places_.position_of(from_place);
    const Position& to = places_.position_of(to_place);
    const float metres =
        ground_.open_way_m(from.at, waymark_at(from, from_place), to.at, waymark_at(to, to_place));
    return metres >= 0 ? metres : ground_.likely_way_m(from, to);
}

void Router::send_on_trips() {
    Vector<uint32_t>& slots = route_queue_.setting_off();
    marks_.resize(places_.count());
    ends_.resize(slots.size());
    visit_with_hints(
        slots.size(),
        [&](size_t index) {
            const Person& person = people_[slots[index]];
            ends_[index] = {waymark_at(person.position, person.present_at),
                            waymark_at(person.journey.goal, person.place)};
            ground_.expect_way(ends_[index].first, ends_[index].second);
            people_.whereabouts().prefetch_for(slots[index]);
        },
        [&](size_t index) {
            for (const uint32_t place :
                 {people_[slots[index]].present_at, people_[slots[index]].place}) {
                prefetch(place != no_index ? &marks_[place] : nullptr);
            }
        });
    for (size_t index = 0; index < slots.size(); ++index) {
        const Person& person = people_[slots[index]];
        if (!person.alive || person.doing != Doing::planning) {
            continue;
        }
        if (wants_exact_route(person)) {
            route_queue_.add_search(slots[index], RouteQueue::Search::urgent);
        } else if (const float metres =
                       ground_.open_way_m(person.position.at, ends_[index].first,
                                          person.journey.goal.at, ends_[index].second);
                   metres >= 0 && keys_.traveller(slots[index]).clearance_m == 0) {
            journeys_.depart_on_trip(
                slots[index], metres,
                ground_.open_way_doubt_m(ends_[index].first, ends_[index].second));
        } else {
            route_queue_.add_search(slots[index], RouteQueue::Search::ordinary);
        }
    }
    slots.clear();
}

void Router::search_for(RouteQueue::Search search, FunctionRef<void(uint32_t)> no_way) {
    const auto queue = static_cast<size_t>(search);
    const int64_t left_before = budget_.steps_left();
    Vector<uint32_t>& waiting = route_queue_.waiting_for(search);
    const auto has_given_up = [&](uint32_t slot) { return people_[slot].doing != Doing::planning; };
    size_t served = 0;
    while (served < waiting.size() && budget_.steps_left() > 0) {
        const size_t most =
            std::min(waiting.size() - served,
                     batch_size(served, left_before - budget_.steps_left(), budget_.steps_left()));
        const auto first = waiting.begin() + static_cast<ptrdiff_t>(served);
        const auto last = first + static_cast<ptrdiff_t>(most);
        for (const uint32_t slot : std::span(first, last)) {
            people_[slot].journey.queued[queue] = !has_given_up(slot);
        }
        const auto kept = std::remove_if(first, last, has_given_up);
        const auto count = static_cast<size_t>(kept - first);
        waiting.erase(kept, last);
        find_routes(std::span(waiting).subspan(served, count));
        for (size_t index = 0; index < count && budget_.steps_left() > 0; ++index) {
            const uint32_t slot = waiting[served++];
            people_[slot].journey.queued[queue] = false;
            budget_.charge(routes_[index].cost.work);
            if (has_given_up(slot)) {
                continue;
            }
            if (leads_to_goal(routes_[index], people_[slot]) &&
                !leads_into_trap(slot, *routes_[index].path)) {
                journeys_.depart(slot, std::move(routes_[index].path), requests_[index].exact);
            } else {
                no_way(slot);
            }
        }
    }
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<ptrdiff_t>(served));
}

Route Router::find_now(const Terrain& terrain, const RouteRequest& request) {
    Route route = find_route(terrain, request);
    budget_.charge(route.cost.work);
    return route;
}

/// Nobody takes a link by their own choice if they could not get back, or home. A schedule or an
/// order is the game's choice.
bool Router::leads_into_trap(uint32_t slot, const Path& path) {
    const Person& person = people_[slot];
    const Appointment* kept = person.kept_appointment();
    const bool is_own_choice =
        person.order().reaction != Reaction::none ||
        (person.journey.errand == Errand::place && (kept == nullptr || kept->gathering != 0) &&
         person.place != person.home);
    const Terrain& terrain = ground_.terrain();
    if (!terrain.fixtures->has_one_way_links || !is_own_choice ||
        std::none_of(path.points.begin(), path.points.end(),
                     [](const Waypoint& point) { return point.leg == Leg::link; })) {
        return false;
    }
    const auto has_way_to = [&](const Position& goal) {
        return find_now(terrain, {path.points.back().position, goal, false, keys_.traveller(slot)})
                   .path != nullptr;
    };
    return !has_way_to(path.points.front().position) &&
           (person.home == no_index || !has_way_to(places_[person.home].position));
}

bool Router::has_way(uint32_t slot, const Terrain& terrain) {
    const Position& goal = people_[slot].journey.path->points.back().position;
    return find_now(terrain, {positions_.position_of(slot), goal, false, keys_.traveller(slot)})
               .path != nullptr;
}

bool Router::take_detour(uint32_t slot, const Terrain& terrain, float metres_left) {
    constexpr float other_way_m = 0.5F;
    const Position goal = people_[slot].journey.path->points.back().position;
    Route route =
        find_now(terrain, {positions_.position_of(slot), goal, true, keys_.traveller(slot)});
    Shared<Path>& path = route.path;
    if (!leads_to_goal(route, people_[slot]) || leads_into_trap(slot, *path)) {
        return false;
    }
    if (path->points.back().metres > metres_left + other_way_m ||
        path->points.back().link_seconds > 0) {
        transitions_.enter(slot, Doing::planning);
        journeys_.depart(slot, std::move(path), true);
    }
    return true;
}

void Router::find_routes(std::span<const uint32_t> slots) {
    requests_.clear();
    for (const uint32_t slot : slots) {
        requests_.push_back(request_for(slot));
    }
    routes_.clear();
    routes_.resize(slots.size());
    ground_.find_routes(requests_, routes_, jobs_);
}

RouteRequest Router::request_for(uint32_t slot) const {
    const Person& person = people_[slot];
    const Person* host = groups_.host_of(person);
    const bool exact = wants_exact_route(person);
    const bool to_spot = exact && person.journey.errand == Errand::place &&
                         !person.journey.is_to_spot && host != nullptr && host->place != no_index;
    return {positions_.position_of(slot),
            to_spot ? spots_.spot_at(*host, host->place) : person.journey.goal, exact,
            keys_.traveller(slot)};
}

} // namespace thorp
