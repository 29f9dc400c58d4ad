#include "net/udp/connection.hpp"

namespace thorp::net::udp {

Connection::Connection(Context& context, ENetPeer& peer, Cipher cipher, Purpose purpose)
    : context_(context), line_(peer, this, context.settings.silence), cipher_(std::move(cipher)),
      frames_(purpose == Purpose::play ? carrier_rate : message_rate),
      dials_(purpose == Purpose::play ? carried_dial_rate : dial_rate),
      deadline_(Clock::now() + context.settings.handshake()) {}

bool Connection::is_busy() const {
    return !is_open() || !line_.is_delivered(Channel::link) || !line_.is_delivered(Channel::flood);
}

void Connection::on_connected() {
    is_connected_ = true;
    line_.start();
    if (is_caller() && !ending_) {
        deadline_ = Clock::now() + context_.settings.handshake();
        line_.send(Channel::link, cipher_.hello());
    }
}

void Connection::on_disconnected(Reason reason) {
    line_.forget();
    if (!ending_) {
        ending_ = Ending{reason, false};
    }
}

std::optional<Bytes> Connection::receive(Channel channel, View packet) {
    if (has_keys()) {
        insist(channel == Channel::flood ? floods_taken_.spend() : frames_.spend());
        return cipher_.open(channel, packet);
    }
    insist(channel == Channel::link);
    if (const Bytes answer = cipher_.shake(packet); !answer.empty()) {
        line_.send(Channel::link, answer);
    }
    return std::nullopt;
}

void Connection::admit() {
    was_admitted_ = true;
    if (!is_caller()) {
        line_.send(Channel::link, cipher_.seal(Channel::link, encode({Kind::welcome})));
    }
}

bool Connection::send(const Frame& frame) {
    if (!queue_.has_room(frame.tunnel)) {
        return false;
    }
    if (is_open()) {
        queue_.push(frame.tunnel, encode(frame));
    }
    return true;
}

bool Connection::send_flood(View flood) {
    if (!is_open() || !line_.has_room(Channel::flood) || !floods_sent_.spend()) {
        return false;
    }
    line_.send(Channel::flood, cipher_.seal(Channel::flood, flood));
    return true;
}

void Connection::hang_up_tunnel(uint32_t tunnel, Reason reason) {
    if (!is_open()) {
        return;
    }
    if (reason != Reason::goodbye) {
        queue_.discard(tunnel);
    }
    const std::array body{static_cast<uint8_t>(reason)};
    queue_.push(tunnel, encode({Kind::hang_up, tunnel, body}));
    // These are never left out, so a peer that earns them and does not read them must go.
    if (queue_.queue_count() > most_tunnel_queues) {
        close(Reason::broke_rule);
    }
}

void Connection::close(Reason reason) {
    if (ending_) {
        return;
    }
    ending_ = Ending{reason, true};
    context_.counters.count_ending(reason, was_admitted_, is_caller());
    if (reason == Reason::goodbye && was_admitted_) {
        deadline_ = Clock::now() + context_.settings.silence;
    } else {
        deadline_ = Clock::now() + context_.settings.handshake();
        queue_ = {};
        line_.hang_up(reason);
    }
}

void Connection::cut(Reason reason) {
    line_.cut(
        reason); // First, since ENet says nothing when it cuts a peer that it is hanging up on.
    close(reason);
}

void Connection::pump() {
    line_.update();
    while (!queue_.is_empty() && line_.has_room(Channel::link)) {
        line_.send(Channel::link, cipher_.seal(Channel::link, queue_.pop()));
    }
    if (ending_ && queue_.is_empty() && line_.is_delivered(Channel::link)) {
        line_.hang_up(ending_->reason);
    }
    if (!is_open() && Clock::now() >= deadline_) {
        cut(Reason::silence);
    }
}

} // namespace thorp::net::udp
