#include "net/udp/switchboard.hpp"

namespace thorp::net::udp {
namespace {

// Datagrams and orders end a wait at once. These only set how closely timers are kept.
constexpr Milliseconds busy_wait{5};
constexpr Milliseconds idle_wait{50};
/// So that a torrent coming in cannot stop anything from going out.
constexpr int most_events_per_turn = 512;

Endpoint local_endpoint(const Settings& settings) {
    if (settings.listen) {
        return *settings.listen;
    }
    const bool stays_at_home = settings.host && settings.host->is_loopback() &&
                               std::ranges::all_of(settings.relays, &Endpoint::is_loopback);
    return {stays_at_home ? loopback_address : 0, 0};
}

bool is_stranger(const Connection& connection) {
    return !connection.is_caller() && !connection.was_admitted() && !connection.is_gone();
}

bool is_admitted_caller(const Connection& connection) {
    return !connection.is_caller() && connection.is_open();
}

} // namespace

Switchboard::Switchboard(Context& context, Listener& listener)
    : context_(context), listener_(listener),
      socket_(local_endpoint(context.settings), context.settings.listen.has_value()) {}

Connection* Switchboard::call(Endpoint remote, Purpose purpose) {
    ENetPeer* peer = socket_.connect(remote);
    if (peer == nullptr) {
        return nullptr;
    }
    return &connections_.emplace_back(
        context_, *peer, Cipher::calling(context_.settings.invitation, purpose), purpose);
}

void Switchboard::close() {
    is_closed_ = true;
    for (Connection& connection : connections_) {
        connection.close(Reason::goodbye);
    }
}

void Switchboard::wait() {
    const bool is_busy =
        !leaving_.empty() || std::ranges::any_of(connections_, &Connection::is_busy);
    if (!has_more_events_) {
        context_.mailbox.bell().wait(socket_.handle(), is_busy ? busy_wait : idle_wait);
    }
}

/// After this process has been frozen for as long as others wait, they have given it up without a
/// word. Finding that out by their silence would take as long again.
void Switchboard::drop_those_who_gave_up() {
    const Clock::time_point now = Clock::now();
    if (now - std::exchange(last_turn_, now) > context_.settings.silence) {
        for (Connection& connection : connections_) {
            connection.cut(Reason::silence);
        }
    }
}

void Switchboard::receive() {
    drop_those_who_gave_up();
    ENetEvent event{};
    for (int count = 0; count < most_events_per_turn; ++count) {
        has_more_events_ = socket_.poll(event);
        if (!has_more_events_) {
            break;
        }
        const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(
            event.packet, enet_packet_destroy);
        handle(event);
    }
    socket_.hurry_half_connected(context_.settings.handshake());
    clear_ended();
}

void Switchboard::transmit() {
    for (std::list<Connection>* list : {&connections_, &leaving_}) {
        for (Connection& connection : *list) {
            connection.pump();
        }
    }
    socket_.flush();
    clear_ended();
    const Traffic traffic = socket_.take_traffic();
    context_.counters.sent_bytes += traffic.sent_bytes;
    context_.counters.received_bytes += traffic.received_bytes;
}

void Switchboard::handle(const ENetEvent& event) {
    auto* connection = static_cast<Connection*>(event.peer->data);
    if (connection == nullptr) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            answer(*event.peer);
        }
    } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
        connection->on_connected();
    } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
        connection->on_disconnected(reason_from(event.data));
    } else if (!connection->ending()) {
        try {
            insist(event.channelID < channel_count &&
                   (event.packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0);
            take(*connection, static_cast<Channel>(event.channelID),
                 {event.packet->data, event.packet->dataLength});
        } catch (const Breach& breach) {
            connection->close(breach.reason());
        }
    }
}

void Switchboard::answer(ENetPeer& peer) {
    if (is_closed_ || peer.channelCount != channel_count) {
        ++context_.counters.refused;
        enet_peer_disconnect_now(&peer, static_cast<uint32_t>(Reason::goodbye));
        return;
    }
    make_room_for_stranger();
    const Settings& settings = context_.settings;
    const Purpose offered = settings.host ? Purpose::neighbour : Purpose::play;
    Cipher cipher = Cipher::answering(settings.invitation.secret, settings.keys, offered);
    connections_.emplace_back(context_, peer, std::move(cipher), offered).on_connected();
}

// Turning the newest away instead would let a few idle strangers keep every guest out.
void Switchboard::make_room_for_stranger() {
    const auto count = std::ranges::count_if(connections_, is_stranger) +
                       std::ranges::count_if(leaving_, is_stranger);
    if (static_cast<size_t>(count) < most_strangers) {
        return;
    }
    for (std::list<Connection>* list : {&leaving_, &connections_}) {
        if (const auto oldest = std::ranges::find_if(*list, is_stranger); oldest != list->end()) {
            oldest->cut(Reason::full);
            return;
        }
    }
}

void Switchboard::take(Connection& connection, Channel channel, View packet) {
    std::optional<Bytes> plain = connection.receive(channel, packet);
    if (!plain) {
        if (connection.has_keys() && !connection.is_caller()) {
            const auto count = std::ranges::count_if(connections_, is_admitted_caller);
            insist(static_cast<size_t>(count) < most_admitted && listener_.has_room(),
                   Reason::full);
            admit(connection);
        }
    } else if (channel == Channel::flood) {
        floods_.take(connection, std::move(*plain)); // It may have overtaken the welcome.
    } else if (connection.was_admitted()) {
        listener_.on_frame(connection, decode(*plain));
    } else {
        insist(decode(*plain).kind == Kind::welcome);
        admit(connection);
    }
}

void Switchboard::admit(Connection& connection) {
    connection.admit();
    listener_.on_admitted(connection);
}

void Switchboard::clear_ended() {
    for (auto next = connections_.begin(); next != connections_.end();) {
        const auto connection = next++;
        if (const std::optional<Ending> ending = connection->ending()) {
            leaving_.splice(leaving_.end(), connections_, connection);
            listener_.on_ended(*connection, *ending);
        }
    }
    leaving_.remove_if([](const Connection& connection) { return connection.is_gone(); });
}

} // namespace thorp::net::udp
