// What the parts of one transport share.
#pragma once

#include "net/udp/invitation.hpp"
#include "net/udp/mailbox.hpp"

#include <algorithm>
#include <atomic>

namespace thorp::net::udp {

struct Settings {
    std::optional<Endpoint> listen;
    std::optional<Endpoint> host; // The host itself has none.
    std::vector<Endpoint> relays;
    Milliseconds patience{};
    Milliseconds rejoin{};
    Milliseconds silence{};
    Invitation invitation;
    KeyPair keys; // With which it answers calls.

    [[nodiscard]] Milliseconds handshake() const { return std::min(silence, longest_handshake); }
};

/// Any thread may read them.
struct Counters {
    std::atomic<bool> is_relayed;
    std::atomic<uint64_t> sent_bytes;
    std::atomic<uint64_t> received_bytes;
    std::atomic<uint64_t> refused;
    std::atomic<uint64_t> dropped;
    std::atomic<uint64_t> floods_passed_on;
    std::atomic<uint64_t> flood_duplicates;

    /// This side has ended a connection or a tunnel.
    void count_ending(Reason reason, bool was_admitted, bool is_caller) {
        if (was_admitted) {
            dropped += reason == Reason::broke_rule ? 1 : 0;
        } else if (reason != Reason::goodbye && (!is_caller || reason != Reason::silence)) {
            ++refused;
        }
    }
};

struct Context {
    explicit Context(Settings given) : settings(std::move(given)) {}

    const Settings settings;
    Mailbox mailbox;
    Counters counters;
};

} // namespace thorp::net::udp
