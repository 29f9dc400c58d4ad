#include "testbed/figures.hpp"

namespace testbed {
namespace {

constexpr std::array<uint32_t, 8> cloth_colours{0xB8372F, 0x2F5FA8, 0xE0B040, 0x2E7D5B,
                                                0xEDE6D2, 0x7A3F8F, 0xD06A2C, 0x3B3F4A};
constexpr std::array<uint32_t, 5> hair_colours{0xE3C27A, 0x5A3A22, 0xA8552A, 0x2A211C, 0xC9C4BA};
constexpr uint32_t skin_colour = 0xEBC3A0;
constexpr uint32_t avatar_colour = 0x19E6FF;
/// From afar people are drawn larger than life, so that they are never smaller than this.
constexpr double smallest_radius_pixels = 2.4;
constexpr double detailed_radius_pixels = 4;

template <size_t Count>
uint32_t drawn_for(const Actor& actor, const std::array<uint32_t, Count>& colours) {
    return colours[static_cast<size_t>(noise(static_cast<int64_t>(actor.body.person.bits), Count) *
                                       Count)];
}

void draw_figure(const Painter& painter, const Actor& actor) {
    const double scale = painter.camera().pixels_per_metre;
    const double radius = std::hypot(actor.body.radius, smallest_radius_pixels / scale + 0.1);
    const auto on_body = [&](double ahead, double left) {
        return actor.shown.at + actor.shown.facing * Spot(ahead, left) * radius;
    };
    const double night_lift = 1 + painter.darkness();
    const ImU32 cloth =
        painter.lit((actor.body.flags & THORP_BODY_AVATAR) != 0 ? avatar_colour
                                                                : drawn_for(actor, cloth_colours),
                    night_lift);
    if (radius * scale < detailed_radius_pixels) {
        painter.fill_convex(std::array{on_body(1.7, 0), on_body(-0.3, 1.15), on_body(-0.9, 0),
                                       on_body(-0.3, -1.15)},
                            cloth);
        return;
    }
    if ((actor.body.flags & THORP_BODY_KNOCKED_OUT) != 0) {
        painter.fill_convex(
            std::array{on_body(1.5, 1), on_body(-4, 0.6), on_body(-4, -0.6), on_body(1.5, -1)},
            cloth);
        painter.disc(on_body(2.1, 0), radius * 0.55,
                     painter.lit(drawn_for(actor, hair_colours), night_lift));
        return;
    }
    painter.disc(actor.shown.at + painter.shadow() * 0.35, radius * 1.1, painter.shadow_colour());
    const double pace =
        std::min(1.0, std::hypot(actor.body.velocity[0], actor.body.velocity[1]) / 1.2);
    const double stride = std::sin(actor.walked_m * 4.4) * pace;
    for (const double side : {-1.0, 1.0}) {
        painter.disc(on_body(0.3 + stride * side * 0.9, side * 0.42), radius * 0.32,
                     painter.lit(0x3A2C22));
    }
    painter.fill_convex(std::array{on_body(0.58, 0.5), on_body(0.3 - stride * 0.25, 1.12),
                                   on_body(-0.25 - stride * 0.25, 1.12), on_body(-0.6, 0.5),
                                   on_body(-0.6, -0.5), on_body(-0.25 + stride * 0.25, -1.12),
                                   on_body(0.3 + stride * 0.25, -1.12), on_body(0.58, -0.5)},
                        cloth);
    painter.disc(actor.shown.at + actor.shown.head * (radius * 0.3), radius * 0.5,
                 painter.lit(skin_colour, night_lift));
    painter.disc(actor.shown.at - actor.shown.head * (radius * 0.05), radius * 0.55,
                 painter.lit(drawn_for(actor, hair_colours), night_lift));
}

} // namespace

size_t draw_figures(const Painter& painter, const Game& game) {
    const Camera& camera = painter.camera();
    size_t count = 0;
    for (const Actor& actor : game.actors.all()) {
        if (camera.shows(actor.body.zone, actor.body.at.z) && camera.sees(actor.shown.at, 1)) {
            draw_figure(painter, actor);
            ++count;
        }
    }
    if (const Actor* avatar = game.actors.find(game.avatar);
        avatar != nullptr && avatar->body.zone == camera.zone) {
        painter.circle(avatar->shown.at, std::max(0.42, 8 / camera.pixels_per_metre),
                       from_rgba(avatar_colour << 8U | 0xC0U), 1.5F);
    }
    return count;
}

} // namespace testbed
