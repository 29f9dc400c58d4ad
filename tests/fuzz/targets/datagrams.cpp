#include "fuzz/targets/datagrams.hpp"

#include "fuzz/targets/parts.hpp"
#include "fuzz/targets/trial.hpp"
#include "net/error.hpp"
#include "net/udp/cipher.hpp"
#include "net/udp/endpoint.hpp"

#include <algorithm>

namespace thorp::fuzz {
namespace {

namespace udp = net::udp;

constexpr char plain_frame_tag = 'f';
constexpr char invitation_tag = 'i';
constexpr char endpoint_tag = 'e';
constexpr char handshake_tag = 's';

/// The keys are random, so an input can only say how to alter each message of an honest exchange:
/// which one, how many bytes to cut from it, and a pattern to lay over it.
void try_handshake(std::string_view alteration) {
    expect(sodium_init() >= 0, "libsodium to start");
    const char altered = take_tag(alteration);
    const auto cut_bytes = static_cast<uint8_t>(take_tag(alteration));
    char turn = '1';
    const auto pass_on = [&](udp::Bytes message) {
        if (turn++ == altered) {
            message.resize(std::max(alteration.size(),
                                    message.size() - std::min<size_t>(cut_bytes, message.size())));
            for (size_t index = 0; index < alteration.size(); ++index) {
                message[index] ^= static_cast<uint8_t>(alteration[index]);
            }
        }
        return message;
    };
    const udp::KeyPair host_keys;
    udp::Cipher host = udp::Cipher::answering({}, host_keys, udp::Purpose::play);
    udp::Cipher guest = udp::Cipher::calling({{}, host_keys.public_key}, udp::Purpose::play);
    const udp::Bytes reply = host.shake(pass_on({guest.hello().begin(), guest.hello().end()}));
    host.shake(pass_on(guest.shake(pass_on(reply))));
    const udp::Bytes ping = udp::encode({udp::Kind::ping});
    expect(host.open(udp::Channel::link, pass_on(guest.seal(udp::Channel::link, ping))) == ping,
           "a record to open as it was sealed");
}

void try_datagram(std::string_view part) {
    const char tag = take_tag(part);
    if (tag == invitation_tag) {
        static_cast<void>(udp::to_text(udp::parse_invitation(part)));
    } else if (tag == endpoint_tag) {
        static_cast<void>(udp::to_text(udp::parse_endpoint(std::string(part), "address")));
    } else if (tag == handshake_tag) {
        try_handshake(part);
    } else {
        expect(as_text(udp::encode(udp::decode(as_bytes(part)))) == part,
               "a frame to be written as it was read");
    }
}

} // namespace

Objection run_datagrams(std::span<const std::string_view> parts) {
    try {
        std::for_each(parts.begin(), parts.end(), try_datagram);
    } catch (const udp::Breach& breach) {
        return "a breach of kind " + std::to_string(static_cast<int>(breach.reason()));
    } catch (const net::Failure& failure) {
        return failure.what();
    }
    return {};
}

Inputs datagram_seeds() {
    const udp::Bytes body{1};
    Inputs seeds{{"frames", "udp"}, {"texts", "udp"}};
    for (const udp::Frame& frame : {udp::Frame{udp::Kind::welcome},
                                    {udp::Kind::message, 0, body},
                                    {udp::Kind::carry, 1, body},
                                    {udp::Kind::hang_up, 1, body}}) {
        add_part(seeds["frames"], plain_frame_tag + as_text(udp::encode(frame)));
    }
    add_part(seeds["texts"], invitation_tag + udp::to_text({{}, udp::PublicKey{}}));
    add_part(seeds["texts"], endpoint_tag + udp::to_text(udp::Endpoint{udp::loopback_address, 9}));
    for (const char altered : {'1', '2', '3', '4'}) {
        add_part(seeds[std::string("handshake-") + altered] = "udp",
                 std::string{handshake_tag, altered, '\0', '\0', '\0'});
    }
    return seeds;
}

} // namespace thorp::fuzz
