// One encrypted hop between two peers, from the call to the last goodbye.
#pragma once

#include "net/udp/allowance.hpp"
#include "net/udp/cipher.hpp"
#include "net/udp/context.hpp"
#include "net/udp/line.hpp"
#include "net/udp/send_queue.hpp"

namespace thorp::net::udp {

/// Ending it only marks it, so that it can be done from anywhere. Switchboard clears it away.
class Connection {
public:
    Connection(Context& context, ENetPeer& peer, Cipher cipher, Purpose purpose);

    [[nodiscard]] bool is_caller() const { return cipher_.is_caller(); }
    [[nodiscard]] bool is_connected() const { return is_connected_; }
    [[nodiscard]] bool has_keys() const { return cipher_.is_ready(); }
    [[nodiscard]] bool was_admitted() const { return was_admitted_; }
    [[nodiscard]] bool is_open() const { return was_admitted_ && !ending_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
    [[nodiscard]] bool is_gone() const { return !line_.is_up(); }
    [[nodiscard]] bool is_busy() const;

    void on_connected();
    void on_disconnected(Reason reason);
    /// Returns the plain text, or nothing for a part of the handshake. Throws Breach.
    std::optional<Bytes> receive(Channel channel, View packet);
    void admit();

    /// False if too much is queued, and it was not taken.
    [[nodiscard]] bool send(const Frame& frame);
    /// False if it was left out.
    bool send_flood(View flood);
    /// With a goodbye, what is queued for the tunnel goes first. Otherwise it is discarded.
    void hang_up_tunnel(uint32_t tunnel, Reason reason);
    /// Whether the peer may open another tunnel yet.
    [[nodiscard]] bool may_dial() { return dials_.spend(); }

    /// With a goodbye, what is queued goes first. Otherwise it is discarded.
    void close(Reason reason);
    /// Gives up its place at once.
    void cut(Reason reason);
    /// Sends what there is room for, and keeps the deadlines.
    void pump();

    /// For a test that must send what an honest peer would not.
    Line& line() { return line_; }

private:
    Context& context_;
    Line line_;
    Cipher cipher_;
    SendQueue queue_;
    Allowance frames_;
    Allowance dials_;
    Allowance floods_taken_{taken_flood_rate};
    Allowance floods_sent_{sent_flood_rate};
    Clock::time_point deadline_; // For the handshake, and later for the goodbye.
    std::optional<Ending> ending_;
    bool is_connected_ = false;
    bool was_admitted_ = false;
};

} // namespace thorp::net::udp
