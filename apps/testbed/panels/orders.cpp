// Orders for the person who is selected.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class OrdersPanel final : public Panel {
    [[nodiscard]] bool applies(const Game& game) const override {
        return game.selected.bits != 0 && game.selected.bits != game.avatar.bits;
    }

    void on_event(const thorp_event& event) override {
        if (event.kind == THORP_EVENT_ORDER_DONE || event.kind == THORP_EVENT_ORDER_FAILED) {
            last_ending_ = fmt::format("{}: {}{}", event.person_key.data,
                                       event.text.size == 0 ? "done" : "failed, ", event.text.data);
        }
    }

    void draw(Game& game, const Painter& /*painter*/) override {
        const ImGuiIO& io = ImGui::GetIO();
        const thorp_position pointer = app::position_at(
            game.camera.to_ground(io.MousePos), game.camera.zone, game.camera.storey.value_or(0));
        if (is_key_struck(SDL_SCANCODE_G)) {
            thorp::OrderDef def;
            def.goal = pointer;
            def.flags = io.KeyShift ? THORP_ORDER_FLAG_RUN : 0;
            game.order(game.selected, def);
        } else if (is_key_struck(SDL_SCANCODE_T)) {
            Game::sent(game.world.warp(thorp::by_id(game.selected), pointer));
        }
    }

    static bool button(const char* label, bool ends_row = false) {
        const bool clicked = ImGui::Button(label);
        if (!ends_row) {
            ImGui::SameLine();
        }
        return clicked;
    }

    static void show_holds(Game& game) {
        const thorp_person_ref who = thorp::by_id(game.selected);
        if (button("Hold")) {
            thorp::HoldDef def;
            def.who = who;
            Game::sent(game.world.hold(def));
        }
        if (button("Release")) {
            Game::sent(game.world.release(who));
        }
        if (button("Knock out")) {
            Game::sent(game.world.knock_out(who));
        }
        if (button("Revive")) {
            Game::sent(game.world.revive(who));
        }
        if (button("Kill", true)) {
            Game::sent(game.world.kill(who));
        }
    }

    void show(Game& game) override {
        show_holds(game);
        for (const auto& [label, kind] : {std::pair{"Follow me", THORP_ORDER_FOLLOW},
                                          {"Flee me", THORP_ORDER_FLEE},
                                          {"Face me", THORP_ORDER_FACE},
                                          {"Talk to me", THORP_ORDER_JOIN}}) {
            if (game.avatar.bits != 0 && button(label, kind == THORP_ORDER_JOIN)) {
                thorp::OrderDef def;
                def.kind = kind;
                def.target = thorp::by_id(game.avatar);
                game.order(game.selected, def);
            }
        }
        show_faint("G sends them to the pointer; Shift runs. T warps.");
        show_faint(last_ending_);
    }

    std::string last_ending_;
};

const PanelEntry<OrdersPanel> orders_panel({"Orders", Column::right, 5});

} // namespace

} // namespace testbed
