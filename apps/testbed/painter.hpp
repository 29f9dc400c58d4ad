#pragma once

#include "testbed/camera.hpp"

#include <span>

namespace testbed {

using Triangles = std::vector<std::array<Spot, 3>>;

/// By ear clipping. The outline may be concave, and run either way round.
[[nodiscard]] Triangles triangulate(std::vector<Spot> outline);

/// From 0xRRGGBBAA.
constexpr ImU32 from_rgba(uint32_t rgba) {
    return IM_COL32(rgba >> 24U, rgba >> 16U & 0xFFU, rgba >> 8U & 0xFFU, rgba & 0xFFU);
}

/// A number from 0 to 1 that always goes with these two, for scattering details.
[[nodiscard]] double noise(int64_t a, int64_t b);

/// Draws on the ground, behind the panels, in the light of the hour.
class Painter {
public:
    Painter(const Camera& camera, double hour);
    ~Painter() { list_.PopTextureID(); }
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// From 0 by day to 1 at night.
    [[nodiscard]] double darkness() const { return darkness_; }
    /// The shadow of something one metre high.
    [[nodiscard]] Spot shadow() const { return shadow_; }
    [[nodiscard]] ImU32 shadow_colour() const;
    /// `rgb` as it looks now.
    [[nodiscard]] ImU32 lit(uint32_t rgb, double brightness = 1, double opacity = 1) const;

    void fill(const Triangles& triangles, ImU32 colour, Spot shift = {}) const;
    void fill_convex(std::span<const Spot> corners, ImU32 colour) const;
    void outline(std::span<const Spot> points, ImU32 colour, float pixels) const;
    void line(Spot from, Spot to, ImU32 colour, float pixels) const;
    void disc(Spot centre, double radius_m, ImU32 colour) const;
    void circle(Spot centre, double radius_m, ImU32 colour, float pixels) const;
    /// Fades out towards its rim.
    void glow(Spot centre, double radius_m, ImU32 colour) const;
    void label(Spot at, std::string_view text, ImU32 colour) const;

    // A speech bubble is measured in pixels, since it keeps its size at any zoom.
    [[nodiscard]] static ImVec2 size_of_bubble(std::string_view text);
    void bubble_tail(ImVec2 from, ImVec2 tip, ImU32 colour) const;
    void bubble(ImVec2 corner, std::string_view text, ImU32 colour) const;

private:
    const Camera& camera_;
    ImDrawList& list_;
    double darkness_;
    std::array<double, 3> light_{};
    Spot shadow_;
};

} // namespace testbed
