#include "net/udp/socket.hpp"

#include "net/error.hpp"
#include "net/udp/protocol.hpp"

#ifndef _WIN32
#include <poll.h>
#endif

#include <array>
#include <utility>

namespace thorp::net::udp {
namespace {

ENetAddress enet_address_of(Endpoint endpoint) {
    return {ENET_HOST_TO_NET_32(endpoint.address), endpoint.port};
}

ENetBuffer buffer_of(uint8_t& byte) {
    ENetBuffer buffer{}; // The order of its fields differs between systems.
    buffer.data = &byte;
    buffer.dataLength = 1;
    return buffer;
}

} // namespace

EnetLibrary::EnetLibrary() {
    if (enet_initialize() != 0) {
        throw Failure(THORP_ERROR_FAILED, "ENet could not start");
    }
}

EnetLibrary::~EnetLibrary() { enet_deinitialize(); }

Bell::Bell() : socket_(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)) {
    ENetAddress address = enet_address_of({loopback_address, 0});
    if (socket_ == ENET_SOCKET_NULL || enet_socket_bind(socket_, &address) != 0 ||
        enet_socket_get_address(socket_, &address) != 0 ||
        enet_socket_connect(socket_, &address) != 0 ||
        enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
        enet_socket_destroy(socket_);
        throw Failure(THORP_ERROR_FAILED, "no socket could be opened");
    }
}

Bell::~Bell() { enet_socket_destroy(socket_); }

void Bell::ring() const noexcept {
    uint8_t byte = 0;
    const ENetBuffer buffer = buffer_of(byte);
    enet_socket_send(socket_, nullptr, &buffer, 1);
}

void Bell::wait(ENetSocket other, Milliseconds longest) const {
    // ENet's way to wait on two is select, which overruns its set in a process with many files.
    std::array<pollfd, 2> sockets{{{socket_, POLLIN, 0}, {other, POLLIN, 0}}};
#ifdef _WIN32
    WSAPoll(sockets.data(), static_cast<ULONG>(sockets.size()), static_cast<int>(longest.count()));
#else
    ::poll(sockets.data(), sockets.size(), static_cast<int>(longest.count()));
#endif
    if (sockets[0].revents != 0) {
        uint8_t byte = 0;
        ENetBuffer buffer = buffer_of(byte);
        enet_socket_receive(socket_, nullptr, &buffer, 1);
    }
}

Socket::Socket(Endpoint local, bool is_listening) {
    const ENetAddress address = enet_address_of(local);
    host_.reset(enet_host_create(&address, most_enet_peers, channel_count, 0, 0));
    if (!host_) {
        throw Failure(THORP_ERROR_FAILED, "cannot listen on " + to_text(local));
    }
    host_->maximumPacketSize = longest_record_bytes;
    host_->maximumWaitingData = most_waiting_bytes;
    if (!is_listening) {
        host_->duplicatePeers = 0; // ENet then ignores every call.
    }
}

ENetPeer* Socket::connect(Endpoint remote) {
    const ENetAddress address = enet_address_of(remote);
    return enet_host_connect(host_.get(), &address, channel_count, 0);
}

// An error is about one datagram, such as one that is too long, and the socket goes on working.
bool Socket::poll(ENetEvent& event) { return enet_host_service(host_.get(), &event, 0) > 0; }

void Socket::flush() { enet_host_flush(host_.get()); }

void Socket::hurry_half_connected(Milliseconds longest) {
    const auto milliseconds = static_cast<uint32_t>(longest.count());
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
        if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_timeout(&peer, 0, milliseconds, milliseconds);
        }
    }
}

Traffic Socket::take_traffic() {
    return {std::exchange(host_->totalSentData, 0), std::exchange(host_->totalReceivedData, 0)};
}

} // namespace thorp::net::udp
