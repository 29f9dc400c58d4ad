// All the connections of one socket: it makes calls, answers them, and lets in who may come.
#pragma once

#include "net/udp/floods.hpp"

namespace thorp::net::udp {

/// What a host or a guest makes of its connections.
class Listener {
public:
    Listener() = default;
    virtual ~Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;

    /// Whether one more caller may come in.
    [[nodiscard]] virtual bool has_room() const = 0;
    virtual void on_admitted(Connection& connection) = 0;
    /// May throw Breach, which puts that connection out.
    virtual void on_frame(Connection& connection, const Frame& frame) = 0;
    /// Comes once for each connection, admitted or not. It must not be used afterwards.
    virtual void on_ended(Connection& connection, Ending ending) = 0;
};

class Switchboard {
public:
    /// Throws Failure.
    Switchboard(Context& context, Listener& listener);

    [[nodiscard]] uint16_t port() const { return socket_.port(); }
    [[nodiscard]] bool is_empty() const { return connections_.empty() && leaving_.empty(); }

    /// Null if there is no room just now.
    Connection* call(Endpoint remote, Purpose purpose);
    void flood(View message) { floods_.start(message); }
    /// Says goodbye to all, and answers nobody from now on.
    void close();

    /// Returns when there may be something to do.
    void wait();
    void receive();
    void transmit();

private:
    void answer(ENetPeer& peer);
    void make_room_for_stranger();
    void handle(const ENetEvent& event);
    void take(Connection& connection, Channel channel, View packet);
    void admit(Connection& connection);
    void clear_ended();
    void drop_those_who_gave_up();

    Context& context_;
    Listener& listener_;
    Socket socket_;
    std::list<Connection> connections_; // Oldest first.
    std::list<Connection> leaving_;     // Ended, and still saying so.
    Floods floods_{context_, connections_};
    bool has_more_events_ = false;
    Clock::time_point last_turn_ = Clock::now();
    bool is_closed_ = false;
};

} // namespace thorp::net::udp
