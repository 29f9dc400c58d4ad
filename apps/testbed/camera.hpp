#pragma once

#include "common/town_map.hpp"

#include <imgui.h>

namespace testbed {

using app::Spot;

/// North, +y, is up.
struct Camera {
    static constexpr double nearest_pixels_per_metre = 220;
    static constexpr double furthest_pixels_per_metre = 0.04;
    static constexpr double storey_reach_m = 1.5;

    Spot centre;
    double pixels_per_metre = 4;
    Spot screen{1, 1};
    uint32_t zone = 0;
    std::optional<double> storey; ///< Its height; or all of them.

    [[nodiscard]] ImVec2 to_screen(Spot spot) const {
        const Spot pixel = screen / 2.0 + std::conj(spot - centre) * pixels_per_metre;
        return {static_cast<float>(pixel.real()), static_cast<float>(pixel.imag())};
    }
    [[nodiscard]] Spot to_ground(ImVec2 pixel) const {
        return centre + std::conj(Spot(pixel.x, pixel.y) - screen / 2.0) / pixels_per_metre;
    }
    [[nodiscard]] float pixels(double metres) const {
        return static_cast<float>(metres * pixels_per_metre);
    }
    [[nodiscard]] app::Extent extent() const {
        return {centre - screen / (2 * pixels_per_metre), centre + screen / (2 * pixels_per_metre)};
    }
    /// From the centre to a corner.
    [[nodiscard]] double reach_m() const { return std::abs(screen) / (2 * pixels_per_metre); }

    [[nodiscard]] bool shows(uint32_t other_zone, double z) const {
        return other_zone == zone && (!storey || std::abs(z - *storey) < storey_reach_m);
    }
    [[nodiscard]] bool sees(Spot spot, double margin_m) const {
        return extent().overlaps({spot, spot}, margin_m);
    }

    void zoom_to(double scale) {
        pixels_per_metre = std::clamp(scale, furthest_pixels_per_metre, nearest_pixels_per_metre);
    }
    void fit(const app::Extent& extent) {
        constexpr double margin = 1.12;
        centre = extent.middle();
        zoom_to(
            std::min(screen.real() / extent.size().real(), screen.imag() / extent.size().imag()) /
            margin);
    }
};

} // namespace testbed
