#include "common/calendar.hpp"
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class PersonPanel final : public Panel {
    [[nodiscard]] bool applies(const Game& game) const override { return game.selected.bits != 0; }

    void draw(Game& game, const Painter& painter) override {
        if (std::exchange(asked_about_, game.selected).bits != game.selected.bits) {
            person_ = {};
        }
        person_.refresh(game.asker, 150, [id = game.selected](thorp::Reader& reader) {
            thorp_text json{};
            return reader.explain(id, json) == THORP_OK ? app::parse_answer(json) : Json();
        });
        const std::optional<thorp_where>& where = *game.selected_where;
        if (!where || !person_->is_object()) {
            return;
        }
        const Actor* actor = game.actors.find(game.selected);
        const Spot at = actor != nullptr ? actor->shown.at : app::spot_of(where->position.at);
        draw_route(painter, at);
        if (where->position.zone == game.camera.zone) {
            const double radius_m = std::max(0.45, 9 / game.camera.pixels_per_metre);
            painter.circle(at, radius_m, IM_COL32_WHITE, 2);
            painter.label(at + Spot(0, radius_m + 14 / game.camera.pixels_per_metre),
                          person_->at("name").get<std::string>(), IM_COL32_WHITE);
        }
    }

    void draw_route(const Painter& painter, Spot from) const {
        const Json& route = person_->at("route");
        for (size_t index = 1; index < route.size(); ++index) {
            const Spot to(route[index].at("at").at(0), route[index].at("at").at(1));
            if (route[index].at("zone") == painter.camera().zone &&
                route[index - 1].at("zone") == painter.camera().zone) {
                painter.line(from, to, from_rgba(0xFFFFFFC0), 2);
            }
            from = to;
        }
    }

    void show(Game& game) override {
        if (!person_->is_object()) {
            show_faint("Nobody.");
            return;
        }
        const Json& person = *person_;
        show_text(person.at("name"));
        show_faint(fmt::format("{}, of {}; {}", person.value("job_name", "no job"),
                               person.value("home_name", "no home"),
                               person.at("detail").get<std::string>()));
        const std::string until = person.contains("until_hour")
                                      ? ", until " + app::time_of_day(person.at("until_hour"))
                                      : "";
        show_text(person.at("doing").get<std::string>() + until);
        if (person.contains("company")) {
            std::string company = "in a " + person.at("company").get<std::string>();
            for (const Json& name : person.at("with")) {
                company += (&name == &person.at("with").front() ? " with " : ", ") +
                           name.get<std::string>();
            }
            show_text(company);
        }
        if (bool follows = game.followed.bits == game.selected.bits;
            ImGui::Checkbox("follow", &follows)) {
            game.followed = follows ? game.selected : thorp_person_id{};
        }
        ImGui::Separator();
        for (const auto& need : person.at("needs").items()) {
            show_bar("needs " + need.key(), need.value(),
                     fmt::format("{:.0f}%", 100 * need.value().get<double>()));
        }
        show_options(person);
        show_timeline(person);
    }

    static void show_options(const Json& person) {
        if (person.at("options").empty()) {
            return;
        }
        ImGui::Separator();
        show_text("Why: the choice at " + app::time_of_day(person.at("chosen_at_hour")));
        if (!ImGui::BeginTable("options", 3,
                               ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit)) {
            return;
        }
        for (const Json& option : person.at("options")) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(
                option.at("activity_name").get_ref<const std::string&>().c_str());
            if (option.contains("parts") && ImGui::IsItemHovered()) {
                show_parts(option);
            }
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(
                option.contains("score")
                    ? fmt::format("{:+.2f}", option.at("score").get<double>()).c_str()
                    : "");
            ImGui::TableNextColumn();
            if (option.contains("lost_because")) {
                show_faint(option.at("lost_because"));
            } else {
                ImGui::TextColored({0.5F, 0.9F, 0.55F, 1}, "chosen");
            }
        }
        ImGui::EndTable();
    }

    static void show_parts(const Json& option) {
        ImGui::BeginTooltip();
        show_faint(option.value("place_name", "here"));
        for (const auto& part : option.at("parts").items()) {
            ImGui::TextUnformatted(
                fmt::format("{:+.2f} {}", part.value().get<double>(), part.key()).c_str());
        }
        ImGui::EndTooltip();
    }

    static void show_timeline(const Json& person) {
        ImGui::Separator();
        show_text("The last day");
        for (const Json& entry : person.at("timeline")) {
            const std::string time = app::time_of_day(entry.at("hour"));
            if (entry.contains("activity")) {
                show_text(fmt::format(
                    "{}  {}{}{}", time, entry.at("activity_name").get<std::string>(),
                    entry.contains("place") ? " at " : "", entry.value("place_name", "")));
            } else {
                show_faint(fmt::format("{}  set off for {}", time,
                                       entry.value("place_name", "an ordered goal")));
            }
        }
    }

    thorp_person_id asked_about_{};
    Answer<Json> person_;
};

const PanelEntry<PersonPanel> person_panel({"Person", Column::right, 10});

} // namespace
} // namespace testbed
