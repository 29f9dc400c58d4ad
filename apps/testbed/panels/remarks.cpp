// What people say to each other, shown over their heads when the view is close enough.
#include "testbed/panel.hpp"

#include <deque>

namespace testbed {
namespace {

class RemarksPanel final : public Panel {
    struct Remark {
        thorp_person_id person{};
        std::string reason;
        double until = 0;
    };

    void on_event(const thorp_event& event) override {
        constexpr double shown_s = 1.8;
        constexpr size_t most_kept = 200;
        if (event.kind == THORP_EVENT_REMARK || event.kind == THORP_EVENT_REACTED) {
            remarks_.push_front({event.person, event.text.data, ImGui::GetTime() + shown_s});
            remarks_.resize(std::min(remarks_.size(), most_kept));
        }
    }

    void draw(Game& game, const Painter& painter) override {
        constexpr double least_pixels_per_metre = 14;
        std::erase_if(remarks_,
                      [](const Remark& remark) { return remark.until < ImGui::GetTime(); });
        if (!is_on_ || game.camera.pixels_per_metre < least_pixels_per_metre) {
            return;
        }
        for (const Remark& remark : remarks_) {
            if (const Actor* actor = game.actors.find(remark.person);
                actor != nullptr && game.camera.shows(actor->body.zone, actor->body.at.z)) {
                painter.label(actor->shown.at + Spot(0, 0.3 + 12 / game.camera.pixels_per_metre),
                              remark.reason, from_rgba(0xFFE9A8FF));
            }
        }
    }

    void show(Game& /*game*/) override { ImGui::Checkbox("show them over heads", &is_on_); }

    std::deque<Remark> remarks_;
    bool is_on_ = true;
};

const PanelEntry<RemarksPanel> remarks_panel({"Remarks", Column::left, 45, false});

} // namespace

} // namespace testbed
