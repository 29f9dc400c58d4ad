#include "testbed/painter.hpp"

#include <numbers>

namespace testbed {
namespace {

constexpr float widest_bubble_text = 210;
constexpr float bubble_side = 8;
constexpr float bubble_top = 5;

double turn_of(Spot a, Spot b, Spot c) { return (std::conj(b - a) * (c - b)).imag(); }

bool is_ear(const std::vector<Spot>& outline, const std::array<Spot, 3>& ear) {
    return turn_of(ear[0], ear[1], ear[2]) >= 0 &&
           std::none_of(outline.begin(), outline.end(), [&](Spot point) {
               return std::find(ear.begin(), ear.end(), point) == ear.end() &&
                      turn_of(ear[0], ear[1], point) >= 0 && turn_of(ear[1], ear[2], point) >= 0 &&
                      turn_of(ear[2], ear[0], point) >= 0;
           });
}

/// Drops the part of a convex outline that lies beyond the line through `edge`.
void cut_off(std::vector<Spot>& corners, Spot edge, Spot outwards) {
    const auto beyond = [&](Spot point) { return ((point - edge) * std::conj(outwards)).real(); };
    if (std::none_of(corners.begin(), corners.end(),
                     [&](Spot point) { return beyond(point) > 0; })) {
        return;
    }
    std::vector<Spot> kept;
    Spot from = corners.back();
    for (const Spot to : corners) {
        if ((beyond(from) > 0) != (beyond(to) > 0)) {
            kept.push_back(from + (to - from) * (beyond(from) / (beyond(from) - beyond(to))));
        }
        if (beyond(to) <= 0) {
            kept.push_back(to);
        }
        from = to;
    }
    corners = std::move(kept);
}

int segments_for(float radius_pixels) {
    return std::clamp(static_cast<int>(4 * std::sqrt(radius_pixels)), 5, 96);
}

} // namespace

Triangles triangulate(std::vector<Spot> outline) {
    double area = 0;
    for (size_t index = 2; index < outline.size(); ++index) {
        area += turn_of(outline[0], outline[index - 1], outline[index]);
    }
    if (area < 0) {
        std::reverse(outline.begin(), outline.end());
    }
    Triangles triangles;
    for (size_t at = 0, misses = 0; outline.size() >= 3; at %= outline.size()) {
        const std::array ear{outline[(at + outline.size() - 1) % outline.size()], outline[at],
                             outline[(at + 1) % outline.size()]};
        // An outline that touches itself may have no clean ear left. Then any corner will do.
        if (is_ear(outline, ear) || misses > outline.size()) {
            triangles.push_back(ear);
            outline.erase(outline.begin() + static_cast<ptrdiff_t>(at));
            misses = 0;
        } else {
            ++misses;
            ++at;
        }
    }
    return triangles;
}

double noise(int64_t a, int64_t b) {
    uint64_t bits = static_cast<uint64_t>(a) * 0x9E3779B97F4A7C15U +
                    static_cast<uint64_t>(b) * 0xC2B2AE3D27D4EB4FU;
    bits = (bits ^ bits >> 31U) * 0xBF58476D1CE4E5B9U;
    return static_cast<double>((bits ^ bits >> 29U) >> 11U) * 0x1p-53;
}

Painter::Painter(const Camera& camera, double hour)
    : camera_(camera), list_(*ImGui::GetBackgroundDrawList()) {
    // Without a texture: SDL's software renderer is far quicker so, and in version 2.26 it can read
    // outside the texture of a very large triangle.
    list_.PushTextureID(nullptr);
    list_.Flags &= ~ImDrawListFlags_AntiAliasedLinesUseTex;

    // A northern summer: the sun is up from about half past four to half past eight.
    const double from_noon = (hour - 12.5) / 12 * std::numbers::pi;
    const double height = std::cos(from_noon) + 0.5;
    darkness_ = std::clamp(0.45 - 2 * height, 0.0, 1.0);
    const double warmth = std::clamp(1 - std::abs(height - 0.15) / 0.6, 0.0, 1.0);
    constexpr std::array night{0.27, 0.33, 0.52};
    const std::array day{1.0, 1 - 0.14 * warmth, 1 - 0.3 * warmth};
    for (size_t channel = 0; channel < light_.size(); ++channel) {
        light_[channel] = std::lerp(day[channel], night[channel], darkness_);
    }
    shadow_ = std::polar(std::clamp(0.75 - 0.32 * height, 0.25, 0.75),
                         std::numbers::pi / 2 - from_noon * 0.8);
}

ImU32 Painter::shadow_colour() const { return lit(0x14202E, 1, 0.3 * (1 - 0.8 * darkness_)); }

ImU32 Painter::lit(uint32_t rgb, double brightness, double opacity) const {
    const auto channel = [&](uint32_t index) {
        return static_cast<uint32_t>(
            std::min(255.0, (rgb >> (16 - 8 * index) & 0xFFU) * brightness * light_[index]));
    };
    return IM_COL32(channel(0), channel(1), channel(2), static_cast<uint32_t>(255 * opacity));
}

void Painter::fill(const Triangles& triangles, ImU32 colour, Spot shift) const {
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const app::Extent view = camera_.extent();
    std::vector<Spot> corners;
    for (const std::array<Spot, 3>& triangle : triangles) {
        corners = {triangle[0] + shift, triangle[1] + shift, triangle[2] + shift};
        // SDL's software renderer overflows on a triangle that is many windows wide.
        for (const Spot outwards : {Spot(1, 0), Spot(0, 1)}) {
            cut_off(corners, view.high, outwards);
            cut_off(corners, view.low, -outwards);
        }
        for (size_t next = 2; next < corners.size(); ++next) {
            list_.PrimReserve(3, 3);
            for (const Spot corner : {corners[0], corners[next - 1], corners[next]}) {
                list_.PrimVtx(camera_.to_screen(corner), white, colour);
            }
        }
    }
}

void Painter::fill_convex(std::span<const Spot> corners, ImU32 colour) const {
    // Dear ImGui smooths the edges of what runs clockwise on the screen.
    const bool reverse = turn_of(corners[0], corners[1], corners[2]) > 0;
    for (size_t index = 0; index < corners.size(); ++index) {
        list_.PathLineTo(camera_.to_screen(corners[reverse ? corners.size() - 1 - index : index]));
    }
    list_.PathFillConvex(colour);
}

void Painter::outline(std::span<const Spot> points, ImU32 colour, float pixels) const {
    for (const Spot point : points) {
        list_.PathLineTo(camera_.to_screen(point));
    }
    list_.PathStroke(colour, ImDrawFlags_Closed, pixels);
}

void Painter::line(Spot from, Spot to, ImU32 colour, float pixels) const {
    list_.AddLine(camera_.to_screen(from), camera_.to_screen(to), colour, pixels);
}

void Painter::disc(Spot centre, double radius_m, ImU32 colour) const {
    list_.AddCircleFilled(camera_.to_screen(centre), camera_.pixels(radius_m), colour,
                          segments_for(camera_.pixels(radius_m)));
}

void Painter::circle(Spot centre, double radius_m, ImU32 colour, float pixels) const {
    list_.AddCircle(camera_.to_screen(centre), camera_.pixels(radius_m), colour,
                    segments_for(camera_.pixels(radius_m)), pixels);
}

void Painter::glow(Spot centre, double radius_m, ImU32 colour) const {
    constexpr int rays = 14;
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const Spot turn = std::polar(1.0, 2 * std::numbers::pi / rays);
    Spot ray = radius_m;
    list_.PrimReserve(3 * rays, 3 * rays);
    for (int index = 0; index < rays; ++index) {
        list_.PrimVtx(camera_.to_screen(centre), white, colour);
        list_.PrimVtx(camera_.to_screen(centre + ray), white, colour & ~IM_COL32_A_MASK);
        ray *= turn;
        list_.PrimVtx(camera_.to_screen(centre + ray), white, colour & ~IM_COL32_A_MASK);
    }
}

void Painter::label(Spot at, std::string_view text, ImU32 colour) const {
    const char* begin = std::to_address(text.begin());
    const char* end = std::to_address(text.end());
    const ImVec2 size = ImGui::CalcTextSize(begin, end);
    const ImVec2 middle = camera_.to_screen(at);
    const ImVec2 corner{std::floor(middle.x - size.x / 2), std::floor(middle.y - size.y / 2)};
    list_.AddRectFilled({corner.x - 4, corner.y - 1},
                        {corner.x + size.x + 4, corner.y + size.y + 1}, from_rgba(0x14181E90), 4);
    list_.PushTextureID(ImGui::GetIO().Fonts->TexID);
    list_.AddText(corner, colour, begin, end);
    list_.PopTextureID();
}

ImVec2 Painter::size_of_bubble(std::string_view text) {
    const ImVec2 size = ImGui::CalcTextSize(std::to_address(text.begin()),
                                            std::to_address(text.end()), false, widest_bubble_text);
    return {size.x + 2 * bubble_side, size.y + 2 * bubble_top};
}

void Painter::bubble_tail(ImVec2 from, ImVec2 tip, ImU32 colour) const {
    constexpr float half_width = 4;
    list_.AddTriangleFilled({from.x - half_width, from.y}, {from.x + half_width, from.y}, tip,
                            colour);
}

void Painter::bubble(ImVec2 corner, std::string_view text, ImU32 colour) const {
    constexpr float rounding = 7;
    constexpr ImU32 ink = from_rgba(0x1C1A17FF);
    const ImVec2 size = size_of_bubble(text);
    list_.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, colour, rounding);
    list_.PushTextureID(ImGui::GetIO().Fonts->TexID);
    list_.AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                  {corner.x + bubble_side, corner.y + bubble_top}, ink,
                  std::to_address(text.begin()), std::to_address(text.end()), widest_bubble_text);
    list_.PopTextureID();
}

} // namespace testbed
