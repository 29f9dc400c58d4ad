#include "net/udp/line.hpp"

#include <enet/time.h>

#include <algorithm>
#include <new>

namespace thorp::net::udp {
namespace {

constexpr uint32_t resend_margin_milliseconds = 100;
// A small packet that has been lost once is repeated without waiting for an answer, since all that
// follows is held up by it. That is cheap only while little is on its way.
constexpr size_t small_packet_bytes = 256;
constexpr size_t light_load_bytes = 16 * kibibyte;
constexpr uint32_t repeats_per_round_trip = 4;
constexpr uint32_t shortest_repeat_milliseconds = 50;
constexpr uint32_t pings_per_silence = 4;
constexpr uint32_t enet_window_bytes =
    most_flying_bytes + longest_record_bytes + most_held_flood_bytes;

} // namespace

Line::Line(ENetPeer& peer, void* owner, Milliseconds silence) : peer_(&peer) {
    const auto milliseconds = static_cast<uint32_t>(silence.count());
    peer.data = owner;
    enet_peer_timeout(peer_, 0, milliseconds, milliseconds);
    enet_peer_ping_interval(
        peer_, std::clamp<uint32_t>(milliseconds / pings_per_silence, 1, ENET_PEER_PING_INTERVAL));
}

Line::~Line() {
    cut(Reason::goodbye);
    for (Held& channel : held_) {
        while (!channel.packets.empty()) {
            channel.release_oldest();
        }
    }
}

void Line::Held::release_oldest() {
    ENetPacket* packet = packets.front();
    packets.pop_front();
    bytes -= packet->dataLength + bookkeeping_bytes;
    if (--packet->referenceCount == 0) {
        enet_packet_destroy(packet);
    }
}

void Line::start() {
    // The throttle takes jitter for congestion, and would shrink the window to one datagram.
    enet_peer_throttle_configure(peer_, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
}

void Line::update() {
    for (Held& channel : held_) {
        while (!channel.packets.empty() && channel.packets.front()->referenceCount == 1) {
            channel.release_oldest();
        }
    }
    if (is_up()) {
        // ENet has no call for this, and sets it back to 64 KiB whenever a peer comes or goes.
        peer_->windowSize = enet_window_bytes;
        flying_bytes_ = peer_->reliableDataInTransit;
        limit_back_off();
    }
}

// ENet doubles its wait at each loss, without end and with no setting for it. At a fifth lost, some
// datagram of every large transfer would hold up all the others for many seconds.
void Line::limit_back_off() {
    const uint32_t longest =
        peer_->roundTripTime + peer_->roundTripTime / 4 + resend_margin_milliseconds;
    const uint32_t hurried =
        std::max(peer_->roundTripTime / repeats_per_round_trip, shortest_repeat_milliseconds);
    ENetList* sent = &peer_->sentReliableCommands;
    for (auto* node = enet_list_begin(sent); node != enet_list_end(sent); node = node->next) {
        auto* command = reinterpret_cast<ENetOutgoingCommand*>(node);
        const bool is_hurried = command->sendAttempts > 1 && flying_bytes_ <= light_load_bytes &&
                                command->fragmentLength <= small_packet_bytes;
        command->roundTripTimeout =
            std::min(command->roundTripTimeout, is_hurried ? hurried : longest);
        const uint32_t due = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(due, peer_->nextTimeout)) {
            peer_->nextTimeout = due;
        }
    }
}

bool Line::has_room(Channel channel) const {
    if (!is_up()) {
        return false;
    }
    return channel == Channel::flood
               ? held(channel).bytes < most_held_flood_bytes
               : held(channel).bytes < most_held_bytes && flying_bytes_ < most_flying_bytes;
}

void Line::send(Channel channel, View bytes) {
    if (!is_up()) {
        return;
    }
    Held& kept = held_[static_cast<size_t>(channel)];
    ENetPacket*& packet = kept.packets.emplace_back();
    packet = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE);
    if (packet == nullptr) {
        kept.packets.pop_back();
        throw std::bad_alloc();
    }
    ++packet->referenceCount; // When ours is the only one left, all of it has been answered.
    kept.bytes += bytes.size() + bookkeeping_bytes;
    flying_bytes_ += bytes.size();
    // If it refuses, the peer is leaving. Were it not, the cipher would show it the gap.
    enet_peer_send(peer_, static_cast<uint8_t>(channel), packet);
}

void Line::hang_up(Reason reason) {
    if (is_up() && peer_->state == ENET_PEER_STATE_CONNECTED) {
        enet_peer_disconnect(peer_, static_cast<uint32_t>(reason));
    } else if (is_up() && peer_->state == ENET_PEER_STATE_CONNECTING) {
        cut(reason);
    }
}

void Line::cut(Reason reason) {
    if (is_up()) {
        enet_peer_disconnect_now(peer_, static_cast<uint32_t>(reason));
        forget();
    }
}

void Line::forget() {
    peer_->data = nullptr;
    peer_ = nullptr;
}

} // namespace thorp::net::udp
