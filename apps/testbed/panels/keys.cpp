#include "testbed/panel.hpp"

namespace testbed {
namespace {

class KeysPanel final : public Panel {
    void show(Game& /*game*/) override {
        constexpr float key_width = 112;
        for (const auto& [key, action] : {std::pair{"drag, wheel", "pan, zoom"},
                                          {"click", "a person or a place"},
                                          {"F", "follow them"},
                                          {"H", "talk to them"},
                                          {"Home", "the whole town"},
                                          {"right click", "put yourself there"},
                                          {"W A S D", "walk; Shift runs"},
                                          {"C  O  B", "drop a cart, door, bench"},
                                          {"E  L", "use a thing; lock a door"},
                                          {"1  2  3", "steal, give, attack"},
                                          {"Space  .", "pause, step"},
                                          {"-  =", "slower, faster"},
                                          {"N", "sleep till morning"},
                                          {"F5", "save"},
                                          {"Ctrl Q", "quit"}}) {
            show_faint(key);
            ImGui::SameLine(key_width);
            ImGui::TextUnformatted(action);
        }
    }
};

const PanelEntry<KeysPanel> keys_panel({"Keys", Column::left, 60});

} // namespace
} // namespace testbed
