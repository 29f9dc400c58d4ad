// One ENet peer: reliable packets in two channels, tuned for a line that loses many.
#pragma once

#include "net/udp/limits.hpp"
#include "net/udp/protocol.hpp"

#include <enet/enet.h>

#include <array>
#include <deque>

namespace thorp::net::udp {

class Line {
public:
    /// `owner` is what the peer's events will carry.
    Line(ENetPeer& peer, void* owner, Milliseconds silence);
    ~Line();
    Line(const Line&) = delete;
    Line& operator=(const Line&) = delete;

    /// Call it once ENet has connected.
    void start();
    /// Call it after ENet has been served, and before asking for room.
    void update();

    /// ENet has one queue and one window for all channels. Giving it no more of the link channel
    /// than it can send at once is what lets a flood go ahead.
    [[nodiscard]] bool has_room(Channel channel) const;
    [[nodiscard]] bool is_delivered(Channel channel) const { return held(channel).packets.empty(); }
    [[nodiscard]] bool is_up() const { return peer_ != nullptr; }

    void send(Channel channel, View bytes);
    /// Forgets what is unsent, and tells the peer until it answers. An event follows.
    void hang_up(Reason reason);
    /// Tells the peer once. No event follows.
    void cut(Reason reason);
    /// ENet has ended it, and may give the peer's place to another.
    void forget();

private:
    /// The packets from the oldest that is unanswered.
    struct Held {
        std::deque<ENetPacket*> packets;
        size_t bytes = 0;

        void release_oldest();
    };

    [[nodiscard]] const Held& held(Channel channel) const {
        return held_[static_cast<size_t>(channel)];
    }
    void limit_back_off();

    ENetPeer* peer_;
    std::array<Held, channel_count> held_;
    size_t flying_bytes_ = 0;
};

} // namespace thorp::net::udp
