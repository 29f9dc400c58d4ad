// The parts of thorp_reader_session that a host and a guest share.
#pragma once

#include "base/json_writer.hpp"
#include "runtime/session/coop/channel.hpp"

namespace thorp {

struct SessionReport {
    std::string_view role = "alone";
    uint32_t player = 0;
    std::string_view state = "playing";
    std::string_view cause{};
    uint32_t repairs = 0;
    uint32_t catch_ups = 0;
};

inline void write_session(JsonWriter& json, const SessionReport& report) {
    json.text("role", report.role);
    json.number("player", report.player);
    json.text("state", report.state);
    json.text("cause", report.cause);
    json.number("repairs", report.repairs);
    json.number("catch_ups", report.catch_ups);
}

inline void write_player(JsonWriter& json, const PlayerEntry& player) {
    json.number("player", player.number);
    json.text("name", player.name);
    json.number("rights", player.rights);
    json.boolean("connected", player.is_connected);
}

/// `channel` is null while the link is down.
inline void write_traffic(JsonWriter& json, const Channel* channel) {
    json.number("round_trip_ms", channel != nullptr ? channel->round_trip() : 0);
    json.number("sent_bytes", channel != nullptr ? channel->sent_bytes() : 0);
    json.number("received_bytes", channel != nullptr ? channel->received_bytes() : 0);
}

} // namespace thorp
