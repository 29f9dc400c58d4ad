// The host's part: a link for each guest that is let in, directly or through a relay.
#pragma once

#include "net/udp/role.hpp"

namespace thorp::net::udp {

class Host final : public Role {
public:
    explicit Host(Context& context) : context_(context) {}

    [[nodiscard]] bool has_room() const override;
    void on_admitted(Connection& connection) override;
    void on_frame(Connection& connection, const Frame& frame) override;
    void on_ended(Connection& connection, Ending ending) override;

    Link* find(uint64_t link) override;
    void close(uint64_t link, Switchboard& switchboard) override;
    void leave(Switchboard& switchboard) override;
    void update(Switchboard& switchboard) override;

private:
    Link* find_on(const Connection& carrier, uint32_t tunnel);
    void answer_tunnel(Connection& carrier, const Frame& dial);
    void clear_ended();

    Context& context_;
    std::list<Link> links_;
};

} // namespace thorp::net::udp
