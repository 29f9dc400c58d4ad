#include "testbed/panel.hpp"

namespace testbed {
namespace {

class FindPanel final : public Panel {
    void show(Game& game) override {
        constexpr uint32_t most = 8;
        ImGui::SetNextItemWidth(-1);
        const bool entered =
            ImGui::InputTextWithHint("##name", "part of a name", text_.data(), text_.size(),
                                     ImGuiInputTextFlags_EnterReturnsTrue);
        if (text_[0] == '\0') {
            return;
        }
        found_.refresh(game.asker, 150, [part = std::string(text_.data())](thorp::Reader& reader) {
            thorp_people people{};
            app::check(reader.people_named(part, most, people));
            return name_people(reader, people, most);
        });
        show_people(game, *found_);
        if (found_->empty()) {
            show_faint("Nobody is called that.");
        } else if (entered) {
            game.select(found_->front().id);
            game.followed = game.selected;
        }
    }

    std::array<char, 128> text_{};
    Answer<std::vector<NamedPerson>> found_;
};

const PanelEntry<FindPanel> find_panel({"Find a person", Column::left, 20});

} // namespace
} // namespace testbed
