// Bodies to the square metre, from faint yellow to solid red at two.
#include "sim/overlays/overlay.hpp"

namespace thorp {
namespace {

void draw_density(const World& world, Canvas& canvas) {
    constexpr float cell_m = 2;
    constexpr float red_at_per_m2 = 2;
    const Bodies& bodies = world.crowd().bodies();
    Vector<std::array<float, 3>> cells;
    for (uint32_t body = 0; body < bodies.count(); ++body) {
        if (bodies.zone[body] == canvas.zone()) {
            const Vec2 cell = bodies.at[body] / cell_m;
            cells.push_back({std::floor(cell.x) * cell_m, std::floor(cell.y) * cell_m,
                             std::floor(bodies.z[body] + 0.5F)});
        }
    }
    std::sort(cells.begin(), cells.end());
    for (auto first = cells.begin(); first != cells.end();) {
        const auto end = std::upper_bound(first, cells.end(), *first);
        const float heat =
            saturate(static_cast<float>(end - first) / square(cell_m) / red_at_per_m2);
        const uint32_t colour = 0xFF001400U | static_cast<uint32_t>(mix(230, 30, heat)) << 16U |
                                static_cast<uint32_t>(mix(60, 230, heat));
        const auto corner = [&](float x, float y) {
            return Position{{(*first)[0] + x, (*first)[1] + y}, (*first)[2], canvas.zone()};
        };
        canvas.triangle({corner(0, 0), corner(cell_m, 0), corner(cell_m, cell_m)}, colour);
        canvas.triangle({corner(0, 0), corner(cell_m, cell_m), corner(0, cell_m)}, colour);
        first = end;
    }
}

Overlay density_overlay("density", draw_density);

} // namespace
} // namespace thorp
