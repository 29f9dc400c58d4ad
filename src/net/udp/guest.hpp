// A guest's part: it seeks a link to the host, directly or else through a relay, until it gives up.
#pragma once

#include "net/udp/relay.hpp"
#include "net/udp/role.hpp"

namespace thorp::net::udp {

class Guest final : public Role {
public:
    explicit Guest(Context& context);

    [[nodiscard]] bool has_room() const override { return true; }
    void on_admitted(Connection& connection) override;
    void on_frame(Connection& connection, const Frame& frame) override;
    void on_ended(Connection& connection, Ending ending) override;

    Link* find(uint64_t link) override;
    void close(uint64_t link, Switchboard& switchboard) override;
    void leave(Switchboard& switchboard) override;
    void update(Switchboard& switchboard) override;

private:
    /// The host's address, or a relay's.
    struct Way {
        Endpoint endpoint;
        Connection* connection = nullptr;
        Clock::time_point next_call = {};
        Clock::time_point next_tunnel = {};
        bool is_struck_off = false; // Trying it again would not help.
    };

    [[nodiscard]] bool has_link() const { return link_ && link_->is_open(); }
    Way* way_of(const Connection& connection);
    void begin_search(Milliseconds longest);
    void search(Switchboard& switchboard);
    void dial_tunnel();
    void take_from_relay(Connection& connection, const Frame& frame);
    void clear_ended_link();
    void note_failure(Way& way, Reason reason);
    static void call_if_due(Way& way, Purpose purpose, Switchboard& switchboard);

    Context& context_;
    Way direct_;
    std::vector<Way> relays_;
    Relay service_;
    std::unique_ptr<Link> link_; // Open, or a tunnel in the making.
    uint32_t last_tunnel_ = 0;
    Clock::time_point try_relays_at_;
    Clock::time_point give_up_at_;
    std::string cause_;
    bool has_left_ = false;
};

} // namespace thorp::net::udp
