// Log messages from any context, shown at the foot of the screen by slot, duration and colour.
#include "common/news.hpp"
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class MessagesPanel final : public Panel {
    struct Message {
        uint32_t slot = 0;
        uint32_t colour = 0;
        std::string text;
        double until = 0;
    };

    void on_event(const thorp_event& event) override {
        constexpr uint32_t refusal_slot = 2;
        if (event.kind == THORP_EVENT_LOG) {
            add({event.log_slot, event.log_colour,
                 fmt::format("{}: {}", event.person_key.data, event.text.data),
                 ImGui::GetTime() + event.log_seconds});
        } else if (event.kind == THORP_EVENT_COMMAND_FAILED) {
            add({refusal_slot, 0xFF7A6BFF, fmt::format("refused: {}", event.text.data),
                 ImGui::GetTime() + 5});
        } else if (std::string news = app::news_of(event); !news.empty()) {
            add({0, 0xFFC857FF, std::move(news), ImGui::GetTime() + 5});
        }
    }

    void add(Message message) {
        constexpr size_t most_kept = 12;
        std::erase_if(messages_, [&](const Message& old) {
            return old.slot != 0 && old.slot == message.slot;
        });
        messages_.push_front(std::move(message));
        messages_.resize(std::min(messages_.size(), most_kept));
    }

    void draw(Game& game, const Painter& painter) override {
        ImVec2 pixel{ImGui::GetIO().DisplaySize.x / 2, ImGui::GetIO().DisplaySize.y};
        for (const Message& message : messages_) {
            if (message.until > ImGui::GetTime()) {
                pixel.y -= 1.4F * ImGui::GetTextLineHeight();
                painter.label(game.camera.to_ground(pixel), message.text,
                              from_rgba(message.colour));
            }
        }
    }

    void show(Game& /*game*/) override {
        for (const Message& message : messages_) {
            show_text(message.text);
        }
    }

    std::deque<Message> messages_;
};

const PanelEntry<MessagesPanel> messages_panel({"Messages", Column::left, 50, false});

} // namespace
} // namespace testbed
