// What the transport's thread asks of a host or a guest.
#pragma once

#include "net/udp/link.hpp"
#include "net/udp/switchboard.hpp"

namespace thorp::net::udp {

class Role : public Listener {
public:
    /// Null if no such link is open.
    virtual Link* find(uint64_t link) = 0;
    /// The user closes a link, which may have ended meanwhile.
    virtual void close(uint64_t link, Switchboard& switchboard) = 0;
    /// Says goodbye on every link, for good.
    virtual void leave(Switchboard& switchboard) = 0;
    /// Does what is due by the clock.
    virtual void update(Switchboard& switchboard) = 0;
};

} // namespace thorp::net::udp
