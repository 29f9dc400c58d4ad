// Flat geometry, in pixels or in cells. y points down the screen.
#pragma once

#include <span>
#include <vector>

namespace thorp::import {

struct Dot {
    double x = 0;
    double y = 0;

    friend Dot operator+(Dot a, Dot b) { return {a.x + b.x, a.y + b.y}; }
    friend Dot operator-(Dot a, Dot b) { return {a.x - b.x, a.y - b.y}; }
    friend Dot operator*(Dot a, double scale) { return {a.x * scale, a.y * scale}; }
};

/// An outline, a line or a single point.
struct Figure {
    std::vector<Dot> points;
    bool is_closed = true;

    [[nodiscard]] static Figure rectangle(Dot corner, Dot size);
    [[nodiscard]] static Figure ellipse(Dot size);
    /// A rectangle whose shorter sides are half circles.
    [[nodiscard]] static Figure capsule(Dot size);

    template <class Move> [[nodiscard]] Figure moved(const Move& move) const {
        Figure result = *this;
        for (Dot& point : result.points) {
            point = move(point);
        }
        return result;
    }
    [[nodiscard]] Dot low() const;
    [[nodiscard]] Dot high() const;
    [[nodiscard]] Dot middle() const { return (low() + high()) * 0.5; }
};

/// Clockwise on the screen.
[[nodiscard]] Dot turned(Dot offset, double degrees);
[[nodiscard]] double area_of(std::span<const Dot> outline);
/// How much of an outline lies inside a convex one, which runs clockwise on the screen.
[[nodiscard]] double area_inside(std::vector<Dot> outline, std::span<const Dot> convex);

} // namespace thorp::import
