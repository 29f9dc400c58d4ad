#pragma once

#include "realm/core.hpp"

#include <deque>
#include <optional>

namespace thorp::realm {

/// Stands between a host and its guests, so that they hear of nothing that a crash could undo.
class HeldTransport {
public:
    /// A host floods only hints, which decide nothing, so those are not held.
    [[nodiscard]] thorp_transport wrap(const thorp_transport& inner) {
        inner_ = inner;
        thorp_transport outer{send, receive, close, nullptr, nullptr, this};
        outer.flood = inner.flood != nullptr ? flood : nullptr;
        outer.now = inner.now != nullptr ? now : nullptr;
        return outer;
    }

    [[nodiscard]] bool is_used() const { return inner_.send != nullptr; }
    [[nodiscard]] bool has_waiting() const { return !held_.empty(); }

    /// All that is held so far goes out once the commit that is now being made is in the log.
    void mark() { marked_ = held_.size(); }

    void send_marked() {
        for (; marked_ > 0; --marked_, held_.pop_front()) {
            const auto& [link, message] = held_.front();
            message ? inner_.send(inner_.user, link, {message->data(), message->size()})
                    : inner_.close(inner_.user, link);
        }
    }

private:
    struct Held {
        uint64_t link = 0;
        std::optional<std::string> message; ///< Without one, the link is closed.
    };

    static HeldTransport& self(void* user) { return *static_cast<HeldTransport*>(user); }

    static void send(void* user, uint64_t link, thorp_bytes message) {
        self(user).held_.push_back({link, copy_of(message)});
    }
    static void close(void* user, uint64_t link) { self(user).held_.push_back({link, {}}); }
    static uint32_t receive(void* user, thorp_packet* packet) {
        return self(user).inner_.receive(self(user).inner_.user, packet);
    }
    static void flood(void* user, thorp_bytes message) {
        self(user).inner_.flood(self(user).inner_.user, message);
    }
    static int64_t now(void* user) { return self(user).inner_.now(self(user).inner_.user); }

    thorp_transport inner_{};
    std::deque<Held> held_;
    size_t marked_ = 0;
};

} // namespace thorp::realm
