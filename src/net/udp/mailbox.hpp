// The bounded queues between the hooks and the transport's thread.
#pragma once

#include "net/udp/protocol.hpp"
#include "net/udp/socket.hpp"

#include <deque>
#include <map>
#include <mutex>
#include <string_view>

namespace thorp::net::udp {

struct Order {
    enum class Verb : uint8_t { send, flood, close, overflow, stop };

    Verb verb;
    uint64_t link = 0;
    Bytes contents = {};
};

class Mailbox {
public:
    [[nodiscard]] const Bell& bell() const { return bell_; }

    // For the hooks.
    void send(uint64_t link, thorp_bytes message) noexcept;
    void flood(thorp_bytes message) noexcept;
    void close(uint64_t link) noexcept;
    void stop() noexcept;
    bool receive(thorp_packet& packet) noexcept;

    // For the transport's thread.
    std::vector<Order> take_orders();
    /// Whether there is room for what another link might bring.
    [[nodiscard]] bool has_room() const;
    /// Returns the new link's number.
    uint64_t post_opened();
    /// False if too much of that link is unread.
    [[nodiscard]] bool post_message(uint64_t link, View message);
    void post_closed(uint64_t link);
    void post_flood(View message);
    void post_gave_up(std::string_view cause);
    /// The thread has failed, perhaps for want of memory. Every link closes, and a guest gives up.
    void abandon(bool is_guest) noexcept;

private:
    struct Letter {
        int32_t kind = 0;
        uint64_t link = 0;
        Bytes contents;
    };
    /// Kept from OPENED until CLOSED has been read. Its flags need no memory, so cannot be lost.
    struct Account {
        size_t unread_bytes = 0;
        size_t unsent_bytes = 0;
        bool takes_more = true;
        bool is_closed_by_user = false;
        std::optional<Order::Verb> last_order;
    };

    void ring() noexcept;
    void post(int32_t kind, uint64_t link, View contents);
    bool read_next() noexcept;
    bool receive_last_words(thorp_packet& packet) noexcept;

    Bell bell_;
    mutable std::mutex mutex_;
    std::vector<Order> orders_;
    std::deque<Letter> letters_;
    Letter being_read_;
    std::map<uint64_t, Account> accounts_;
    uint64_t last_link_ = 0;
    size_t unread_bytes_ = 0;
    size_t unread_floods_ = 0;
    size_t unsent_floods_ = 0;
    bool has_rung_ = false;
    bool is_stopped_ = false;
    bool is_abandoned_ = false;
    bool owes_giving_up_ = false;
};

} // namespace thorp::net::udp
