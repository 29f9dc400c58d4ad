// Lists whatever overlays the library has, so a new one needs nothing here.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

constexpr uint32_t most_shapes = 200000;

std::vector<thorp_shape> ask_for_shapes(thorp::Reader& reader, const char* overlay,
                                        const Camera& camera, size_t expected) {
    thorp::DrawDef def;
    def.overlay = thorp::text(overlay);
    def.centre = app::position_at(camera.centre, camera.zone);
    def.reach = camera.reach_m();
    std::vector<thorp_shape> shapes(std::min<size_t>(most_shapes, expected + expected / 4));
    uint32_t count = 0;
    app::check(reader.draw(def, shapes.data(), static_cast<uint32_t>(shapes.size()), count));
    if (std::min(count, most_shapes) > shapes.size()) {
        return ask_for_shapes(reader, overlay, camera, count);
    }
    shapes.resize(std::min(count, most_shapes));
    return shapes;
}

void draw_shape(const Painter& painter, const thorp_shape& shape) {
    const std::array points{app::spot_of(shape.points[0]), app::spot_of(shape.points[1]),
                            app::spot_of(shape.points[2])};
    const double radius = std::max(shape.radius, 2 / painter.camera().pixels_per_metre);
    const ImU32 colour = from_rgba(shape.colour);
    if (shape.kind == THORP_SHAPE_LINE) {
        painter.line(points[0], points[1], colour, 1);
    } else if (shape.kind == THORP_SHAPE_TRIANGLE) {
        painter.fill({points}, colour);
    } else if (shape.kind == THORP_SHAPE_CIRCLE) {
        painter.circle(points[0], radius, colour, 1.5F);
    } else if (shape.kind == THORP_SHAPE_DISC) {
        painter.disc(points[0], radius, colour);
    }
}

class OverlaysPanel final : public Panel {
    void show(Game& game) override {
        for (uint32_t index = 0; thorp_overlay_name(index) != nullptr; ++index) {
            std::string label = thorp_overlay_name(index);
            bool on = game.overlays.contains(label);
            std::replace(label.begin(), label.end(), '_', ' ');
            if (ImGui::Checkbox(label.c_str(), &on) &&
                game.overlays.erase(thorp_overlay_name(index)) == 0) {
                game.overlays.insert(thorp_overlay_name(index));
            }
        }
    }

    void draw(Game& game, const Painter& painter) override {
        std::erase_if(shapes_,
                      [&](const auto& entry) { return !game.overlays.contains(entry.first); });
        for (const std::string& name : game.overlays) {
            Answer<std::vector<thorp_shape>>& shapes = shapes_[name];
            shapes.refresh(
                game.asker, 45,
                [name, camera = game.camera, expected = shapes->size()](thorp::Reader& reader) {
                    return ask_for_shapes(reader, name.c_str(), camera, expected);
                });
            for (const thorp_shape& shape : *shapes) {
                if (game.camera.shows(game.camera.zone, shape.points[0].z)) {
                    draw_shape(painter, shape);
                }
            }
        }
    }

    std::map<std::string, Answer<std::vector<thorp_shape>>> shapes_;
};

const PanelEntry<OverlaysPanel> overlays_panel({"Overlays", Column::left, 30});

} // namespace
} // namespace testbed
