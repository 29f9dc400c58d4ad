// The frames that wait for room on one connection.
#pragma once

#include "net/udp/limits.hpp"
#include "net/udp/protocol.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace thorp::net::udp {

/// Each tunnel has a queue of its own, and the connection's own frames have number 0. They take
/// turns, so that one guest's transfer neither holds up nor crowds out the others at its relay.
class SendQueue {
public:
    [[nodiscard]] bool is_empty() const { return queues_.empty(); }

    [[nodiscard]] size_t queue_count() const { return queues_.size(); }

    [[nodiscard]] bool has_room(uint32_t tunnel) const {
        const auto found = queues_.find(tunnel);
        return found == queues_.end() || found->second.bytes < most_link_bytes;
    }

    void push(uint32_t tunnel, Bytes frame) {
        if (bytes_ >= most_tunnel_bytes) {
            discard_longest_tunnel();
        }
        Queue& queue = queues_[tunnel];
        queue.bytes += frame.size() + bookkeeping_bytes;
        bytes_ += frame.size() + bookkeeping_bytes;
        queue.frames.push_back(std::move(frame));
    }

    /// It must not be empty.
    Bytes pop() {
        auto next = queues_.upper_bound(last_served_);
        if (next == queues_.end()) {
            next = queues_.begin();
        }
        last_served_ = next->first;
        Queue& queue = next->second;
        Bytes frame = std::move(queue.frames.front());
        queue.frames.pop_front();
        queue.bytes -= frame.size() + bookkeeping_bytes;
        bytes_ -= frame.size() + bookkeeping_bytes;
        if (queue.frames.empty()) {
            queues_.erase(next);
        }
        return frame;
    }

    void discard(uint32_t tunnel) {
        if (const auto found = queues_.find(tunnel); found != queues_.end()) {
            bytes_ -= found->second.bytes;
            queues_.erase(found);
        }
    }

private:
    struct Queue {
        std::deque<Bytes> frames;
        size_t bytes = 0;
    };

    /// The guest to blame pays, and not the next to speak. Its cipher shows the gap, which ends it.
    void discard_longest_tunnel() {
        const auto longest =
            std::ranges::max_element(queues_.upper_bound(0), queues_.end(), {},
                                     [](const auto& entry) { return entry.second.bytes; });
        if (longest != queues_.end()) {
            discard(longest->first);
        }
    }

    std::map<uint32_t, Queue> queues_;
    size_t bytes_ = 0;
    uint32_t last_served_ = 0;
};

} // namespace thorp::net::udp
