// The date, the calendar's pace, and the variables that schedules read.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class CalendarPanel final : public Panel {
    static constexpr float fastest_pace_offered = 4;
    using Values = std::vector<std::pair<std::string, double>>;

    void show(Game& game) override {
        const Json& facts = game.town.facts;
        show_text(fmt::format("{}, {} {} of year {}",
                              facts.at("weekdays").at(game.view.weekday).get<std::string>(),
                              facts.at("seasons").at(game.view.season).get<std::string>(),
                              game.view.day_of_season, game.view.year));
        auto pace = static_cast<float>(game.view.calendar_pace);
        ImGui::SetNextItemWidth(120);
        if (ImGui::SliderFloat("calendar's pace", &pace, 0, fastest_pace_offered, "%.2f",
                               ImGuiSliderFlags_AlwaysClamp)) {
            Game::sent(game.world.set_calendar_pace(pace));
        }
        const auto keys = facts.at("variables").get<std::vector<std::string>>();
        values_.refresh(game.asker, 200, [keys](thorp::Reader& reader) {
            // A reload may have removed some since these keys were listed.
            Values values;
            for (const std::string& key : keys) {
                if (double value = 0; reader.variable(key, value) == THORP_OK) {
                    values.emplace_back(key, value);
                }
            }
            return values;
        });
        for (size_t index = 0; index < values_->size(); ++index) {
            auto [key, value] = (*values_)[index];
            ImGui::SetNextItemWidth(120);
            if (ImGui::InputDouble(fmt::format("##{}", index).c_str(), &value, 1, 1, "%g",
                                   ImGuiInputTextFlags_EnterReturnsTrue) &&
                game.world.set_variable(key, value) != THORP_OK) {
                game.say(thorp_last_error());
            }
            ImGui::SameLine();
            show_text(key);
        }
    }

    Answer<Values> values_;
};

const PanelEntry<CalendarPanel> calendar_panel({"Calendar and variables", Column::left, 42, false});

} // namespace

} // namespace testbed
