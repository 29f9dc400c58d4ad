// Who is playing, with the delay and the traffic of each link.

#include "testbed/panel.hpp"

namespace testbed {
namespace {

class SessionPanel final : public Panel {
    struct Look {
        Json session;
        Clock::time_point taken_at;
    };

    [[nodiscard]] bool applies(const Game& game) const override {
        return game.network.udp() != nullptr;
    }

    void show(Game& game) override {
        Look before = *look_;
        if (look_.refresh(game.asker, 500, [](thorp::Reader& reader) {
                return Look{app::session_of(reader), Clock::now()};
            })) {
            previous_ = std::move(before);
        }
        if (!previous_.session.is_object()) {
            return;
        }
        const Json& session = look_->session;
        show_text(fmt::format("Player {}, {}: {}; {} repairs", session.at("player").dump(),
                              session.at("role").get<std::string>(),
                              session.at("state").get<std::string>(),
                              session.at("repairs").dump()));
        if (game.network.is_guest()) {
            show_link(Json::json_pointer());
        } else if (ImGui::Button("Copy the invitation")) {
            ImGui::SetClipboardText(
                std::string(thorp::view_of(thorp_udp_invitation(game.network.udp()))).c_str());
        }
        for (size_t index = 0; index < session.at("guests").size(); ++index) {
            const Json& guest = session.at("guests")[index];
            show_text(fmt::format("{}  {}{}", guest.at("player").dump(),
                                  guest.at("name").get<std::string>(),
                                  guest.at("connected") == true ? "" : ", cut off"));
            if (game.network.is_host()) {
                show_link(Json::json_pointer("/guests") / index);
                show_rights(game, guest);
            }
        }
    }

    void show_link(const Json::json_pointer& link) const {
        const double seconds =
            std::chrono::duration<double>(look_->taken_at - previous_.taken_at).count();
        const auto kilobytes_a_second = [&](const char* count) {
            const double now = look_->session.at(link / count);
            return std::max(0.0, now - (previous_.session.contains(link / count)
                                            ? previous_.session.at(link / count).get<double>()
                                            : now)) /
                   1000 / seconds;
        };
        show_faint(fmt::format("round trip {} ms, {} ms behind",
                               look_->session.at(link / "round_trip_ms").dump(),
                               look_->session.at(link / "behind_ms").dump()));
        show_faint(fmt::format("out {:.1f} kB/s, in {:.1f} kB/s", kilobytes_a_second("sent_bytes"),
                               kilobytes_a_second("received_bytes")));
    }

    static void show_rights(Game& game, const Json& guest) {
        const uint32_t player = guest.at("player");
        unsigned rights = guest.at("rights");
        ImGui::PushID(static_cast<int>(player));
        for (const auto& [name, right] : {std::pair{"people", THORP_RIGHT_PEOPLE},
                                          {"town", THORP_RIGHT_TOWN},
                                          {"time", THORP_RIGHT_TIME}}) {
            if (ImGui::CheckboxFlags(name, &rights, right)) {
                Game::sent(game.world.grant(player, rights));
            }
            ImGui::SameLine();
        }
        if (ImGui::Button("Send away")) {
            Game::sent(game.world.send_away(player, "sent away by the host"));
        }
        ImGui::PopID();
    }

    Answer<Look> look_;
    Look previous_;
};

const PanelEntry<SessionPanel> session_panel({"Co-op", Column::right, 4});

} // namespace
} // namespace testbed
