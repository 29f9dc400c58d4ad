#include "sim/nav/tiling.hpp"

namespace thorp {
namespace {

/// Of a cell: the widest margin that a level of cells asks for. See `thorp_level_add_zone`.
constexpr double margin_in_cells = 0.4;
constexpr Range<double> cell_range_m{0.1, 100};

} // namespace

Tiling::Tiling(const Content& content) : directions_(content.rules.tuning.walking.directions) {
    const float given_m = content.rules.tuning.walking.cell_m;
    for (const ZoneSource& zone : content.level.zones()) {
        const double own_m =
            zone.widest_margin_m < far_away ? zone.widest_margin_m / margin_in_cells : 1;
        // Rounding gives back a whole number of millimetres that the float has blurred.
        constexpr double steps_per_metre = 1e5;
        const double cell_m = std::floor(std::clamp(given_m > 0 ? given_m : own_m, cell_range_m.low,
                                                    cell_range_m.high) *
                                             steps_per_metre +
                                         0.5) /
                              steps_per_metre;
        const auto first_middle = [&](int32_t origin) {
            const double origin_m = static_cast<double>(origin) / units_per_metre;
            return static_cast<float>((std::floor(origin_m / cell_m) + 0.5) * cell_m - origin_m);
        };
        zones_.push_back({static_cast<float>(cell_m),
                          {first_middle(zone.origin.x), first_middle(zone.origin.y)}});
    }
}

float Tiling::winding() const {
    constexpr float by_eight = 8 * (std::numbers::sqrt2_v<float> - 1) / pi;
    return !is_on() ? 1 : std::array{by_eight, 4 / pi}[stride() - 1];
}

std::optional<Footing> Tiling::nearest_middle(const Mesh& mesh, const Footing& spot) const {
    const auto [at, z, zone] = spot.position;
    const Point own = cell_at(zone, at);
    std::optional<Footing> nearest;
    const auto consider = [&](Point cell) {
        const Vec2 middle = middle_of(spot.position.zone, cell);
        const Vec2 from = spot.position.at;
        if (!nearest ||
            length_squared(middle - from) < length_squared(nearest->position.at - from)) {
            const Trace way = mesh.trace(spot.polygon, from, middle);
            nearest = way.wall == nullptr ? mesh.footing(way.polygon, middle) : nearest;
        }
    };
    consider(own);
    for (const Point step : steps) {
        consider(own + step);
    }
    return nearest;
}

uint32_t Tiling::step_towards(Vec2 way) const {
    uint32_t best = 0;
    float most = -far_away;
    for (uint32_t step = 0; step < steps.size(); step += stride()) {
        if (const float along = dot(way, direction_of(as_vector(steps[step]))); along > most) {
            most = along;
            best = step;
        }
    }
    return best;
}

float Tiling::length_of(Point way) const {
    const auto [shorter, longer] = std::minmax({std::abs(way.x), std::abs(way.y)});
    return static_cast<float>(longer) +
           static_cast<float>(shorter) * (stride() == 2 ? 1 : std::numbers::sqrt2_v<float> - 1);
}

float Tiling::cost_of_turn(uint32_t from, uint32_t to) {
    constexpr std::array<float, steps.size()> by_eighths{0, 0.6F, 1.4F, 2.2F, 3, 2.2F, 1.4F, 0.6F};
    return by_eighths[(to - from) % steps.size()];
}

} // namespace thorp
