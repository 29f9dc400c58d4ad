#include "common/calendar.hpp"
#include "common/words.hpp"
#include "testbed/panel.hpp"

#include <set>

namespace testbed {
namespace {

class TownPanel final : public Panel {
    void show(Game& game) override {
        show_text(fmt::format("{}, day {}, {}", game.town.facts.at("name").get<std::string>(),
                              game.view.day + 1, app::time_of_day(game.view.hour)));
        show_faint(fmt::format("{}, {} with bodies",
                               app::counted(game.view.people, "person", "people"),
                               game.view.body_count));
        ImGui::PushItemWidth(-60);
        show_pace(game);
        show_zones(game);
        show_storeys(game);
        ImGui::PopItemWidth();
    }

    static void show_pace(Game& game) {
        if (ImGui::Button(game.paused ? "Play###pause" : "Pause###pause", {56, 0})) {
            game.toggle_pause();
        }
        ImGui::SameLine();
        if (ImGui::Button("Step")) {
            game.step();
        }
        ImGui::SameLine();
        if ((game.view.flags & THORP_VIEW_SKIPPING) != 0) {
            const auto done = static_cast<double>(game.view.time_milliseconds -
                                                  game.view.skip_start_milliseconds);
            const auto whole = static_cast<double>(game.view.skip_end_milliseconds -
                                                   game.view.skip_start_milliseconds);
            if (ImGui::Button(
                    fmt::format("Wake up ({:.0f}%)###sleep", 100 * done / whole).c_str())) {
                Game::sent(game.world.stop_skip());
            }
        } else if (ImGui::Button("Sleep till morning")) {
            game.sleep_till_morning();
        }
        auto doublings = static_cast<int>(std::lround(std::log2(game.speed)));
        if (ImGui::SliderInt("speed", &doublings, -2, 8, fmt::format("{} x", game.speed).c_str(),
                             ImGuiSliderFlags_NoInput)) {
            game.set_speed(std::exp2(doublings));
        }
        const uint32_t rate = 1000 / game.view.tick_milliseconds;
        auto step = static_cast<int>(std::lround(std::log2(rate / 5.0)));
        if (ImGui::SliderInt("ticks", &step, 0, 3, fmt::format("{} a second", rate).c_str(),
                             ImGuiSliderFlags_NoInput)) {
            static_cast<void>(game.world.set_rate(
                5U << static_cast<uint32_t>(step))); // If busy, the slider springs back.
        }
    }

    static void show_zones(Game& game) {
        const Json& zones = game.town.facts.at("zones");
        if (zones.size() > 1 &&
            ImGui::BeginCombo("zone",
                              zones.at(game.camera.zone).get_ref<const std::string&>().c_str())) {
            for (uint32_t zone = 0; zone < zones.size(); ++zone) {
                if (show_choice(zones[zone], zone, zone == game.camera.zone)) {
                    game.show_zone(zone);
                }
            }
            ImGui::EndCombo();
        }
    }

    static void show_storeys(Game& game) {
        std::set<double> heights;
        for (const app::MapShape& shape : game.map.shapes) {
            if (shape.zone == game.camera.zone && shape.kind == app::MapShape::Kind::floor) {
                heights.insert(std::round(shape.z));
            }
        }
        const auto name = [](std::optional<double> storey) {
            return storey ? fmt::format("at {} m", *storey) : "all";
        };
        if (heights.size() > 1 && ImGui::BeginCombo("storey", name(game.camera.storey).c_str())) {
            std::vector<std::optional<double>> storeys(heights.rbegin(), heights.rend());
            storeys.emplace_back();
            for (const std::optional<double> storey : storeys) {
                if (ImGui::Selectable(name(storey).c_str(), storey == game.camera.storey)) {
                    game.camera.storey = storey;
                }
            }
            ImGui::EndCombo();
        }
    }
};

const PanelEntry<TownPanel> town_panel({"Town", Column::left, 10});

} // namespace
} // namespace testbed
