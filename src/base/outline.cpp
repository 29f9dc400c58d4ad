#include "base/outline.hpp"

namespace thorp {
namespace {

/// A corner that turns further than this (about 105 degrees) is cut off square, not mitred.
constexpr float sharpest_mitre_cosine = -0.25F;

bool on_opposite_sides(Point start, Point end, Point a, Point b) {
    const int64_t side_a = cross(end - start, a - start);
    const int64_t side_b = cross(end - start, b - start);
    return (side_a < 0 && side_b > 0) || (side_a > 0 && side_b < 0);
}

void add_offset_corner(Outline& result, Point corner, Vec2 in, Vec2 out, float metres) {
    const auto add = [&](Vec2 shift) { result.push_back(corner + to_point(shift)); };
    const Vec2 before = right_of(in) * metres;
    const Vec2 after = right_of(out) * metres;
    if (cross(in, out) * metres < 0) {
        // The moved edges overlap here. Going back through the corner keeps the winding right
        // however short they are.
        add(before);
        add({});
        add(after);
    } else if (dot(in, out) > sharpest_mitre_cosine) {
        add((before + after) / (1 + dot(in, out)));
    } else {
        add(before + in * std::abs(metres));
        add(after - out * std::abs(metres));
    }
}

} // namespace

double signed_area_m2(std::span<const Point> loop) {
    double twice = 0;
    for (size_t index = 2; index < loop.size(); ++index) {
        twice += static_cast<double>(cross(loop[index - 1] - loop[0], loop[index] - loop[0]));
    }
    return twice / (2.0 * units_per_metre * units_per_metre);
}

Box bounds_of(std::span<const Point> loop) {
    Box bounds;
    for (const Point point : loop) {
        bounds.include(to_metres(point));
    }
    return bounds;
}

bool encloses(std::span<const Point> loop, Point point) {
    bool inside = false;
    for (size_t index = 0; index < loop.size(); ++index) {
        const Point start = loop[index];
        const Point end = loop[(index + 1) % loop.size()];
        if ((start.y > point.y) != (end.y > point.y) &&
            (cross(end - start, point - start) > 0) == (end.y > start.y)) {
            inside = !inside;
        }
    }
    return inside;
}

std::optional<Point> crossing(Point start, Point end, Point a, Point b) {
    if (!on_opposite_sides(start, end, a, b) || !on_opposite_sides(a, b, start, end)) {
        return std::nullopt;
    }
    const double share = static_cast<double>(cross(a - start, b - a)) /
                         static_cast<double>(cross(end - start, b - a));
    return start + Point{nearest_whole(share * (end.x - start.x)),
                         nearest_whole(share * (end.y - start.y))};
}

bool edges_cross(std::span<const Point> a, std::span<const Point> b) {
    // One is often a house and the other a coast, of which hardly any comes near.
    int32_t west = INT32_MAX;
    int32_t east = INT32_MIN;
    for (const Point corner : a) {
        west = std::min(west, corner.x);
        east = std::max(east, corner.x);
    }
    for (size_t second = 0; second < b.size(); ++second) {
        const Point start = b[second];
        const Point end = b[second + 1 == b.size() ? 0 : second + 1];
        if (std::max(start.x, end.x) < west || std::min(start.x, end.x) > east) {
            continue;
        }
        for (size_t first = 0; first < a.size(); ++first) {
            if (crossing(a[first], a[first + 1 == a.size() ? 0 : first + 1], start, end)) {
                return true;
            }
        }
    }
    return false;
}

void tidy_outline(Outline& loop) {
    loop.erase(std::unique(loop.begin(), loop.end()), loop.end());
    if (loop.size() > 1 && loop.front() == loop.back()) {
        loop.pop_back();
    }
    if (signed_area_m2(loop) < 0) {
        std::reverse(loop.begin(), loop.end());
    }
}

Outline convex_hull(Outline points) {
    std::sort(points.begin(), points.end());
    Outline hull;
    hull.reserve(points.size() + 1);
    // The lower chain from left to right, then the upper one back.
    for (int chain = 0; chain < 2 && !points.empty(); ++chain) {
        const size_t first = hull.size();
        for (const Point point : points) {
            while (hull.size() >= first + 2 &&
                   cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    if (hull.size() < 3) {
        hull.clear();
    }
    return hull;
}

Outline offset_outline(std::span<const Point> loop, float metres) {
    Outline result;
    for (size_t index = 0; index < loop.size(); ++index) {
        const Point corner = loop[index];
        const Point previous = loop[(index + loop.size() - 1) % loop.size()];
        const Point next = loop[(index + 1) % loop.size()];
        add_offset_corner(result, corner, direction_of(to_metres(corner - previous)),
                          direction_of(to_metres(next - corner)), metres);
    }
    return result;
}

} // namespace thorp
