#include "testbed/controls.hpp"

#include <SDL_scancode.h>

namespace testbed {
namespace {

constexpr double walking_mps = 1.5;
constexpr double running_mps = 4.5;
constexpr double pick_pixels = 14;

bool pressed(SDL_Scancode key) { return ImGui::IsKeyPressed(key, false); }
double held(SDL_Scancode key, SDL_Scancode other) {
    return ImGui::IsKeyDown(key) || ImGui::IsKeyDown(other) ? 1 : 0;
}

void handle_keys(Game& game, double seconds) {
    const Spot way(held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) -
                       held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
                   held(SDL_SCANCODE_W, SDL_SCANCODE_UP) - held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN));
    if (way != Spot()) {
        game.walk_avatar(
            way / std::abs(way) * (ImGui::GetIO().KeyShift ? running_mps : walking_mps), seconds);
    }
    if (pressed(SDL_SCANCODE_SPACE)) {
        game.toggle_pause();
    }
    if (ImGui::IsKeyPressed(SDL_SCANCODE_PERIOD)) {
        game.step();
    }
    if (pressed(SDL_SCANCODE_EQUALS) || pressed(SDL_SCANCODE_MINUS)) {
        game.set_speed(game.speed * (pressed(SDL_SCANCODE_EQUALS) ? 2 : 0.5));
    }
    if (pressed(SDL_SCANCODE_N)) {
        game.sleep_till_morning();
    }
    if (pressed(SDL_SCANCODE_F)) {
        game.followed =
            game.followed.bits == game.selected.bits ? thorp_person_id{} : game.selected;
    }
    if (pressed(SDL_SCANCODE_HOME)) {
        game.show_zone(game.camera.zone);
    }
}

bool is_inside(const std::vector<Spot>& outline, Spot spot) {
    double turned = 0;
    for (size_t index = 0; index < outline.size(); ++index) {
        turned += std::arg((outline[(index + 1) % outline.size()] - spot) *
                           std::conj(outline[index] - spot));
    }
    return std::abs(turned) > 1;
}

void pick(Game& game, Spot spot) {
    game.select({});
    double nearest_m = std::max(0.4, pick_pixels / game.camera.pixels_per_metre);
    const double reach_m = nearest_m;
    for (const Actor& actor : game.actors.all()) {
        if (game.camera.shows(actor.body.zone, actor.body.at.z) &&
            std::abs(actor.shown.at - spot) < nearest_m) {
            nearest_m = std::abs(actor.shown.at - spot);
            game.select(actor.body.person);
        }
    }
    for (uint32_t index = 0; index < game.map.places.size() && game.selected.bits == 0; ++index) {
        const app::MapPlace& place = game.map.places[index];
        if (game.camera.shows(place.zone, place.z) &&
            (is_inside(place.building, spot) ||
             std::abs(place.at - spot) < (place.indoors ? reach_m : place.radius))) {
            game.selected_place = index;
        }
    }
}

void handle_mouse(Game& game) {
    const ImGuiIO& io = ImGui::GetIO();
    Camera& camera = game.camera;
    const Spot under = camera.to_ground(io.MousePos);
    if (io.MouseWheel != 0) {
        camera.zoom_to(camera.pixels_per_metre * std::pow(1.25, io.MouseWheel));
        camera.centre += game.followed.bits == 0 ? under - camera.to_ground(io.MousePos) : Spot();
    }
    if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        game.followed = {};
        camera.centre -= Spot(io.MouseDelta.x, -io.MouseDelta.y) / camera.pixels_per_metre;
    }
    const ImVec2 dragged = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left);
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && dragged.x == 0 && dragged.y == 0) {
        pick(game, under);
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        game.drop_avatar(under);
    }
    // However far the map is dragged, some of it stays in sight.
    const app::Extent extent = game.map.extent_of(camera.zone);
    camera.centre = {std::clamp(camera.centre.real(), extent.low.real(), extent.high.real()),
                     std::clamp(camera.centre.imag(), extent.low.imag(), extent.high.imag())};
}

} // namespace

void handle_controls(Game& game, double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!io.WantTextInput) {
        handle_keys(game, seconds);
    }
    if (!io.WantCaptureMouse && ImGui::IsMousePosValid()) {
        handle_mouse(game);
    }
}

} // namespace testbed
