#include "sim/world/held_up.hpp"

namespace thorp {
namespace {

/// The one in the way may be this far ahead, since others can be waiting in between.
constexpr float looks_ahead_m = 4;
constexpr float brushing_m = 0.15F;
/// Nearer their goal than this, they settle for where they are.
constexpr float as_good_as_there_m = 2.5F;
/// They mind this many of those who will not budge, so that they do not go from one blocked door to
/// the next and back.
constexpr size_t most_blockers = 16;
constexpr float still_mps = 0.3F;

/// The nearest first.
Vector<uint32_t> find_unmoving(const Bodies& bodies, uint32_t walker) {
    Vector<std::pair<float, uint32_t>> found;
    for (uint32_t body = 0; body < bodies.count(); ++body) {
        if (body != walker && !bodies.yields(body) && !bodies.is_on_link(body) &&
            bodies.stands(body) && bodies.zone[body] == bodies.zone[walker] &&
            length_squared(bodies.velocity[body]) < square(still_mps)) {
            found.emplace_back(distance(bodies.at[body], bodies.at[walker]), body);
        }
    }
    const auto last = found.begin() + static_cast<ptrdiff_t>(std::min(found.size(), most_blockers));
    std::partial_sort(found.begin(), last, found.end());
    Vector<uint32_t> nearest;
    std::transform(found.begin(), last, std::back_inserter(nearest),
                   [](const auto& entry) { return entry.second; });
    return nearest;
}

bool is_in_the_way(const Bodies& bodies, uint32_t walker, uint32_t other) {
    const Vector<Waypoint>& points = bodies.walk[walker].path->points;
    const float width_m = bodies.radius[walker] + bodies.radius[other] + brushing_m;
    Vec2 from = bodies.at[walker];
    float left_m = std::abs(bodies.z[walker] - bodies.z[other]) < wall_height_m ? looks_ahead_m : 0;
    for (size_t next = bodies.walk[walker].next;
         next < points.size() && left_m > 0 && points[next].leg != Leg::link; ++next) {
        const Vec2 to = from + limit_length(points[next].position.at - from, left_m);
        if (distance(nearest_on_segment(from, to, bodies.at[other]), bodies.at[other]) < width_m) {
            return true;
        }
        left_m -= distance(from, points[next].position.at);
        from = to;
    }
    return false;
}

Block obstacle_for(const Bodies& bodies, uint32_t body) {
    constexpr int corners = 8;
    Block obstacle{concat(body), bodies.zone[body], {}, bodies.z[body]};
    for (int corner = 0; corner < corners; ++corner) {
        obstacle.outline.push_back(to_point(
            bodies.at[body] + direction_at(full_turn * static_cast<float>(corner) / corners) *
                                  std::max(brushing_m, bodies.radius[body])));
    }
    return obstacle;
}

} // namespace

void find_way_round(uint32_t person, const Ground& ground, const Crowd& crowd, Life& life) {
    const Bodies& bodies = crowd.bodies();
    const uint32_t walker = crowd.body_of(person);
    if (walker == no_index || life.people()[person].doing != Doing::travelling ||
        bodies.walk[walker].path == nullptr || bodies.metres_left[walker] < as_good_as_there_m) {
        return;
    }
    Vector<Block> all;
    Vector<Block> upright;
    bool is_blocked = false;
    bool is_at_the_fallen = false;
    for (const uint32_t body : find_unmoving(bodies, walker)) {
        const bool is_down = life.people()[bodies.person[body].slot].is_down();
        const bool blocks = is_in_the_way(bodies, walker, body);
        is_blocked = is_blocked || blocks;
        is_at_the_fallen =
            is_at_the_fallen ||
            (blocks && is_down && distance(bodies.at[body], bodies.at[walker]) < thing_reach_m);
        all.push_back(obstacle_for(bodies, body));
        if (!is_down) {
            upright.push_back(all.back());
        }
    }
    try {
        Router& router = life.router();
        if (is_blocked &&
            !router.take_detour(person, ground.terrain_with(all), bodies.metres_left[walker]) &&
            is_at_the_fallen && router.has_way(person, ground.terrain_with(upright))) {
            life.journeys().step_over(person);
        }
    } catch (const InputError&) {
        return; // The ground there is too intricate to cut further, so they wait.
    }
}

} // namespace thorp
