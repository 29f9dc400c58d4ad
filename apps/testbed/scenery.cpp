#include "testbed/scenery.hpp"

namespace testbed {
namespace {

using Kind = app::MapShape::Kind;

constexpr double house_height_m = 3.5;
constexpr double most_scattered = 2500;

double noise_at(Spot spot, int64_t salt) {
    return noise(std::llround(spot.real() * 10) + salt, std::llround(spot.imag() * 10));
}

/// Where the outline crosses the line through `origin` along the unit vector `way`, in order.
std::vector<double> crossings(const std::vector<Spot>& outline, Spot origin, Spot way) {
    std::vector<double> along;
    for (size_t index = 0; index < outline.size(); ++index) {
        const Spot a = (outline[index] - origin) / way;
        const Spot b = (outline[(index + 1) % outline.size()] - origin) / way;
        if ((a.imag() > 0) != (b.imag() > 0)) {
            along.push_back(std::lerp(a.real(), b.real(), a.imag() / (a.imag() - b.imag())));
        }
    }
    std::sort(along.begin(), along.end());
    return along;
}

/// Parallel lines across a shape, square to its first edge.
std::vector<std::array<Spot, 2>> stripes_across(const app::MapShape& shape, double spacing_m) {
    std::vector<std::array<Spot, 2>> stripes;
    const Spot first_edge = shape.points[1] - shape.points[0];
    const Spot across = std::polar(1.0, std::arg(first_edge));
    const Spot way = across * Spot(0, 1);
    const auto each_side =
        static_cast<int>(std::min(most_scattered, std::abs(shape.extent.size()) / 2 / spacing_m));
    for (int index = -each_side; index <= each_side; ++index) {
        const Spot origin = shape.extent.middle() + across * (index * spacing_m);
        const std::vector<double> along = crossings(shape.points, origin, way);
        for (size_t pair = 0; pair + 1 < along.size(); pair += 2) {
            stripes.push_back({origin + way * along[pair], origin + way * along[pair + 1]});
        }
    }
    return stripes;
}

/// Points about `spacing_m` apart, and `margin_m` or so inside the shape.
std::vector<Spot> scatter(const app::MapShape& shape, double spacing_m, double margin_m) {
    spacing_m = std::max(spacing_m, std::sqrt(shape.extent.size().real() *
                                              shape.extent.size().imag() / most_scattered));
    const auto is_inside = [&](Spot spot) {
        const std::vector<double> along = crossings(shape.points, spot, 1);
        return (std::lower_bound(along.begin(), along.end(), 0) - along.begin()) % 2 == 1;
    };
    std::vector<Spot> points;
    for (int row = 0; row * spacing_m < shape.extent.size().imag(); ++row) {
        for (int column = 0; column * spacing_m < shape.extent.size().real(); ++column) {
            const Spot spot =
                shape.extent.low +
                Spot(column + noise(column, row), row + noise(row, column + 99)) * spacing_m;
            const std::array<Spot, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
            if (std::all_of(ways.begin(), ways.end(),
                            [&](Spot way) { return is_inside(spot + way * margin_m); })) {
                points.push_back(spot);
            }
        }
    }
    return points;
}

/// A gabled roof on four corners, and otherwise a deck with a rim.
void draw_roof(const Painter& painter, app::MapPlace place) {
    // An improved house has a roof of new, then of painted shingles. An abandoned one is grey.
    constexpr std::array<uint32_t, 3> improved_colours{0xD2AE6C, 0xE8CD85, 0xD9793F};
    constexpr uint32_t abandoned_colour = 0x5C6058;
    if (place.improvements > 0) {
        place.colour =
            improved_colours[std::min<size_t>(place.improvements, improved_colours.size()) - 1];
    }
    place.colour = place.state == "abandoned" ? abandoned_colour : place.colour;
    std::vector<Spot> corners = place.building;
    const double weathering = 0.88 + 0.24 * noise_at(place.at, 0);
    const float edge = std::max(1.0F, painter.camera().pixels(0.14));
    if (corners.size() != 4) {
        painter.fill(triangulate(corners), painter.lit(place.colour, weathering));
        painter.outline(corners, painter.lit(place.colour, 0.55), 2 * edge);
        return;
    }
    if (std::norm(corners[1] - corners[0]) < std::norm(corners[2] - corners[1])) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
    }
    const std::array ridge{(corners[3] + corners[0]) / 2.0, (corners[1] + corners[2]) / 2.0};
    const double sunward =
        -0.16 * std::cos(std::arg(corners[0] - ridge[0]) - std::arg(painter.shadow()));
    painter.fill_convex(std::array{corners[0], corners[1], ridge[1], ridge[0]},
                        painter.lit(place.colour, weathering + sunward));
    painter.fill_convex(std::array{ridge[0], ridge[1], corners[2], corners[3]},
                        painter.lit(place.colour, weathering - sunward));
    constexpr int rafters = 9;
    for (int rafter = 1; rafter < rafters && painter.camera().pixels_per_metre > 6; ++rafter) {
        const double share = static_cast<double>(rafter) / rafters;
        painter.line(corners[0] + (corners[1] - corners[0]) * share,
                     corners[3] + (corners[2] - corners[3]) * share, painter.lit(0, 1, 0.1),
                     edge / 2);
    }
    painter.line(ridge[0], ridge[1], painter.lit(place.colour, 0.68), edge);
    painter.outline(corners, painter.lit(place.colour, 0.5, 0.8), edge * 0.8F);
}

} // namespace

Scenery::Scenery(const app::TownMap& map) : map_(map) {
    for (const app::MapShape& shape : map.shapes) {
        Prepared& prepared =
            shapes_.emplace_back(Prepared{&shape, triangulate(shape.points), {}, {}});
        if (shape.kind == Kind::floor) {
            prepared.scattered = scatter(shape, 17, 12);
        } else if (shape.kind == Kind::water) {
            prepared.scattered = scatter(shape, 8, 3);
        } else if (shape.look == "trees") {
            prepared.scattered = scatter(shape, 5, 0.5);
        } else if (shape.look == "stripes") {
            prepared.stripes = stripes_across(shape, 1);
        }
    }
}

template <class Visit>
void Scenery::for_shapes_in_view(const Camera& camera, const Visit& visit) const {
    for (const Prepared& prepared : shapes_) {
        if (camera.shows(prepared.shape->zone, prepared.shape->z) &&
            camera.extent().overlaps(prepared.shape->extent, 5)) {
            visit(prepared, *prepared.shape);
        }
    }
}

template <class Visit>
void Scenery::for_places_in_view(const Camera& camera, const Visit& visit) const {
    for (const app::MapPlace& place : map_.places) {
        if (camera.shows(place.zone, place.z) && camera.sees(place.at, 25 + place.radius)) {
            visit(place);
        }
    }
}

void Scenery::draw_flat(const Painter& painter, const Prepared& prepared, double seconds) {
    const app::MapShape& shape = *prepared.shape;
    const Camera& camera = painter.camera();
    const bool is_shore =
        shape.kind == Kind::water && shape.points.size() > 4; // Not a grid's cells.
    if (is_shore) {
        painter.outline(shape.points, painter.lit(0xCFC29A), camera.pixels(3));
    }
    painter.fill(prepared.triangles, painter.lit(shape.colour));
    painter.outline(shape.points,
                    is_shore ? painter.lit(0x9CC4CC, 1, 0.7) : painter.lit(shape.colour),
                    is_shore ? std::max(1.0F, camera.pixels(0.5)) : 1);
    for (const auto& [from, to] : prepared.stripes) {
        painter.line(from, to,
                     painter.lit(shape.colour, 0.72, std::min(0.55, camera.pixels_per_metre / 9)),
                     camera.pixels(0.14));
    }
    for (const Spot spot : prepared.scattered) {
        const double chance = noise_at(spot, 1);
        if (shape.kind == Kind::floor && camera.sees(spot, 14)) {
            painter.glow(spot, 14, painter.lit(shape.colour, chance < 0.5 ? 0.78 : 1.2, 0.5));
        } else if (shape.kind == Kind::water && camera.sees(spot, 3)) {
            const double swell = std::sin(seconds * 0.7 + chance * 40);
            painter.line(spot - 1.0 + swell * 0.4, spot + 1.0 + swell * 0.4,
                         painter.lit(0xCFE6F0, 1, 0.14 + 0.13 * swell), camera.pixels(0.14));
        }
    }
}

void Scenery::draw_ground(const Painter& painter, double seconds) const {
    for_shapes_in_view(painter.camera(), [&](const Prepared& prepared, const app::MapShape& shape) {
        if (shape.kind < Kind::wall) {
            draw_flat(painter, prepared, seconds);
        } else {
            painter.fill(prepared.triangles, painter.shadow_colour(),
                         painter.shadow() * house_height_m);
        }
    });
    for_places_in_view(painter.camera(), [&](const app::MapPlace& place) {
        if (!place.building.empty()) {
            painter.fill(triangulate(place.building), painter.shadow_colour(),
                         painter.shadow() * house_height_m);
        }
        if (!place.plot.empty()) {
            const bool is_rising = place.state == "rising";
            painter.outline(place.plot,
                            painter.lit(is_rising ? 0xE8CD85 : 0x6B5A43, 1, is_rising ? 1 : 0.3),
                            std::max(1.0F, painter.camera().pixels(is_rising ? 0.5 : 0.15)));
        }
        if (place.is_removed) {
            return;
        }
        if (place.indoors) {
            painter.disc(place.at, place.building.empty() ? 0.6 : 0.55,
                         place.building.empty() ? painter.lit(place.colour)
                                                : painter.lit(0x6B5A43, 1, 0.55));
        } else {
            painter.glow(place.at, place.radius * 1.3, painter.lit(place.colour, 1.1, 0.55));
        }
    });
}

void Scenery::draw_trees(const Painter& painter, const Prepared& prepared) {
    for (const Spot spot : prepared.scattered) {
        if (painter.camera().sees(spot, 6)) {
            const double radius = 1.9 + 1.5 * noise_at(spot, 2);
            const double tone = 0.75 + 0.3 * noise_at(spot, 3);
            if (painter.camera().pixels_per_metre < 3) {
                painter.disc(spot, radius * 1.2, painter.lit(prepared.shape->colour, tone));
                continue;
            }
            painter.disc(spot + painter.shadow() * house_height_m, radius, painter.shadow_colour());
            painter.disc(spot, radius, painter.lit(prepared.shape->colour, tone * 0.85));
            painter.disc(spot - painter.shadow() * (radius * 0.5), radius * 0.62,
                         painter.lit(prepared.shape->colour, tone * 1.05));
        }
    }
}

void Scenery::draw_raised(const Painter& painter) const {
    for_shapes_in_view(painter.camera(), [&](const Prepared& prepared, const app::MapShape& shape) {
        if (shape.kind >= Kind::wall) {
            painter.fill(prepared.triangles, painter.lit(shape.colour));
        }
        if (shape.kind >= Kind::wall && shape.points.size() > 4) {
            painter.outline(shape.points, painter.lit(shape.colour, 0.6),
                            std::max(1.0F, painter.camera().pixels(0.5)));
        }
        if (shape.look == "trees") {
            draw_trees(painter, prepared);
        }
    });
    for_places_in_view(painter.camera(), [&](const app::MapPlace& place) {
        if (place.indoors && !place.is_removed && place.state != "abandoned" &&
            painter.darkness() > 0.1) {
            const auto strength =
                static_cast<uint32_t>(painter.darkness() * (90 + 110 * noise_at(place.at, 4)));
            painter.glow(place.at, 4.5, from_rgba(0xFFB85000 | strength));
        }
    });
    for_places_in_view(painter.camera(), [&](const app::MapPlace& place) {
        if (!place.building.empty()) {
            draw_roof(painter, place);
        }
    });
}

void Scenery::draw_names(const Painter& painter) const {
    const double scale = painter.camera().pixels_per_metre;
    for_places_in_view(painter.camera(), [&](const app::MapPlace& place) {
        if (!place.indoors && !place.is_removed && place.radius * scale > 45) {
            painter.label(place.at + Spot(0, place.radius), place.name, from_rgba(0xFFFFFFC8));
        } else if (place.building.size() >= 3 && scale > 16) {
            painter.label((place.building[0] + place.building[place.building.size() / 2]) / 2.0,
                          place.kind_name, from_rgba(0xFFFFFFC8));
        }
    });
}

} // namespace testbed
