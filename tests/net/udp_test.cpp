#include "net/udp/send_queue.hpp"
#include "support/bad_line.hpp"
#include "support/udp_peer.hpp"
#include "support/udp_puppet.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

using support::BadLine;
using Texts = UdpPeer::Texts;

constexpr const char* a_secret = "9f1c2b7e54a04d6e8b3a7c5d1e0f6a42";
constexpr const char* another_secret = "00000000000000000000000000000000";
constexpr const char* any_port = "127.0.0.1:0";
constexpr size_t secret_digits = 32;
constexpr uint32_t brief_milliseconds = 400;
constexpr uint32_t short_silence_milliseconds = 1000;

bool mentions(const std::string& text, const std::string& words) {
    return text.find(words) != std::string::npos;
}

Texts numbered_messages(size_t count, size_t bytes) {
    Texts messages;
    for (size_t i = 0; i < count; ++i) {
        messages.push_back(std::to_string(i));
        messages.back().resize(bytes, '.');
    }
    return messages;
}

void send_all(const UdpPeer& peer, uint64_t link, const Texts& messages) {
    for (const std::string& message : messages) {
        peer.send(link, message);
    }
}

void expect_talk(UdpPeer& host, uint64_t host_link, UdpPeer& guest, uint64_t guest_link) {
    host.messages.clear();
    guest.messages.clear();
    host.send(host_link, "to the guest");
    guest.send(guest_link, "to the host");
    EXPECT_EQ(guest.await_messages(guest_link, 1), Texts{"to the guest"});
    EXPECT_EQ(host.await_messages(host_link, 1), Texts{"to the host"});
}

void expect_def_refused(const UdpOptions& options, const std::string& words) {
    try {
        const UdpPeer peer(options);
        ADD_FAILURE() << "taken, though wrong in " << words;
    } catch (const std::runtime_error& error) {
        EXPECT_PRED2(mentions, error.what(), words);
    }
}

/// Each test has a host, and a line to it over which nothing passes.
class Udp : public ::testing::Test {
public:
    Udp() { dead_line.cut(true); }

    [[nodiscard]] UdpOptions direct() const {
        return {.host = host.address(), .invitation = host.invitation()};
    }
    [[nodiscard]] UdpOptions over(const BadLine& line) const {
        return {.host = line.address(), .invitation = host.invitation()};
    }
    [[nodiscard]] UdpOptions relaying() const {
        return {.listen = any_port, .host = host.address(), .invitation = host.invitation()};
    }
    /// The short patience also shortens the head start of the direct way.
    [[nodiscard]] UdpOptions only_through(const Texts& relays) const {
        return {.host = dead_line.address(),
                .relays = relays,
                .invitation = host.invitation(),
                .patience_milliseconds = 3000};
    }

    /// A guest that is let in and then does `misdeed` is dropped.
    void expect_dropped(const std::function<void(udp::Connection&)>& misdeed) const {
        const uint64_t dropped_before = host.counts().dropped;
        UdpPuppet puppet(host.invitation());
        misdeed(puppet.join(host.port()));
        EXPECT_EQ(puppet.await_ending(), udp::Reason::broke_rule);
        EXPECT_EQ(host.counts().dropped, dropped_before + 1);
    }

    UdpPeer host;
    BadLine dead_line{host.port(), {}};
};

TEST_F(Udp, RefusesAWrongDef) {
    const std::string address = host.address();
    for (const char* bad : {"localhost:1", "127.0.0.1", "127.0.0.256:1", "127.0.0.1:65536",
                            "127.0.0.1:1x", "127.0.1:1", "127.0.0.1:-1"}) {
        expect_def_refused({.listen = bad}, "'listen'");
        expect_def_refused({.host = bad, .invitation = a_secret}, "'host'");
    }
    expect_def_refused({.host = any_port, .invitation = a_secret}, "'host'");
    expect_def_refused({.listen = address}, "cannot listen on " + address);
    expect_def_refused({.relays = {address}}, "for guests");
    expect_def_refused({.invitation = host.invitation()}, "only the 32-digit secret");
    expect_def_refused({.silence_milliseconds = 0}, "'silence_milliseconds'");
    expect_def_refused({.host = address}, "'invitation'");
    expect_def_refused({.host = address, .invitation = std::string(32, 'g')}, "'invitation'");
    expect_def_refused({.host = address, .invitation = host.invitation() + "0"}, "'invitation'");
    expect_def_refused({.host = address, .relays = {address}, .invitation = a_secret},
                       "the whole invitation");
    expect_def_refused(only_through(Texts(16, address)), "'relay_count'");
}

TEST_F(Udp, TakesNull) {
    thorp_udp* udp = nullptr;
    EXPECT_EQ(thorp_udp_host(nullptr, &udp), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_udp_join(nullptr, nullptr), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_udp_copy_counts(nullptr, nullptr), THORP_ERROR_BAD_ARGUMENT);
    EXPECT_EQ(thorp_udp_transport(nullptr).send, nullptr);
    EXPECT_EQ(thorp_udp_invitation(nullptr).size, 0);
    EXPECT_EQ(thorp_udp_port(nullptr), 0);
    thorp_udp_destroy(nullptr);
}

TEST_F(Udp, KeepsAGivenSecretButMakesANewKeyAtEachStart) {
    const UdpPeer first({.invitation = a_secret});
    const UdpPeer second({.invitation = a_secret});
    EXPECT_EQ(first.invitation().size(), 32 + 1 + 64);
    EXPECT_TRUE(first.invitation().starts_with(std::string(a_secret) + "-"));
    EXPECT_NE(first.invitation(), second.invitation());
    EXPECT_NE(host.invitation().substr(0, secret_digits),
              UdpPeer().invitation().substr(0, secret_digits));
}

TEST_F(Udp, LetsInAGuestWithOnlyTheSecret) {
    UdpPeer guest(
        {.host = host.address(), .invitation = host.invitation().substr(0, secret_digits)});
    expect_talk(host, host.link(), guest, guest.link());
    EXPECT_EQ(guest.port(), 0);
    EXPECT_EQ(guest.counts().is_relayed, 0);
}

TEST_F(Udp, TurnsAwayAWrongSecret) {
    UdpPeer stranger({.host = host.address(), .invitation = another_secret});
    EXPECT_PRED2(mentions, stranger.await_giving_up(), "refused the invitation");
    host.receive();
    EXPECT_TRUE(host.opened.empty() && stranger.opened.empty());
    EXPECT_EQ(host.counts().refused, 1);
}

TEST_F(Udp, AGuestTurnsAwayAHostWithAnotherKey) {
    UdpPeer impostor({.invitation = host.invitation().substr(0, secret_digits)});
    UdpPeer guest({.host = impostor.address(), .invitation = host.invitation()});
    EXPECT_PRED2(mentions, guest.await_giving_up(), "did not prove to be the host");
    impostor.receive();
    EXPECT_TRUE(impostor.opened.empty() && guest.opened.empty());
}

TEST_F(Udp, AGuestDoesNotTakeARelayForTheHost) {
    const UdpPeer relay(relaying());
    UdpPeer guest({.host = relay.address(), .invitation = host.invitation()});
    EXPECT_PRED2(mentions, guest.await_giving_up(), "is a relay");
}

TEST_F(Udp, GivesUpWhenNobodyAnswers) {
    UdpOptions options = over(dead_line);
    options.patience_milliseconds = 50;
    EXPECT_PRED2(mentions, UdpPeer(options).await_giving_up(), "did not answer");
}

TEST_F(Udp, KeepsAllThatComesWhileNobodyReceives) {
    UdpPeer guest(direct());
    Texts messages = numbered_messages(32, THORP_MAX_MESSAGE_BYTES);
    std::ranges::copy(numbered_messages(10000, 8), std::back_inserter(messages));
    send_all(host, host.link(), messages);
    ASSERT_TRUE(eventually([&] { return guest.counts().received_bytes > udp::mebibyte; }));
    EXPECT_TRUE(guest.await_messages(guest.link(), messages.size()) == messages);
    EXPECT_TRUE(guest.closed.empty());
}

TEST_F(Udp, ShowsNoPlainTextAndCountsWholeDatagrams) {
    const BadLine line(host.port(), {});
    UdpPeer guest(over(line));
    expect_talk(host, host.link(), guest, guest.link());
    guest.flood("to the town");
    host.await_floods(1);
    const udp::Secret secret = udp::parse_invitation(host.invitation()).secret;
    ASSERT_FALSE(line.datagrams().empty());
    for (const std::string& datagram : line.datagrams()) {
        EXPECT_FALSE(mentions(datagram, "to the"));
        EXPECT_FALSE(mentions(datagram, {secret.begin(), secret.end()}));
    }
    EXPECT_TRUE(eventually([&] { return host.counts().sent_bytes == line.bytes_to_guest(); }));
    EXPECT_TRUE(eventually([&] { return host.counts().received_bytes == line.bytes_to_host(); }));
}

TEST_F(Udp, KeepsFlowingOverABadLine) {
    const BadLine line(host.port(), {.delay_ms = 40, .loss = 0.2, .duplicates = 0.1});
    UdpPeer guest(over(line));
    const Texts large = numbered_messages(10, 30000);
    const Texts small = numbered_messages(500, 20);
    send_all(guest, guest.link(), small);
    send_all(host, host.link(), large);
    EXPECT_TRUE(guest.await_messages(guest.link(), large.size()) == large);
    EXPECT_TRUE(host.await_messages(host.link(), small.size()) == small);
    EXPECT_TRUE(guest.closed.empty() && host.closed.empty());
}

TEST_F(Udp, AFloodOvertakesALargeTransfer) {
    UdpPuppet guest(host.invitation());
    guest.join(host.port());
    // The puppet answers nothing until it runs again, so the transfer cannot get ahead.
    const Texts messages = numbered_messages(32, THORP_MAX_MESSAGE_BYTES);
    send_all(host, host.link(), messages);
    host.flood("first");
    size_t messages_before = 0;
    guest.react = [&](auto&, auto&) { ++messages_before; };
    thorp_packet packet{};
    ASSERT_TRUE(guest.run_until([&] { return guest.context.mailbox.receive(packet); }));
    EXPECT_EQ(packet.kind, THORP_PACKET_FLOODED);
    EXPECT_LT(messages_before, messages.size());
}

TEST_F(Udp, DeliversWhatWasSentBeforeItIsDestroyed) {
    UdpOptions options = direct();
    options.rejoin_milliseconds = 50;
    UdpPeer guest(options);
    const Texts messages = numbered_messages(8, THORP_MAX_MESSAGE_BYTES);
    send_all(host, host.link(), messages);
    host.destroy();
    guest.await_giving_up();
    EXPECT_TRUE(guest.messages[guest.link()] == messages);
    EXPECT_EQ(guest.closed, guest.opened);
}

TEST_F(Udp, AGuestThatClosesItsLinkIsHeardToTheEnd) {
    UdpPeer guest(direct());
    guest.send(guest.link(), "farewell");
    guest.close(guest.link());
    EXPECT_EQ(host.await_closed(), host.link());
    EXPECT_EQ(host.messages[host.link()], Texts{"farewell"});
}

TEST_F(Udp, AGuestComesBackWhenTheHostClosesItsLink) {
    UdpPeer guest(direct());
    host.send(host.link(), "farewell");
    host.close(host.link());
    EXPECT_NE(guest.link(2), guest.link(1));
    EXPECT_EQ(guest.messages[guest.link(1)], Texts{"farewell"});
    host.send(host.link(1), "too late");
    expect_talk(host, host.link(2), guest, guest.link(2));
}

TEST_F(Udp, AMessageThatCannotBeSentClosesTheLink) {
    UdpPeer guest(direct());
    host.send(host.link(), std::string(THORP_MAX_MESSAGE_BYTES + 1, '.'));
    EXPECT_EQ(host.await_closed(), host.link());
}

TEST_F(Udp, RejoinsAfterAPartition) {
    BadLine line(host.port(), {});
    UdpOptions options = over(line);
    options.silence_milliseconds = brief_milliseconds;
    UdpPeer guest(options);
    const uint64_t first = guest.link();
    line.cut(true);
    EXPECT_EQ(guest.await_closed(), first);
    line.cut(false);
    guest.send(guest.link(2), "back");
    EXPECT_EQ(host.await_messages(host.link(2), 1), Texts{"back"});
}

TEST_F(Udp, FifteenGuestsFitThroughOneRelay) {
    UdpPeer relay(relaying());
    const uint64_t relay_link = host.link();
    std::list<UdpPeer> guests;
    for (int i = 0; i < 15; ++i) {
        guests.emplace_back(only_through({relay.address()}));
    }
    const Texts messages = numbered_messages(4, THORP_MAX_MESSAGE_BYTES);
    for (size_t i = 0; i < guests.size(); ++i) {
        send_all(host, host.link(2 + i), messages);
    }
    for (UdpPeer& guest : guests) {
        EXPECT_TRUE(guest.await_messages(guest.link(), messages.size()) == messages);
        EXPECT_EQ(guest.counts().is_relayed, 1);
    }
    expect_talk(host, relay_link, relay, relay.link());

    guests.front().send(guests.front().link(), "farewell");
    guests.pop_front();
    const uint64_t closed = host.await_closed();
    EXPECT_EQ(host.messages[closed], Texts{"farewell"});
}

TEST_F(Udp, TurnsAwayMoreGuestsThanFit) {
    std::list<UdpPeer> guests;
    for (size_t i = 0; i < udp::most_links; ++i) {
        guests.emplace_back(direct());
    }
    host.link(udp::most_links);
    UdpPuppet late(host.invitation());
    EXPECT_THROW(late.join(host.port()), std::runtime_error);
    EXPECT_EQ(late.ending, udp::Reason::full);
}

TEST_F(Udp, PrefersTheDirectWayAndChangesWhenOneFails) {
    UdpPeer relay(relaying());
    host.link();
    BadLine line(host.port(), {});
    UdpOptions options = only_through({relay.address()});
    options.host = line.address();
    options.silence_milliseconds = short_silence_milliseconds;
    UdpPeer guest(options);
    guest.link(1);
    EXPECT_EQ(guest.counts().is_relayed, 0);

    line.cut(true);
    expect_talk(host, host.link(3), guest, guest.link(2));
    EXPECT_EQ(guest.counts().is_relayed, 1);

    line.cut(false);
    relay.destroy();
    expect_talk(host, host.link(4), guest, guest.link(3));
    EXPECT_EQ(guest.counts().is_relayed, 0);
}

TEST_F(Udp, AFloodReachesEveryoneElseOnce) {
    UdpPeer first_relay(relaying());
    UdpPeer second_relay(relaying());
    UdpPeer sender(only_through({first_relay.address()}));
    UdpPeer farthest(only_through({second_relay.address()}));
    sender.link();
    farthest.link();
    sender.flood("claim");
    sender.flood(std::string(udp::longest_flood_bytes + 1, '.'));
    sender.flood("end");
    for (UdpPeer* peer : {&first_relay, &host, &second_relay, &farthest}) {
        EXPECT_EQ(peer->await_floods(2), (Texts{"claim", "end"}));
    }
    sender.receive();
    EXPECT_TRUE(sender.floods.empty());
    EXPECT_EQ(host.counts().floods_passed_on, 2);
}

udp::Bytes flood_with(uint8_t id, uint8_t hops_left, char letter) {
    return {id, 0, 0, 0, 0, 0, 0, 0, hops_left, static_cast<uint8_t>(letter)};
}

TEST_F(Udp, AFloodStopsAtItsHopLimitAndAtThoseWhoHaveSeenIt) {
    UdpPeer guest(direct());
    guest.link();
    UdpPuppet puppet(host.invitation());
    udp::Connection& connection = puppet.join(host.port());
    connection.send_flood(flood_with(1, 0, 'a'));
    connection.send_flood(flood_with(1, 1, 'a'));
    connection.send_flood(flood_with(2, 1, 'b'));
    ASSERT_TRUE(puppet.run_until([&] { return host.counts().floods_passed_on > 0; }));
    EXPECT_EQ(host.await_floods(2), (Texts{"a", "b"}));
    EXPECT_EQ(guest.await_floods(1), Texts{"b"});
    EXPECT_EQ(host.counts().flood_duplicates, 1);
}

TEST_F(Udp, TooManyOwnFloodsAreLeftOutAndTheLinkStays) {
    UdpPeer guest(direct());
    guest.link();
    constexpr size_t count = 20000;
    for (size_t i = 0; i < count; ++i) {
        guest.flood("claim");
    }
    expect_talk(host, host.link(), guest, guest.link());
    EXPECT_LT(host.await_floods(1).size(), count);
    EXPECT_EQ(host.counts().dropped, 0);
}

void send_frames(udp::Connection& connection, const udp::Frame& frame, size_t count = 1) {
    for (size_t i = 0; i < count; ++i) {
        EXPECT_TRUE(connection.send(frame));
    }
}

TEST_F(Udp, DropsAGuestThatBreaksARuleAndNobodyElse) {
    UdpPeer honest(direct());
    host.link();
    const udp::Bytes noise(100, 7);
    const udp::Bytes oversized(THORP_MAX_MESSAGE_BYTES + 1);
    for (const udp::Frame& frame :
         {udp::Frame{udp::Kind::message}, udp::Frame{udp::Kind::message, 0, oversized},
          udp::Frame{udp::Kind::welcome}, udp::Frame{udp::Kind::carry, 0, noise},
          udp::Frame{udp::Kind::hang_up, 1}, udp::Frame{udp::Kind{}}}) {
        expect_dropped([&](udp::Connection& connection) { send_frames(connection, frame); });
    }
    for (const udp::Bytes& flood : {udp::Bytes{1}, flood_with(1, udp::most_flood_hops + 1, 'a'),
                                    udp::Bytes(2 * udp::longest_flood_bytes)}) {
        expect_dropped([&](udp::Connection& connection) { connection.send_flood(flood); });
    }
    for (const udp::Channel channel : {udp::Channel::link, udp::Channel::flood}) {
        expect_dropped(
            [&](udp::Connection& connection) { connection.line().send(channel, noise); });
    }
    expect_talk(host, host.link(), honest, honest.link());
}

TEST_F(Udp, DropsAGuestThatSendsMoreThanIsRead) {
    UdpPeer guest(direct());
    const Texts messages = numbered_messages(32, THORP_MAX_MESSAGE_BYTES);
    for (uint64_t sent = udp::mebibyte; host.counts().dropped == 0; sent += udp::mebibyte) {
        ASSERT_LT(sent, 2 * udp::most_link_bytes);
        send_all(guest, guest.link(), messages);
        eventually(
            [&] { return host.counts().received_bytes > sent || host.counts().dropped > 0; });
    }
    EXPECT_EQ(host.await_closed(), host.link());
}

TEST_F(Udp, ARelayDropsAGuestThatDialsTooOften) {
    const UdpPeer relay({.listen = any_port, .host = dead_line.address(), .invitation = a_secret});
    UdpPuppet puppet(a_secret);
    const udp::Bytes hello{1};
    send_frames(puppet.join(relay.port(), udp::Purpose::neighbour), {udp::Kind::dial, 1, hello},
                1000);
    EXPECT_EQ(puppet.await_ending(), udp::Reason::broke_rule);
}

/// Connects `count` times, and never says a word. Returns why the first of them was sent away.
udp::Reason loiter(udp::Socket& socket, uint32_t port, size_t count) {
    for (size_t i = 0; i < count; ++i) {
        socket.connect({udp::loopback_address, static_cast<uint16_t>(port)});
    }
    ENetEvent event{};
    EXPECT_TRUE(
        eventually([&] { return socket.poll(event) && event.type == ENET_EVENT_TYPE_DISCONNECT; }));
    return udp::reason_from(event.data);
}

TEST_F(Udp, StrangersCannotKeepAGuestOut) {
    udp::Socket strangers({udp::loopback_address, 0}, false);
    EXPECT_EQ(loiter(strangers, host.port(), 2 * udp::most_strangers), udp::Reason::full);
    UdpPeer guest(direct());
    expect_talk(host, host.link(), guest, guest.link());
    EXPECT_GE(host.counts().refused, 1);
}

TEST_F(Udp, AnUnfinishedHandshakeTimesOut) {
    const UdpPeer impatient({.silence_milliseconds = brief_milliseconds});
    udp::Socket stranger({udp::loopback_address, 0}, false);
    EXPECT_EQ(loiter(stranger, impatient.port(), 1), udp::Reason::silence);
    EXPECT_EQ(impatient.counts().refused, 1);
}

/// Passes one guest's tunnel on to the host and back, and lets a test meddle with it.
class UdpMeddler : public Udp {
public:
    UdpMeddler() {
        relay.react = [this](udp::Connection& from, const udp::Frame& frame) {
            downlink = &from == &uplink ? downlink : &from;
            udp::Bytes body(frame.body.begin(), frame.body.end());
            seen.append(body.begin(), body.end());
            const size_t copies = frame.kind == udp::Kind::carry ? meddle(body) : 1;
            send_frames(&from == &uplink ? *downlink : uplink, {frame.kind, frame.tunnel, body},
                        copies);
        };
    }

    UdpPeer& add_guest(const UdpOptions& options) { return guests.emplace_back(options); }
    void run_until_opened(UdpPeer& guest) {
        ASSERT_TRUE(relay.run_until([&] {
            guest.receive();
            return !guest.opened.empty();
        }));
    }
    void run_until_closed(UdpPeer& peer) {
        ASSERT_TRUE(relay.run_until([&] {
            peer.receive();
            return !peer.closed.empty();
        }));
    }

    std::list<UdpPeer> guests; // They outlast the relay, or would wait for it to answer a goodbye.
    UdpPuppet relay{host.invitation()};
    udp::Connection& uplink = relay.join(host.port());
    udp::Connection* downlink = nullptr;
    std::string seen;
    /// Returns how many copies to pass on.
    std::function<size_t(udp::Bytes&)> meddle = [](udp::Bytes&) { return 1; };
};

TEST_F(UdpMeddler, CannotForgeAMessage) {
    UdpPeer& guest = add_guest(only_through({relay.address()}));
    run_until_opened(guest);
    meddle = [](udp::Bytes& record) {
        record[record.size() / 2] ^= 1;
        return 1;
    };
    host.send(host.link(2), "the gate is shut");
    run_until_closed(guest);
    EXPECT_TRUE(guest.messages.empty());
    EXPECT_FALSE(mentions(seen, "the gate"));
}

TEST_F(UdpMeddler, CannotRepeatAMessage) {
    UdpPeer& guest = add_guest(only_through({relay.address()}));
    run_until_opened(guest);
    const std::string message(100, '.');
    meddle = [&](const udp::Bytes& record) { return record.size() > message.size() ? 2 : 1; };
    guest.send(guest.link(), message);
    run_until_closed(host);
    EXPECT_EQ(host.closed, std::vector{host.link(2)});
    EXPECT_EQ(host.messages[host.link(2)], Texts{message});
    EXPECT_EQ(host.counts().dropped, 1);
}

TEST_F(UdpMeddler, CannotKeepADeadLinkOpen) {
    UdpOptions options = only_through({relay.address()});
    options.silence_milliseconds = brief_milliseconds;
    UdpPeer& guest = add_guest(options);
    run_until_opened(guest);
    meddle = [](udp::Bytes&) { return 0; };
    run_until_closed(guest);
}

TEST_F(UdpMeddler, CannotPoseAsTheHost) {
    // It claims the host's public key, and has the secret, but not the host's secret key.
    const udp::Invitation invitation = udp::parse_invitation(host.invitation());
    udp::KeyPair claimed;
    claimed.public_key = invitation.host_key.value_or(udp::PublicKey{});
    udp::Bytes verdict;
    relay.react = [&](udp::Connection& from, const udp::Frame& frame) {
        if (frame.kind != udp::Kind::dial) {
            verdict.assign(frame.body.begin(), frame.body.end());
            return;
        }
        udp::Cipher cipher = udp::Cipher::answering(invitation.secret, claimed, udp::Purpose::play);
        send_frames(from, {udp::Kind::carry, frame.tunnel, cipher.shake(frame.body)});
    };
    UdpPeer& guest = add_guest(only_through({relay.address()}));
    ASSERT_TRUE(relay.run_until([&] { return !verdict.empty(); }));
    EXPECT_EQ(verdict, udp::Bytes{static_cast<uint8_t>(udp::Reason::wrong_host)});
    guest.receive();
    EXPECT_TRUE(guest.opened.empty());
}

TEST(UdpCipher, AReplayedHandshakeOrAMisplacedRecordGetsNowhere) {
    ASSERT_GE(sodium_init(), 0);
    const udp::KeyPair keys;
    const udp::Invitation invitation{udp::random_secret(), keys.public_key};
    const auto caller = [&] { return udp::Cipher::calling(invitation, udp::Purpose::play); };
    const auto answerer = [&] {
        return udp::Cipher::answering(invitation.secret, keys, udp::Purpose::play);
    };
    udp::Cipher guest = caller();
    udp::Cipher host = answerer();
    const udp::Bytes reply = host.shake(guest.hello());
    const udp::Bytes proof = guest.shake(reply);
    host.shake(proof);

    udp::Cipher later_host = answerer();
    later_host.shake(guest.hello());
    EXPECT_THROW(later_host.shake(proof), udp::Breach);
    EXPECT_THROW(caller().shake(reply), udp::Breach);

    const udp::Bytes plain{1, 2, 3};
    const udp::Bytes record = guest.seal(udp::Channel::link, plain);
    EXPECT_THROW(guest.open(udp::Channel::link, record), udp::Breach);
    EXPECT_THROW(host.open(udp::Channel::flood, record), udp::Breach);
    EXPECT_EQ(host.open(udp::Channel::link, record), plain);
    EXPECT_THROW(host.open(udp::Channel::link, record), udp::Breach);
}

TEST(UdpLimits, AnAllowanceRunsOut) {
    udp::Allowance allowance({.per_second = 0, .at_once = 2});
    EXPECT_TRUE(allowance.spend());
    EXPECT_TRUE(allowance.spend());
    EXPECT_FALSE(allowance.spend());
}

TEST(UdpLimits, TunnelsTakeTurnsAndOneThatIsFullLeavesRoomForOthers) {
    udp::SendQueue queue;
    while (queue.has_room(1)) {
        queue.push(1, udp::Bytes(udp::mebibyte));
    }
    EXPECT_TRUE(queue.has_room(2));
    queue.push(2, {2});
    queue.pop();
    EXPECT_EQ(queue.pop(), udp::Bytes{2});
}

} // namespace
} // namespace thorp::testing
