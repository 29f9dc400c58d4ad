#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

constinit Overlay* first_overlay = nullptr;

} // namespace

void Canvas::add(const Mark& mark) {
    Box extent;
    for (const Position& point : mark.points) {
        if (point.zone != zone_) {
            return;
        }
        extent.include(point.at);
    }
    if (extent.grown(mark.radius_m).overlaps(bounds_)) {
        marks_.push_back(mark);
    }
}

Overlay::Overlay(const char* overlay_name, Draw draw_function) noexcept
    : name(overlay_name), draw(draw_function) {
    Overlay** place = &first_overlay;
    while (*place != nullptr && std::string_view((*place)->name) < name) {
        place = &(*place)->next_;
    }
    next_ = std::exchange(*place, this);
}

const Overlay* Overlay::first() noexcept { return first_overlay; }

} // namespace thorp
