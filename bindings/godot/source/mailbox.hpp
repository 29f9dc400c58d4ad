#pragma once

#include "thorp/transport.h"

#include <deque>
#include <map>
#include <mutex>
#include <span>
#include <vector>

namespace thorp::godot {

/// A transport that only holds messages. thorp uses one side from its own thread, and a script
/// carries what is on the other over Godot's multiplayer.
class Mailbox {
public:
    struct Letter {
        int32_t kind = 0; ///< Of packet.
        uint64_t link = 0;
        std::vector<uint8_t> contents;
    };

    [[nodiscard]] thorp_transport transport();

    /// False, and nothing is kept, for a message of a wrong size or a link with too much waiting.
    [[nodiscard]] bool deliver(int32_t kind, uint64_t link, std::span<const uint8_t> contents);
    /// Messages to send, and links to close.
    [[nodiscard]] std::deque<Letter> take_outgoing();

private:
    void post(int32_t kind, uint64_t link, thorp_bytes contents) noexcept;
    bool receive(thorp_packet& packet) noexcept;

    std::mutex mutex_;
    std::deque<Letter> incoming_;
    std::deque<Letter> outgoing_;
    std::map<uint64_t, size_t> waiting_bytes_; // By link.
    Letter received_;
    bool has_lost_post_ = false;
};

} // namespace thorp::godot
