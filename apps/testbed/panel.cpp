#include "testbed/panel.hpp"

namespace testbed {

std::vector<PanelKind>& panel_kinds() {
    static std::vector<PanelKind> kinds;
    return kinds;
}

Panels::Panels() {
    for (const PanelKind& kind : panel_kinds()) {
        panels_.emplace_back(kind.place, kind.make());
    }
    std::sort(panels_.begin(), panels_.end(),
              [](const auto& a, const auto& b) { return a.first.order < b.first.order; });
}

void Panels::on_event(const thorp_event& event) {
    for (const auto& [place, panel] : panels_) {
        panel->on_event(event);
    }
}

void Panels::show(Game& game, const Painter& painter) {
    for (const auto& [place, panel] : panels_) {
        if (panel->applies(game)) {
            panel->draw(game, painter);
        }
    }
    show_column(game, Column::left);
    show_column(game, Column::right);
}

void Panels::show_column(Game& game, Column column) {
    const auto belongs = [&](const auto& entry) {
        return entry.first.column == column && entry.second->applies(game);
    };
    if (std::none_of(panels_.begin(), panels_.end(), belongs)) {
        return;
    }
    constexpr float margin = 10;
    const bool left = column == Column::left;
    const float width = left ? 280 : 370;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({left ? margin : screen.x - margin - width, margin});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y - 2 * margin});
    ImGui::Begin(left ? "left" : "right", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize);
    for (const auto& entry : panels_) {
        if (belongs(entry) &&
            ImGui::CollapsingHeader(entry.first.title,
                                    entry.first.unfolded ? ImGuiTreeNodeFlags_DefaultOpen : 0)) {
            ImGui::PushID(entry.first.title);
            entry.second->show(game);
            ImGui::PopID();
        }
    }
    ImGui::End();
}

bool show_choice(const std::string& text, uint64_t id, bool chosen) {
    const float left = ImGui::GetCursorPosX();
    const bool clicked = ImGui::Selectable(fmt::format("##{}", id).c_str(), chosen);
    ImGui::SameLine(left);
    ImGui::TextUnformatted(text.c_str());
    return clicked;
}

bool show_wide_button(const std::string& text, uint64_t id, bool chosen) {
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float wrap = width - 2 * padding.x;
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap).y + 2 * padding.y;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool clicked = ImGui::Button(fmt::format("##{}", id).c_str(), {width, height});
    ImGui::PopStyleColor();
    ImGui::GetWindowDrawList()->AddText(
        ImGui::GetFont(), ImGui::GetFontSize(), {corner.x + padding.x, corner.y + padding.y},
        ImGui::GetColorU32(ImGuiCol_Text), text.c_str(), nullptr, wrap);
    return clicked;
}

void show_coloured(const std::string& text, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    show_text(text);
    ImGui::PopStyleColor();
}

void show_scrolling(const char* id, float most, float& height, const std::function<void()>& show) {
    // Dear ImGui must be told a child's height first, so it is given the last frame's.
    if (ImGui::BeginChild(id, {0, std::clamp(height, 1.0F, most)}, false,
                          height > most ? 0 : ImGuiWindowFlags_NoScrollbar)) {
        show();
        height = ImGui::GetCursorPosY();
    }
    ImGui::EndChild();
}

void show_bar(const std::string& name, double share, const std::string& figure) {
    constexpr float name_width = 150;
    ImGui::TextUnformatted(name.c_str());
    ImGui::SameLine(name_width);
    ImGui::ProgressBar(static_cast<float>(share), {-1, ImGui::GetTextLineHeight()}, figure.c_str());
}

std::vector<NamedPerson> name_people(thorp::Reader& reader, thorp_people people, size_t most) {
    std::vector<NamedPerson> named;
    for (const thorp_person_id id : std::span(people.ids, std::min<size_t>(most, people.count))) {
        named.push_back({id, {}});
    }
    for (NamedPerson& person : named) {
        person.name =
            app::ask(reader, &thorp::Reader::identify, person.id).at("name").get<std::string>();
    }
    return named;
}

void show_people(Game& game, const std::vector<NamedPerson>& people) {
    for (const NamedPerson& person : people) {
        if (show_choice(person.name, person.id.bits, person.id.bits == game.selected.bits)) {
            game.select(person.id);
            game.followed = person.id;
        }
    }
}

} // namespace testbed
