#include "sim/nav/floor_union.hpp"

#include "base/sorted.hpp"

namespace thorp {
namespace {

/// Floors nearer than this count as touching.
constexpr float touch_m = 3.0F / units_per_metre;

struct Stretch {
    Point from;
    Point to;
    friend auto operator<=>(const Stretch&, const Stretch&) = default;
};

/// The ends of an edge and, in order between them, the points where other floors meet it.
Outline split_edge(Stretch edge, std::span<const Outline* const> others) {
    Outline points{edge.from, edge.to};
    const Vec2 along = to_metres(edge.to - edge.from);
    for (const Outline* other : others) {
        Point previous = other->back();
        for (const Point corner : *other) {
            const Vec2 offset = to_metres(corner - edge.from);
            if (distance(nearest_on_segment({}, along, offset), offset) < touch_m) {
                points.push_back(corner);
            } else if (const std::optional<Point> met =
                           crossing(edge.from, edge.to, previous, corner)) {
                points.push_back(*met);
            }
            previous = corner;
        }
    }
    const auto rank = [&](Point point) {
        return std::pair(dot(point - edge.from, edge.to - edge.from), point);
    };
    std::sort(points.begin(), points.end(), [&](Point a, Point b) { return rank(a) < rank(b); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

void add_outer_stretches(const Outline& floor, std::span<const Outline* const> others,
                         Vector<Stretch>& outer) {
    Point previous = floor.back();
    for (const Point corner : floor) {
        const Point outwards =
            to_point(right_of(direction_of(to_metres(corner - previous))) * (2 * touch_m));
        const Outline points = split_edge({std::exchange(previous, corner), corner}, others);
        for (size_t index = 1; index < points.size(); ++index) {
            const Point start = points[index - 1];
            const Point probe = start + to_point(to_metres(points[index] - start) / 2) + outwards;
            if (std::none_of(others.begin(), others.end(),
                             [&](const Outline* other) { return encloses(*other, probe); })) {
                outer.push_back({start, points[index]});
            }
        }
    }
}

/// Takes stretches from the sorted list, each the one that starts nearest the end of the last,
/// until the loop's own start is nearer still.
Outline take_loop(Vector<Stretch>& stretches) {
    Outline loop;
    auto next = stretches.begin();
    while (next != stretches.end()) {
        const Point end = next->to;
        loop.push_back(next->from);
        stretches.erase(next);
        const auto gap_to = [&](Point point) { return dot(point - end, point - end); };
        next = std::lower_bound(stretches.begin(), stretches.end(),
                                Stretch{end, {INT32_MIN, INT32_MIN}});
        if (next == stretches.end() || next->from != end) {
            next = std::min_element(stretches.begin(), stretches.end(),
                                    [&](const Stretch& a, const Stretch& b) {
                                        return gap_to(a.from) < gap_to(b.from);
                                    });
        }
        if (next != stretches.end() && gap_to(loop.front()) <= gap_to(next->from)) {
            break;
        }
    }
    return loop;
}

/// Two floors round one meeting point differently. The tiny edge between has no true direction.
void drop_tiny_edges(Outline& loop) {
    const auto touch = [](Point a, Point b) { return length(to_metres(a - b)) < 2 * touch_m; };
    loop.erase(std::unique(loop.begin(), loop.end(), touch), loop.end());
    if (loop.size() > 1 && touch(loop.front(), loop.back())) {
        loop.pop_back();
    }
}

} // namespace

Vector<Outline> unite_floors(std::span<const Outline> floors) {
    Vector<Box> bounds;
    for (const Outline& floor : floors) {
        bounds.push_back(bounds_of(floor).grown(2 * touch_m));
    }
    Vector<Outline> loops;
    Vector<Stretch> outer;
    for (size_t index = 0; index < floors.size(); ++index) {
        Vector<const Outline*> others;
        for (size_t other = 0; other < floors.size(); ++other) {
            if (other != index && bounds[other].overlaps(bounds[index])) {
                others.push_back(&floors[other]);
            }
        }
        if (others.empty()) {
            loops.push_back(floors[index]);
        } else {
            add_outer_stretches(floors[index], others, outer);
        }
    }
    sort_and_thin(outer);
    while (!outer.empty()) {
        Outline loop = take_loop(outer);
        drop_tiny_edges(loop);
        if (loop.size() >= 3) {
            loops.push_back(std::move(loop));
        }
    }
    return loops;
}

} // namespace thorp
