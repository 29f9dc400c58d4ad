// A UDP transport, used through its C functions as the core would use it.
#pragma once

#include "support/eventually.hpp"
#include "thorp/udp.h"

#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace thorp::testing {

struct UdpOptions {
    std::string listen = {};
    std::string host = {}; // Empty to be the host.
    std::vector<std::string> relays = {};
    std::string invitation = {};
    uint32_t patience_milliseconds = 60000;
    uint32_t rejoin_milliseconds = 60000;
    uint32_t silence_milliseconds = 60000;
};

class UdpPeer {
public:
    using Texts = std::vector<std::string>;

    /// Throws the cause if it is refused.
    explicit UdpPeer(const UdpOptions& options = {}) {
        std::vector<thorp_text> relays;
        relays.reserve(options.relays.size());
        for (const std::string& relay : options.relays) {
            relays.push_back(text_of(relay));
        }
        thorp_udp_def def;
        thorp_udp_def_init(&def, sizeof def);
        def.listen = text_of(options.listen);
        def.host = text_of(options.host);
        def.relays = relays.data();
        def.relay_count = static_cast<uint32_t>(relays.size());
        def.invitation = text_of(options.invitation);
        def.patience_milliseconds = options.patience_milliseconds;
        def.rejoin_milliseconds = options.rejoin_milliseconds;
        def.silence_milliseconds = options.silence_milliseconds;
        thorp_udp* udp = nullptr;
        if ((options.host.empty() ? thorp_udp_host : thorp_udp_join)(&def, &udp) != THORP_OK) {
            throw std::runtime_error(thorp_net_last_error());
        }
        udp_.reset(udp);
        hooks_ = thorp_udp_transport(udp);
    }

    [[nodiscard]] uint32_t port() const { return thorp_udp_port(udp_.get()); }
    [[nodiscard]] std::string address() const { return "127.0.0.1:" + std::to_string(port()); }
    [[nodiscard]] std::string invitation() const { return thorp_udp_invitation(udp_.get()).data; }
    [[nodiscard]] thorp_udp_counts counts() const {
        thorp_udp_counts counts;
        thorp_udp_counts_init(&counts, sizeof counts);
        thorp_udp_copy_counts(udp_.get(), &counts);
        return counts;
    }

    void send(uint64_t link, const std::string& message) const {
        hooks_.send(hooks_.user, link, {message.data(), message.size()});
    }
    void flood(const std::string& message) const {
        hooks_.flood(hooks_.user, {message.data(), message.size()});
    }
    void close(uint64_t link) const { hooks_.close(hooks_.user, link); }
    void destroy() { udp_.reset(); }

    template <class Condition> bool receive_until(const Condition& condition) {
        return eventually([&] {
            receive();
            return condition();
        });
    }
    /// Waits until `count` links have opened, and returns the last of those.
    uint64_t link(size_t count = 1) {
        receive_until([&] { return opened.size() >= count || !gave_up.empty(); });
        return opened.at(count - 1);
    }
    const Texts& await_messages(uint64_t link, size_t count) {
        receive_until([&] { return messages[link].size() >= count; });
        return messages[link];
    }
    const Texts& await_floods(size_t count) {
        receive_until([&] { return floods.size() >= count; });
        return floods;
    }
    uint64_t await_closed() {
        receive_until([&] { return !closed.empty(); });
        return closed.at(0);
    }
    const std::string& await_giving_up() {
        receive_until([&] { return !gave_up.empty(); });
        return gave_up;
    }

    void receive() {
        for (thorp_packet packet{}; hooks_.receive(hooks_.user, &packet) != 0;) {
            const auto* first = static_cast<const char*>(packet.contents.data);
            note(packet, {first, first + packet.contents.size});
        }
    }

    std::vector<uint64_t> opened;
    std::vector<uint64_t> closed;
    std::map<uint64_t, Texts> messages;
    Texts floods;
    std::string gave_up;

private:
    static thorp_text text_of(const std::string& text) { return {text.data(), text.size()}; }

    void note(const thorp_packet& packet, const std::string& contents) {
        switch (packet.kind) {
        case THORP_PACKET_OPENED:
            opened.push_back(packet.link);
            break;
        case THORP_PACKET_CLOSED:
            closed.push_back(packet.link);
            break;
        case THORP_PACKET_MESSAGE:
            messages[packet.link].push_back(contents);
            break;
        case THORP_PACKET_FLOODED:
            floods.push_back(contents);
            break;
        default:
            gave_up = contents;
        }
    }

    std::unique_ptr<thorp_udp, decltype(&thorp_udp_destroy)> udp_{nullptr, thorp_udp_destroy};
    thorp_transport hooks_{};
};

} // namespace thorp::testing
