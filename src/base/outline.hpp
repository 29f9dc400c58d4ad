// Plane geometry in whole units of 1/1024 m. Such a coordinate is exact as a float in metres
// throughout a zone, and products of two are exact in 64 bits.
#pragma once

#include "base/maths.hpp"
#include "base/memory.hpp"

#include <compare>
#include <optional>
#include <span>

namespace thorp {

constexpr int32_t units_per_metre = 1024;

struct Point {
    int32_t x = 0;
    int32_t y = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend auto operator<=>(Point, Point) = default;
};

/// A closed loop; the last point joins the first.
using Outline = Vector<Point>;

inline int32_t nearest_whole(double value) { return static_cast<int32_t>(std::floor(value + 0.5)); }
inline int32_t to_units(double metres) { return nearest_whole(metres * units_per_metre); }
constexpr float to_metres(int32_t units) { return static_cast<float>(units) / units_per_metre; }
inline Point to_point(Vec2 metres) { return {to_units(metres.x), to_units(metres.y)}; }
constexpr Vec2 to_metres(Point point) { return {to_metres(point.x), to_metres(point.y)}; }
constexpr int64_t cross(Point a, Point b) { return int64_t{a.x} * b.y - int64_t{a.y} * b.x; }
constexpr int64_t dot(Point a, Point b) { return int64_t{a.x} * b.x + int64_t{a.y} * b.y; }

/// Positive for an anticlockwise loop.
[[nodiscard]] double signed_area_m2(std::span<const Point> loop);
[[nodiscard]] Box bounds_of(std::span<const Point> loop);
[[nodiscard]] bool encloses(std::span<const Point> loop, Point point);

/// Whether an edge of one loop passes through an edge of the other. Touching is not crossing.
[[nodiscard]] bool edges_cross(std::span<const Point> a, std::span<const Point> b);
/// Where the segment from `start` to `end` passes through the one from `a` to `b`, if it does.
[[nodiscard]] std::optional<Point> crossing(Point start, Point end, Point a, Point b);

/// Drops repeated points and turns the loop anticlockwise.
void tidy_outline(Outline& loop);

/// Anticlockwise, with no three corners in line; empty if the points enclose nothing.
[[nodiscard]] Outline convex_hull(Outline points);

/// Moves every edge `metres` to its right, which grows an anticlockwise loop; negative shrinks it.
/// The result may cross itself: the shape is wherever its winding number is positive.
[[nodiscard]] Outline offset_outline(std::span<const Point> loop, float metres);

} // namespace thorp
