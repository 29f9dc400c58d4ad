// A peer that is built from the UDP transport's own parts, and does what a test tells it.
#pragma once

#include "net/udp/switchboard.hpp"
#include "support/eventually.hpp"

#include <functional>

namespace thorp::testing {

namespace udp = net::udp;

/// It runs on the test's thread, and only inside `run_until`.
class UdpPuppet final : public udp::Listener {
public:
    explicit UdpPuppet(const std::string& invitation) : context(settings_for(invitation)) {}

    [[nodiscard]] std::string address() const {
        return "127.0.0.1:" + std::to_string(switchboard.port());
    }

    template <class Condition> bool run_until(const Condition& condition) {
        return eventually([&] {
            switchboard.receive();
            switchboard.transmit();
            return condition();
        });
    }

    udp::Connection& join(uint32_t port, udp::Purpose purpose = udp::Purpose::play) {
        udp::Connection* connection =
            switchboard.call({udp::loopback_address, static_cast<uint16_t>(port)}, purpose);
        run_until([&] { return ending || connection->is_open(); });
        if (ending) {
            throw std::runtime_error("the puppet was not let in");
        }
        return *connection;
    }

    udp::Reason await_ending() {
        run_until([&] { return ending.has_value(); });
        return ending.value_or(udp::Reason::silence);
    }

    [[nodiscard]] bool has_room() const override { return true; }
    void on_admitted(udp::Connection& /*connection*/) override {}
    void on_frame(udp::Connection& connection, const udp::Frame& frame) override {
        react(connection, frame);
    }
    void on_ended(udp::Connection& /*connection*/, udp::Ending how) override {
        ending = how.reason;
    }

    udp::Context context;
    udp::Switchboard switchboard{context, *this};
    std::function<void(udp::Connection&, const udp::Frame&)> react = [](auto&, auto&) {};
    std::optional<udp::Reason> ending;

private:
    /// Those of a guest that listens.
    static udp::Settings settings_for(const std::string& invitation) {
        udp::Settings settings;
        settings.listen = udp::Endpoint{udp::loopback_address, 0};
        settings.host = settings.listen;
        settings.silence = std::chrono::minutes(1);
        settings.invitation = udp::parse_invitation(invitation);
        return settings;
    }
};

} // namespace thorp::testing
