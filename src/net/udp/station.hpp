// One running transport, and the thread on which all of its networking is done.
#pragma once

#include "net/udp/role.hpp"

#include <thread>

namespace thorp::net::udp {

class Station {
public:
    /// Throws Failure.
    explicit Station(Settings settings);
    ~Station();
    Station(const Station&) = delete;
    Station& operator=(const Station&) = delete;

    Mailbox& mailbox() { return context_.mailbox; }
    [[nodiscard]] const Counters& counters() const { return context_.counters; }
    /// 0 if it does not listen.
    [[nodiscard]] uint16_t port() const { return port_; }

private:
    void run() noexcept;
    void take_turn();
    void obey(const Order& order);

    Context context_;
    std::unique_ptr<Role> role_;
    Switchboard switchboard_;
    uint16_t port_;
    std::optional<Clock::time_point> stop_by_;
    std::thread thread_;
};

} // namespace thorp::net::udp
