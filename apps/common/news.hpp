#pragma once

#include "common/failure.hpp"

namespace app {

/// A line for a player to read about loading or the session; empty for any other event.
[[nodiscard]] inline std::string news_of(const thorp_event& event) {
    const std::string_view text = thorp::view_of(event.text);
    const std::string_view subject = thorp::view_of(event.subject);
    const std::string cause = text.empty() ? "" : fmt::format(": {}", text);
    switch (event.kind) {
    case THORP_EVENT_ZONE_FAILED:
        return fmt::format("could not load {}", text);
    case THORP_EVENT_PLAYER_JOINED:
        return fmt::format("player {} ({}) has joined", event.value, subject);
    case THORP_EVENT_PLAYER_LEFT:
        return fmt::format("player {} ({}) has gone{}", event.value, subject, cause);
    case THORP_EVENT_DIVERGED:
        return fmt::format("the town of player {} differs from the host's in '{}'", event.value,
                           text);
    case THORP_EVENT_RESYNCED:
        return text == "repaired" ? "repaired from a snapshot" : "caught up from a snapshot";
    case THORP_EVENT_SESSION_CHANGED:
        return subject == "cut_off" ? "cut off from the host"
                                    : fmt::format("the session is {}{}", subject, cause);
    default:
        return {};
    }
}

} // namespace app
