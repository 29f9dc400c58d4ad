// ENet's socket, and a bell by which another thread can end a wait on it.
#pragma once

#include "net/udp/endpoint.hpp"
#include "net/udp/limits.hpp"

#include <enet/enet.h>

#include <memory>

namespace thorp::net::udp {

/// Keeps ENet started. All it does is start Winsock, which counts its users.
class EnetLibrary {
public:
    EnetLibrary();
    ~EnetLibrary();
    EnetLibrary(const EnetLibrary&) = delete;
    EnetLibrary& operator=(const EnetLibrary&) = delete;
};

/// A loopback socket that hears only itself, since Windows can wait on nothing but sockets.
class Bell {
public:
    Bell();
    ~Bell();
    Bell(const Bell&) = delete;
    Bell& operator=(const Bell&) = delete;

    /// Any thread may call it.
    void ring() const noexcept;
    /// Returns when it has rung, when `other` has a datagram, or after `longest`.
    void wait(ENetSocket other, Milliseconds longest) const;

private:
    EnetLibrary library_;
    ENetSocket socket_;
};

struct Traffic {
    uint32_t sent_bytes;
    uint32_t received_bytes;
};

class Socket {
public:
    /// Throws Failure.
    Socket(Endpoint local, bool is_listening);

    [[nodiscard]] uint16_t port() const { return host_->address.port; }
    [[nodiscard]] ENetSocket handle() const { return host_->socket; }

    /// Null if ENet's table is full.
    ENetPeer* connect(Endpoint remote);
    /// Sends, receives, and says whether that gave an event. It does not wait.
    bool poll(ENetEvent& event);
    void flush();
    /// ENet tells nothing of a peer that starts to connect and stops, so this has to look for them.
    void hurry_half_connected(Milliseconds longest);
    /// Since the last call.
    Traffic take_traffic();

private:
    EnetLibrary library_;
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_{nullptr, enet_host_destroy};
};

} // namespace thorp::net::udp
