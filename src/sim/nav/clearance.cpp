#include "sim/nav/clearance.hpp"

#include "base/thread_local.hpp"

namespace thorp {
namespace {

constexpr float cutting_share = 0.03F;
constexpr float least_cutting_m = 0.005F;
constexpr int most_pushes = 12;
constexpr int most_bends = 5;
/// A long line is looked along in pieces, so that few polygons lie near each.
constexpr float longest_piece_m = 8;
constexpr float shortest_piece_m = 0.5F;
/// In each step, a body that is too near a wall gets this much further from it.
constexpr float easing_off_m = 0.02F;

const ThreadLocal<Vector<PolygonRef>> polygons_near;

/// The two points, one on a line and one on a side, that are nearest to each other.
std::pair<Vec2, Vec2> nearest_points(Vec2 from, Vec2 to, const Side& side) {
    const float before = side.distance_outside(from);
    const float after = side.distance_outside(to);
    const Vec2 meets =
        (before < 0) != (after < 0) ? mix(from, to, before / (before - after)) : from;
    const std::array<std::pair<Vec2, Vec2>, 4> pairs{
        {{meets, nearest_on_segment(side.start, side.end, meets)},
         {to, nearest_on_segment(side.start, side.end, to)},
         {nearest_on_segment(from, to, side.start), side.start},
         {nearest_on_segment(from, to, side.end), side.end}}};
    const auto gap = [](const std::pair<Vec2, Vec2>& pair) {
        return length_squared(pair.first - pair.second);
    };
    return std::ranges::min({std::ranges::min(pairs, {}, gap),
                             std::pair{from, nearest_on_segment(side.start, side.end, from)}},
                            {}, gap);
}

/// The part of an endless line that lies within `reach_m` of a wall. It may end before it begins.
Clearance::Stretch stretch_near(Vec2 start, Vec2 along, const Side& wall, float reach_m) {
    Clearance::Stretch near{-far_away, far_away};
    const auto keep_between = [&](float at, float rate, float low, float high) {
        constexpr float least_rate = 1e-6F;
        rate = std::abs(rate) < least_rate ? least_rate : rate;
        const auto [first, last] = std::minmax({(low - at) / rate, (high - at) / rate});
        near = {std::max(near.from_m, first), std::min(near.to_m, last)};
    };
    const Vec2 its_way = left_of(wall.outwards);
    keep_between(dot(start - wall.start, its_way), dot(along, its_way), 0,
                 distance(wall.start, wall.end));
    keep_between(wall.distance_outside(start), dot(along, wall.outwards), -reach_m, reach_m);
    if (near.from_m > near.to_m) {
        near = {far_away, -far_away};
    }
    for (const Vec2 end : {wall.start, wall.end}) {
        if (const auto [ahead_m, aside_m] = relative_to(along, end - start);
            std::abs(aside_m) < reach_m) {
            const float half_m = std::sqrt(square(reach_m) - square(aside_m));
            near = {std::min(near.from_m, ahead_m - half_m), std::max(near.to_m, ahead_m + half_m)};
        }
    }
    return near;
}

} // namespace

Clearance::Clearance(const Mesh& mesh, float metres)
    : mesh_(mesh), metres_(metres),
      least_m_(metres - std::max(least_cutting_m, metres * cutting_share)) {}

void Clearance::for_walls_along(PolygonRef start, Vec2 from, Vec2 to,
                                FunctionRef<void(const Side&)> visit) const {
    Vector<PolygonRef>& found = *polygons_near;
    found.assign(1, start);
    for (size_t next = 0; next < found.size(); ++next) {
        for (const Side& side : mesh_.sides(found[next])) {
            if (std::max(side.distance_outside(from), side.distance_outside(to)) < -metres_) {
                continue;
            }
            if (const auto [on_line, on_side] = nearest_points(from, to, side);
                length_squared(on_line - on_side) > square(metres_)) {
                continue;
            }
            if (!side.neighbour) {
                visit(side);
            } else if (std::ranges::find(found, side.neighbour) == found.end()) {
                found.push_back(side.neighbour);
            }
        }
    }
    work_ += 1 + count_of(found) / 2;
}

Clearance::Pinch Clearance::pinch_along(const Footing& from, Vec2 to) const {
    Pinch pinch;
    for_walls_along(from.polygon, from.position.at, to, [&](const Side& wall) {
        const auto [on_line, on_wall] = nearest_points(from.position.at, to, wall);
        if (const float gap_m = distance(on_line, on_wall); gap_m < pinch.gap_m) {
            pinch = {gap_m, on_line, gap_m > weld_m ? (on_line - on_wall) / gap_m : -wall.outwards};
        }
    });
    return pinch;
}

float Clearance::room_at(const Footing& spot) const {
    return std::min(metres_, pinch_along(spot, spot.position.at).gap_m);
}

std::optional<Footing> Clearance::push_off(Footing spot, float least_m, float wanted_m) const {
    for (int push = 0; push < most_pushes; ++push) {
        const Vec2 at = spot.position.at;
        const Pinch pinch = pinch_along(spot, at);
        if (pinch.gap_m >= (push == 0 ? std::max(least_m, wanted_m - least_cutting_m) : least_m)) {
            return spot;
        }
        const Trace pushed =
            mesh_.slide(spot.polygon, at, at + pinch.away * (wanted_m - pinch.gap_m));
        spot = mesh_.footing(pushed.polygon, pushed.reached);
    }
    return std::nullopt;
}

std::optional<Footing> Clearance::fit(const Footing& spot) const {
    const std::optional<Footing> fitted = push_off(spot, least_m_, metres_);
    return fitted && distance(fitted->position.at, spot.position.at) <= longest_shift_m(metres_)
               ? fitted
               : std::nullopt;
}

std::optional<Trace> Clearance::walk(const Footing& from, Vec2 to) const {
    const Trace whole = mesh_.trace(from.polygon, from.position.at, to);
    work_ += whole.work();
    if (whole.wall != nullptr) {
        return std::nullopt;
    }
    const int pieces = 1 + static_cast<int>(distance(from.position.at, to) / longest_piece_m);
    Footing start = from;
    for (int piece = 1; least_m_ > 0 && piece <= pieces; ++piece) {
        const Vec2 end =
            mix(from.position.at, to, static_cast<float>(piece) / static_cast<float>(pieces));
        if (pinch_along(start, end).gap_m < least_m_) {
            return std::nullopt;
        }
        start = mesh_.footing(mesh_.trace(start.polygon, start.position.at, end).polygon, end);
    }
    return whole;
}

Footing Clearance::slide(const Footing& from, Vec2 to) const {
    const float had_m = room_at(from);
    const Trace slid = mesh_.slide(from.polygon, from.position.at, to);
    return push_off(mesh_.footing(slid.polygon, slid.reached), std::min(had_m, least_m_),
                    std::min(had_m + easing_off_m, metres_))
        .value_or(from);
}

void Clearance::list_openings(PolygonRef polygon, const Side& side,
                              Vector<Stretch>& openings) const {
    const Vec2 along = left_of(side.outwards);
    const size_t first = openings.size();
    openings.push_back({0, distance(side.start, side.end)});
    for_walls_along(polygon, side.start, side.end, [&](const Side& wall) {
        const Stretch taken = stretch_near(side.start, along, wall, mix(least_m_, metres_, 0.5F));
        for (size_t index = first, count = openings.size(); index < count; ++index) {
            if (const Stretch open = openings[index];
                taken.from_m < std::min(taken.to_m, open.to_m) && taken.to_m > open.from_m) {
                openings[index].to_m = taken.from_m;
                openings.push_back({taken.to_m, open.to_m});
            }
        }
        std::erase_if(openings, [](Stretch open) { return open.from_m > open.to_m; });
    });
}

/// From the last of `spots`. Both have room, and are near each other.
bool Clearance::go_round(const Footing& to, int bends, Vector<Footing>& spots) const {
    const Footing from = spots.back();
    if (walk(from, to.position.at)) {
        spots.push_back(to);
        return true;
    }
    const Trace way =
        mesh_.slide(from.polygon, from.position.at, mix(from.position.at, to.position.at, 0.5F));
    const std::optional<Footing> bend =
        bends > 0 ? fit(mesh_.footing(way.polygon, way.reached)) : std::nullopt;
    return bend && go_round(*bend, bends - 1, spots) && go_round(to, bends - 1, spots);
}

bool Clearance::widen(const Footing& from, Vec2 to, Vector<Footing>& spots) const {
    const int pieces = walk(from, to) ? 1
                                      : 1 + static_cast<int>(distance(from.position.at, to) /
                                                             std::max(shortest_piece_m, metres_));
    Footing on_line = from;
    for (int piece = spots.empty() ? 0 : 1; piece <= pieces; ++piece) {
        const Trace way = mesh_.slide(
            on_line.polygon, on_line.position.at,
            mix(from.position.at, to, static_cast<float>(piece) / static_cast<float>(pieces)));
        on_line = mesh_.footing(way.polygon, way.reached);
        const std::optional<Footing> spot = fit(on_line);
        if (spot && spots.empty()) {
            spots.push_back(*spot);
        } else if (!spot || !go_round(*spot, most_bends, spots)) {
            return false;
        }
    }
    return true;
}

} // namespace thorp
