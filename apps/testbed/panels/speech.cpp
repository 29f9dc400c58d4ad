// What people say, in bubbles over their heads when the view is close enough.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class SpeechPanel final : public Panel {
    struct Line {
        thorp_person_id speaker{};
        thorp_person_id listener{};
        std::string text;
        double seconds_left = 0;
    };

    struct Bubble {
        const Line* line = nullptr;
        ImVec2 tip; ///< Of its tail.
        ImVec2 corner;
        ImVec2 size;
        ImU32 colour = 0;
    };

    static constexpr float gap = 5;

    void on_event(const thorp_event& event) override {
        constexpr double seconds_to_notice = 2;
        constexpr double bytes_read_a_second = 18;
        constexpr size_t most_kept = 200;
        if (event.kind != THORP_EVENT_SAID || event.text.size == 0) {
            return;
        }
        std::erase_if(lines_,
                      [&](const Line& line) { return line.speaker.bits == event.person.bits; });
        if (lines_.size() == most_kept) {
            lines_.erase(lines_.begin());
        }
        lines_.push_back(
            {event.person, event.other, std::string(thorp::view_of(event.text)),
             seconds_to_notice + static_cast<double>(event.text.size) / bytes_read_a_second});
    }

    static bool overlap(const Bubble& a, const Bubble& b) {
        return a.corner.x < b.corner.x + b.size.x + gap &&
               b.corner.x < a.corner.x + a.size.x + gap &&
               a.corner.y < b.corner.y + b.size.y + gap && b.corner.y < a.corner.y + a.size.y + gap;
    }

    /// Raises it clear of the others. False if it would then be too far from its speaker.
    static bool find_room(Bubble& bubble, const std::vector<Bubble>& others) {
        constexpr float longest_tail = 130;
        while (bubble.tip.y - (bubble.corner.y + bubble.size.y) <= longest_tail) {
            const auto other = std::ranges::find_if(
                others, [&](const Bubble& one) { return overlap(bubble, one); });
            if (other == others.end()) {
                return true;
            }
            bubble.corner.y = other->corner.y - bubble.size.y - gap - 1;
        }
        return false;
    }

    static bool is_to_you(const Game& game, const Line& line) {
        return game.avatar.bits != 0 && line.listener.bits == game.avatar.bits;
    }

    static Bubble bubble_over(const Game& game, const Actor& actor, const Line& line) {
        constexpr double head_m = 0.3;
        constexpr float tail = 18;
        constexpr float name_label = 32; // Which the selected person has over their head.
        ImVec2 tip = game.camera.to_screen(actor.shown.at + Spot(0, head_m));
        tip.y -= line.speaker.bits == game.selected.bits ? name_label : 0;
        const ImVec2 size = Painter::size_of_bubble(line.text);
        return {&line,
                tip,
                {std::floor(tip.x - size.x / 2), std::floor(tip.y - tail - size.y)},
                size,
                from_rgba(is_to_you(game, line) ? 0xFFE9A8FF : 0xF6F3EAFF)};
    }

    /// What is said to the player comes first, and then the oldest, so that a new bubble does not
    /// move one that is being read.
    [[nodiscard]] std::vector<Bubble> lay_out(const Game& game) const {
        constexpr size_t most_shown = 14;
        std::vector<Bubble> bubbles;
        for (const bool to_you : {true, false}) {
            for (const Line& line : lines_) {
                const Actor* actor = game.actors.find(line.speaker);
                if (is_to_you(game, line) != to_you || actor == nullptr ||
                    bubbles.size() == most_shown ||
                    !game.camera.shows(actor->body.zone, actor->body.at.z) ||
                    !game.camera.sees(actor->shown.at, 0)) {
                    continue;
                }
                if (Bubble bubble = bubble_over(game, *actor, line); find_room(bubble, bubbles)) {
                    bubbles.push_back(bubble);
                }
            }
        }
        return bubbles;
    }

    void draw(Game& game, const Painter& painter) override {
        constexpr double least_pixels_per_metre = 10;
        for (Line& line : lines_) {
            line.seconds_left -= game.paused ? 0 : ImGui::GetIO().DeltaTime;
        }
        std::erase_if(lines_, [](const Line& line) { return line.seconds_left < 0; });
        if (!is_on_ || game.camera.pixels_per_metre < least_pixels_per_metre) {
            return;
        }
        const std::vector<Bubble> bubbles = lay_out(game);
        // Every tail first, so that none crosses another bubble's text.
        for (const Bubble& bubble : bubbles) {
            painter.bubble_tail({bubble.tip.x, bubble.corner.y + bubble.size.y - 1}, bubble.tip,
                                bubble.colour);
        }
        for (const Bubble& bubble : bubbles) {
            painter.bubble(bubble.corner, bubble.line->text, bubble.colour);
        }
    }

    void show(Game& /*game*/) override { ImGui::Checkbox("show bubbles, close up", &is_on_); }

    std::vector<Line> lines_; ///< The oldest first.
    bool is_on_ = true;
};

const PanelEntry<SpeechPanel> speech_panel({"Speech", Column::left, 45, false});

} // namespace
} // namespace testbed
