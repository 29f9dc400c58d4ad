// Everything that bounds what a peer can make this one hold or do.
#pragma once

#include "thorp/transport.h"

#include <chrono>
#include <cstddef>

namespace thorp::net::udp {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::milliseconds;

constexpr size_t kibibyte = 1024;
constexpr size_t mebibyte = 1024 * kibibyte;

constexpr size_t most_relays = 15;
constexpr size_t most_links = 32; // Twice the guests, since a lost link lingers after its rejoin.
constexpr size_t most_admitted = 32;
constexpr size_t most_strangers = 32; // One more pushes out the oldest.
constexpr size_t most_tunnels_per_relay = 16;
constexpr size_t most_tunnel_queues = 4096; // Of one connection, with those that have ended.
constexpr size_t most_enet_peers = 128;     // All of those, our own calls, and the half connected.

constexpr Milliseconds longest_handshake{5000};
constexpr Milliseconds longest_farewell{1000};

constexpr size_t longest_flood_bytes = 1024;
constexpr size_t longest_record_bytes = THORP_MAX_MESSAGE_BYTES + 64; // Sealed twice, in a tunnel.

/// Charged for each thing in a queue, so that tiny ones cannot add up to much more than the limit.
constexpr size_t bookkeeping_bytes = 64;
constexpr size_t most_link_bytes = 8 * mebibyte;    // Queued for one link, in each direction.
constexpr size_t most_tunnel_bytes = 32 * mebibyte; // For all tunnels of one connection.
constexpr size_t most_unread_bytes = 64 * mebibyte; // With more unread, nobody new is let in.
constexpr size_t most_flying_bytes = 96 * kibibyte; // Sent and unanswered: the window.
constexpr size_t most_held_bytes = 512 * kibibyte;  // From the oldest unanswered record on.
constexpr size_t most_held_flood_bytes = 128 * kibibyte;
/// What ENet keeps behind a gap. An honest peer must never reach it, or the gap could not be
/// filled.
constexpr size_t most_waiting_bytes = mebibyte;
static_assert(most_waiting_bytes >
              most_held_bytes + most_held_flood_bytes + 2 * longest_record_bytes);

constexpr uint8_t most_flood_hops = 3; // How often it is passed on: by relay, host and relay.
constexpr size_t remembered_floods = 8192;
constexpr size_t most_unread_floods = 1024;

struct Rate {
    double per_second;
    double at_once;
};

constexpr Rate times(size_t count, Rate rate) {
    return {static_cast<double>(count) * rate.per_second,
            static_cast<double>(count) * rate.at_once};
}

constexpr Rate message_rate{4000, 32768}; // Of one link, or one guest at a relay.
constexpr Rate carrier_rate = times(most_tunnels_per_relay + 1, message_rate);
constexpr Rate dial_rate{4, 8}; // New tunnels of one guest at a relay.
constexpr Rate carried_dial_rate = times(most_tunnels_per_relay, dial_rate);
constexpr Rate own_flood_rate{60, 256};
// Each peer sends fewer floods than it takes, so none is dropped for passing on those of others.
constexpr Rate sent_flood_rate{1000, 1000};
constexpr Rate taken_flood_rate{1100, 4000};

} // namespace thorp::net::udp
