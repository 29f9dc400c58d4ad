// Debug drawing. To add an overlay, add a file to this folder that defines an `Overlay`: the API
// and the testbed find it by themselves.
#pragma once

#include "sim/world/world.hpp"

namespace thorp {

/// The numbers are those of the public API.
enum class MarkKind : uint8_t { line, triangle, circle, disc };

struct Mark {
    MarkKind kind = MarkKind::line;
    uint32_t colour = 0; ///< 0xRRGGBBAA.
    std::array<Position, 3> points{};
    float radius_m = 0;
};

/// Collects the marks that touch one part of one zone.
class Canvas {
public:
    Canvas(uint32_t zone, const Box& bounds, Vector<Mark>& marks)
        : zone_(zone), bounds_(bounds), marks_(marks) {}

    [[nodiscard]] uint32_t zone() const { return zone_; }
    [[nodiscard]] const Box& bounds() const { return bounds_; }

    void line(const Position& from, const Position& to, uint32_t colour) {
        add({MarkKind::line, colour, {from, to, to}});
    }
    void line(const Position& from, Vec2 offset, uint32_t colour) {
        line(from, {from.at + offset, from.z, from.zone}, colour);
    }
    void triangle(const std::array<Position, 3>& corners, uint32_t colour) {
        add({MarkKind::triangle, colour, corners});
    }
    void circle(const Position& centre, float radius_m, uint32_t colour) {
        add({MarkKind::circle, colour, {centre, centre, centre}, radius_m});
    }
    void disc(const Position& centre, float radius_m, uint32_t colour) {
        add({MarkKind::disc, colour, {centre, centre, centre}, radius_m});
    }

private:
    void add(const Mark& mark);

    uint32_t zone_;
    Box bounds_;
    Vector<Mark>& marks_;
};

class Overlay {
public:
    using Draw = void (*)(const World& world, Canvas& canvas);

    /// For objects at namespace scope only, which enter themselves in a list in order of name.
    Overlay(const char* overlay_name, Draw draw_function) noexcept;

    [[nodiscard]] static const Overlay* first() noexcept;
    [[nodiscard]] const Overlay* next() const noexcept { return next_; }

    const char* name;
    Draw draw;

private:
    Overlay* next_ = nullptr;
};

} // namespace thorp
