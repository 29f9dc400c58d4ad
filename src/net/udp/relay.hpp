// A guest's service to other guests: it carries their tunnels to the host, unable to read them.
#pragma once

#include "net/udp/connection.hpp"

namespace thorp::net::udp {

class Relay {
public:
    /// The direct connection to the host, or null. Changing it ends every tunnel.
    void set_uplink(Connection* uplink);
    /// Throws Breach.
    void take_from_guest(Connection& guest, const Frame& frame);
    void take_from_host(const Frame& frame);
    void on_guest_ended(const Connection& guest);

private:
    /// A guest has at most one. Its tunnel has a number on each of the two connections.
    struct Route {
        Connection* guest;
        uint32_t guest_tunnel;
        uint32_t host_tunnel;
    };

    void add_route(Connection& guest, const Frame& dial);
    void end_route(const Connection& guest, Reason reason);

    Connection* uplink_ = nullptr;
    std::vector<Route> routes_;
    uint32_t last_tunnel_ = 0;
};

} // namespace thorp::net::udp
