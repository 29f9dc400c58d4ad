#include "import/cells/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace thorp::import {
namespace {

double cross(Dot a, Dot b) { return a.x * b.y - a.y * b.x; }

} // namespace

Figure Figure::rectangle(Dot corner, Dot size) {
    return {{corner, corner + Dot{size.x, 0}, corner + size, corner + Dot{0, size.y}}};
}

Figure Figure::ellipse(Dot size) {
    constexpr int corners = 16;
    Figure figure;
    for (int corner = 0; corner < corners; ++corner) {
        const Dot spoke = turned({1, 0}, 360.0 * corner / corners);
        figure.points.push_back({size.x * (1 + spoke.x) / 2, size.y * (1 + spoke.y) / 2});
    }
    return figure;
}

Figure Figure::capsule(Dot size) {
    constexpr int edges_per_end = 8;
    const double spare = (std::abs(size.x) - std::abs(size.y)) / 2;
    if (spare == 0) {
        return ellipse(size);
    }
    const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    const Dot along = spare > 0 ? Dot{1, 0} : Dot{0, 1};
    Figure figure;
    for (const double end : {1.0, -1.0}) {
        for (int corner = 0; corner <= edges_per_end; ++corner) {
            const Dot spoke = turned(along * radius, 180.0 * corner / edges_per_end - 90);
            figure.points.push_back(size * 0.5 + (along * std::abs(spare) + spoke) * end);
        }
    }
    return figure;
}

Dot Figure::low() const {
    Dot least = points.empty() ? Dot{} : points.front();
    for (const Dot point : points) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    }
    return least;
}

Dot Figure::high() const {
    return moved([](Dot point) { return point * -1; }).low() * -1;
}

Dot turned(Dot offset, double degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    return offset * std::cos(radians) + Dot{-offset.y, offset.x} * std::sin(radians);
}

double area_of(std::span<const Dot> outline) {
    double twice = 0;
    for (size_t index = 1; index + 1 < outline.size(); ++index) {
        twice += cross(outline[index] - outline[0], outline[index + 1] - outline[0]);
    }
    return std::abs(twice) / 2;
}

double area_inside(std::vector<Dot> outline, std::span<const Dot> convex) {
    std::vector<Dot> kept;
    for (size_t side = 0; side < convex.size(); ++side) {
        const Dot along = convex[(side + 1) % convex.size()] - convex[side];
        kept.clear();
        for (size_t index = 0; index < outline.size(); ++index) {
            const Dot from = outline[index];
            const Dot to = outline[(index + 1) % outline.size()];
            const double from_depth = cross(along, from - convex[side]);
            const double to_depth = cross(along, to - convex[side]);
            if (from_depth >= 0) {
                kept.push_back(from);
            }
            if ((from_depth >= 0) != (to_depth >= 0)) {
                kept.push_back(from + (to - from) * (from_depth / (from_depth - to_depth)));
            }
        }
        std::swap(outline, kept);
    }
    return area_of(outline);
}

} // namespace thorp::import
