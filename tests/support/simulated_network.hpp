// Hosts and guests in one process, on a network with a clock of its own.
#pragma once

#include "runtime/session/coop/joining.hpp"
#include "support/scene.hpp"

#include <deque>
#include <map>
#include <memory>

namespace thorp::testing {

class SimulatedNetwork {
public:
    struct Node {
        SimulatedNetwork* network = nullptr;
        Time delay = 0;    ///< To or from the host; and up to as much again, as if sent twice.
        uint64_t link = 0; ///< A guest's, while it is open.
        bool has_closed = false;
        std::multimap<Time, std::pair<thorp_packet, Bytes>> inbox{};
        std::map<uint64_t, Time> last_arrival{}; ///< By link, to keep each in order.
        Bytes being_read{};
        std::vector<Bytes> sent{};
    };

    explicit SimulatedNetwork(uint64_t seed) : random_(seed, Purpose::choice) {
        nodes_.push_back({this});
    }

    [[nodiscard]] Node& host() { return nodes_.front(); }

    Node& add_guest(Time delay) {
        nodes_.push_back({this, delay});
        connect(nodes_.back());
        return nodes_.back();
    }

    void connect(Node& guest) {
        if (guest.link == 0 && !guest.has_closed) {
            guest.link = ++links_;
            post(host(), THORP_PACKET_OPENED, guest.link, {}, guest.delay);
            post(guest, THORP_PACKET_OPENED, guest.link, {}, guest.delay);
        }
    }

    /// What is on its way is lost. The host finds out later than the guest.
    void cut(Node& guest) {
        if (const uint64_t link = std::exchange(guest.link, 0); link != 0) {
            for (Node* end : {&host(), &guest}) {
                std::erase_if(end->inbox, [&](const auto& entry) {
                    return entry.second.first.link == link && entry.first > now;
                });
                post(*end, THORP_PACKET_CLOSED, link, {}, end == &guest ? 0 : random_.below(2000));
            }
        }
    }

    static thorp_transport transport_of(Node& node) {
        return {send,
                receive,
                close,
                flood,
                [](void* user) { return static_cast<Node*>(user)->network->now; },
                &node};
    }

    static void send(void* user, uint64_t link, thorp_bytes message) {
        Node& from = *static_cast<Node*>(user);
        from.sent.emplace_back(static_cast<const uint8_t*>(message.data),
                               static_cast<const uint8_t*>(message.data) + message.size);
        from.network->pass(from, THORP_PACKET_MESSAGE, link, message);
    }

    Time now = 1;

private:
    void post(Node& to, int32_t kind, uint64_t link, thorp_bytes contents, Time delay) {
        Time& arrival = to.last_arrival[link];
        arrival = std::max(
            arrival,
            now + delay +
                (random_.below(5) == 0 ? random_.below(static_cast<uint32_t>(delay) + 1) : 0));
        const auto* bytes = static_cast<const uint8_t*>(contents.data);
        to.inbox.emplace(arrival, std::pair(thorp_packet{kind, 0, link, {}},
                                            Bytes(bytes, bytes + contents.size)));
    }

    /// Gives the guest at one end of the link, if that is open.
    Node* pass(Node& from, int32_t kind, uint64_t link, thorp_bytes contents) {
        for (Node& guest : nodes_) {
            if (guest.link == link) {
                post(&from == &guest ? host() : guest, kind, link, contents, guest.delay);
                return &guest;
            }
        }
        return nullptr;
    }

    static void close(void* user, uint64_t link) {
        Node& from = *static_cast<Node*>(user);
        from.has_closed = true;
        if (Node* guest = from.network->pass(from, THORP_PACKET_CLOSED, link, {})) {
            guest->link = 0;
        }
    }

    static void flood(void* user, thorp_bytes message) {
        Node& from = *static_cast<Node*>(user);
        for (Node& to : from.network->nodes_) {
            for (int copy = 0; copy < 2 && &to != &from; ++copy) {
                from.network->post(to, THORP_PACKET_FLOODED, 0, message, from.delay / 2);
            }
        }
    }

    static uint32_t receive(void* user, thorp_packet* packet) {
        Node& node = *static_cast<Node*>(user);
        if (node.inbox.empty() || node.inbox.begin()->first > node.network->now) {
            return 0;
        }
        std::tie(*packet, node.being_read) =
            std::move(node.inbox.extract(node.inbox.begin()).mapped());
        packet->contents = {node.being_read.data(), node.being_read.size()};
        return 1;
    }

    Random random_;
    std::deque<Node> nodes_;
    uint64_t links_ = 0;
};

/// A host and its guests, which all step together.
class Table {
public:
    static constexpr Time frame = 50;

    struct Seat {
        SimulatedNetwork::Node& node;
        std::shared_ptr<HostLink> link{};
        std::unique_ptr<Scene> scene{};
        Time most_per_frame = latest_time;
        bool is_frozen = false; ///< As by a loading screen or a crash: its link stays open.

        Scene* operator->() const { return scene.get(); }
    };

    explicit Table(Shared<Town> town, uint32_t people = 0, uint64_t seed = 1, uint32_t rights = 0)
        : network(seed), host(town, hosting(people, seed, rights)), town_(std::move(town)) {}

    /// It has said hello, and nothing more.
    Seat& knock(Time delay, PackSource source = {}) {
        const String name = std::exchange(next_name, {});
        SimulatedNetwork::Node& node = network.add_guest(delay);
        return seats.emplace_back(Seat{
            node,
            std::make_shared<HostLink>(SimulatedNetwork::transport_of(node),
                                       name.empty() ? concat("guest-", seats.size() + 1) : name,
                                       std::move(source), std::exchange(next_secret, {}))});
    }

    /// Unless it `bakes`, it borrows the first town, which is much quicker.
    Seat& join(Time delay = 100, bool bakes = false, PackSource source = {}) {
        Seat& seat = knock(delay, std::move(source));
        Joining joining(seat.link);
        while (bakes ? joining.update() != Joining::Stage::ready : seat.link->next() == nullptr) {
            seat.link->receive([](std::span<const uint8_t> /*hint*/) {});
            seat.link->send();
            require(!seat.link->is_over(), seat.link->cause());
            run_frame();
        }
        const Bytes save =
            bakes ? joining.save() : decode<SnapshotMessage>(seat.link->take().message).save;
        Driver::Settings settings = with_small_channels();
        settings.save = save;
        settings.guest = seat.link;
        seat.scene = std::make_unique<Scene>(bakes ? joining.town() : town_, settings);
        return seat;
    }

    void run_frame(Time host_span = frame) {
        network.now += frame;
        host.run(static_cast<double>(host_span) / 1000);
        for (Seat& seat : seats) {
            if (seat.scene != nullptr && !seat.is_frozen) {
                seat->run(static_cast<double>(seat.most_per_frame) / 1000);
            }
        }
    }

    void run(double seconds, Time host_span = frame) {
        for (int64_t frames = std::llround(seconds * 1000 / frame); frames > 0; --frames) {
            run_frame(host_span);
        }
    }

    /// With the host standing still, until all have what it has.
    void settle() { run(2.5, 0); }

    [[nodiscard]] bool agrees(Seat& seat) const { return seat->hash() == host.hash(); }

    [[nodiscard]] String report() {
        JsonWriter json;
        json.begin_object();
        host.driver().host()->write_report(json);
        json.end_object();
        return json.take();
    }

    SimulatedNetwork network;
    Scene host;
    std::deque<Seat> seats;
    String next_name; ///< For the next who knocks, like the secret.
    String next_secret;

private:
    static Driver::Settings with_small_channels() {
        Driver::Settings settings;
        settings.events.channel_bytes = 65536;
        return settings;
    }

    Driver::Settings hosting(uint32_t people, uint64_t seed, uint32_t rights) {
        Driver::Settings settings = with_small_channels();
        settings.people = people;
        settings.seed = seed;
        settings.host = {SimulatedNetwork::transport_of(network.host()), rights};
        return settings;
    }

    Shared<Town> town_;
};

} // namespace thorp::testing
