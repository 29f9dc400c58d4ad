// The latest deeds and statuses in the whole town, and labels for them over the bodies in sight.
#include "testbed/panel.hpp"

#include <fmt/format.h>

#include <bit>

namespace testbed {
namespace {

class GoingsOnPanel final : public Panel {
    static constexpr size_t most_kept = 12;

    void on_event(const thorp_event& event) override {
        const bool is_deed =
            event.kind == THORP_EVENT_DEED || event.kind == THORP_EVENT_DEED_FAILED;
        if ((!is_deed && event.kind != THORP_EVENT_STATUS_BEGAN) || event.person.bits == 0) {
            return;
        }
        if (latest_.size() == most_kept) {
            latest_.pop_back();
        }
        latest_.insert(
            latest_.begin(),
            {event.person, fmt::format("{}: {} {}{}", thorp::view_of(event.person_key),
                                       thorp::view_of(event.text), thorp::view_of(event.other_key),
                                       event.kind == THORP_EVENT_DEED_FAILED ? ", in vain" : "")});
    }

    void show(Game& game) override { show_people(game, latest_); }

    /// A deed or a step of work, then a load, then statuses.
    static std::string label_for(const Json& facts, const thorp_body& body) {
        std::vector<std::string> parts;
        if (body.action != THORP_NO_INDEX) {
            parts.push_back(facts.at("animations").at(body.action));
        }
        if (body.carries != THORP_NO_INDEX) {
            parts.push_back("with " + facts.at("goods").at(body.carries).get<std::string>());
        }
        for (uint64_t left = body.statuses; left != 0; left &= left - 1) {
            parts.push_back(facts.at("statuses").at(std::countr_zero(left)));
        }
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    void draw(Game& game, const Painter& painter) override {
        constexpr double nearest_pixels_per_metre = 20;
        constexpr double label_offset_metres = -0.6;
        constexpr uint32_t label_rgba = 0xFFE9A8FF;
        if (game.camera.pixels_per_metre < nearest_pixels_per_metre) {
            return;
        }
        for (const Actor& actor : game.actors.all()) {
            if (const std::string label = label_for(game.town.facts, actor.body);
                !label.empty() && actor.body.zone == game.camera.zone) {
                painter.label(actor.shown.at + Spot(0, label_offset_metres), label,
                              from_rgba(label_rgba));
            }
        }
    }

    std::vector<NamedPerson> latest_;
};

const PanelEntry<GoingsOnPanel> goings_on_panel({"Deeds and statuses", Column::left, 44, false});

} // namespace
} // namespace testbed
