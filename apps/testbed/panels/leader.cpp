// The leader's policies, and what has come of them.

#include "common/calendar.hpp"
#include "common/chronicle.hpp"
#include "common/fortunes.hpp"
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class LeaderPanel final : public Panel {
    static constexpr int64_t days_in_period = 30;
    static constexpr size_t periods_shown = 3;

    void draw(Game& game, const Painter& /*painter*/) override {
        if (!chronicle_) {
            chronicle_.emplace(app::Calendar(game.town.facts).day_seconds, days_in_period);
        }
        view_ = game.view;
        // The ledger visits everyone, so it is asked for less often in a large town.
        const int interval_milliseconds = 100 + static_cast<int>(game.view.people / 50);
        const bool has_come =
            ledger_.refresh(game.asker, interval_milliseconds, [](thorp::Reader& reader) {
                return app::ask(reader, &thorp::Reader::ledger);
            });
        if (has_come && (fortunes_.days.empty() ||
                         fortunes_.days.back() != ledger_->at("day").get<int64_t>())) {
            fortunes_.add(*ledger_);
        }
    }

    void on_event(const thorp_event& event) override {
        if (chronicle_) {
            chronicle_->note(event, app::calendar_time_at(event.time_milliseconds, view_));
        }
    }

    void show(Game& game) override {
        if (!chronicle_ || fortunes_.days.empty()) {
            return;
        }
        show_policies(game);
        const double day_seconds = app::Calendar(game.town.facts).day_seconds;
        for (const auto& [label, days] :
             {std::pair{"Wait a month", 30}, std::pair{"Wait a year", 365}}) {
            if (ImGui::Button(label)) {
                Game::sent(game.world.skip(std::llround(days * day_seconds * 1000)));
            }
            ImGui::SameLine();
        }
        ImGui::NewLine();
        for (const app::Chart& chart : fortunes_.charts) {
            show_chart(chart);
        }
        const auto& periods = chronicle_->periods();
        for (size_t age = 1; age <= std::min(periods_shown, periods.size()); ++age) {
            const app::Chronicle::Period& period = periods[periods.size() - age];
            show_text(fmt::format("From day {}. {}", period.first_day + 1, period.tally()));
        }
    }

    /// Any variable that has a range is taken to be one.
    void show_policies(Game& game) const {
        for (const auto& [key, range] : game.town.facts.at("variable_ranges").items()) {
            float value = ledger_->at("variables").value(key, 0.0F);
            ImGui::PushID(key.c_str());
            ImGui::SetNextItemWidth(150);
            if (ImGui::SliderFloat("##policy", &value, range.at(0), range.at(1), "%.2f",
                                   ImGuiSliderFlags_AlwaysClamp)) {
                Game::sent(game.world.set_variable(key, value));
            }
            ImGui::PopID();
            ImGui::SameLine();
            show_text(key);
        }
    }

    static void show_chart(const app::Chart& chart) {
        constexpr float height = 44;
        show_faint(chart.title);
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        const float most = std::max(1.0F, chart.highest());
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(corner, {corner.x + width, corner.y + height}, from_rgba(0xFFFFFF10));
        ImGui::Dummy({width, height});
        for (const app::Series& series : chart.series) {
            const ImU32 colour = from_rgba(series.colour << 8U | 0xFFU);
            const float step =
                width / static_cast<float>(std::max<size_t>(1, series.values.size() - 1));
            for (size_t index = 0; index < series.values.size(); ++index) {
                list.PathLineTo({corner.x + step * static_cast<float>(index),
                                 corner.y + height * (1 - series.values[index] / most)});
            }
            list.PathStroke(colour, ImDrawFlags_None, 1.5F);
            if ((&series - chart.series.data()) % 2 == 1) {
                ImGui::SameLine(width / 2);
            }
            ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(colour), "%s %.0f",
                               series.name.c_str(), static_cast<double>(series.values.back()));
        }
    }

    thorp_view view_{}; // As of the last frame, to date events by.
    Answer<Json> ledger_;
    app::Fortunes fortunes_;
    std::optional<app::Chronicle> chronicle_;
};

const PanelEntry<LeaderPanel> leader_panel({"Leading the town", Column::right, 40});

} // namespace
} // namespace testbed
