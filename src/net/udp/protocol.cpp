#include "net/udp/protocol.hpp"

#include "net/udp/limits.hpp"

namespace thorp::net::udp {
namespace {

constexpr size_t tunnel_number_bytes = 4;

bool names_tunnel(Kind kind) {
    return kind == Kind::dial || kind == Kind::carry || kind == Kind::hang_up;
}

bool is_well_formed(const Frame& frame) {
    switch (frame.kind) {
    case Kind::welcome:
    case Kind::ping:
    case Kind::pong:
        return frame.body.empty();
    case Kind::message:
        return !frame.body.empty() && frame.body.size() <= THORP_MAX_MESSAGE_BYTES;
    case Kind::dial:
    case Kind::carry:
        return frame.tunnel != 0 && !frame.body.empty();
    case Kind::hang_up:
        return frame.tunnel != 0 && frame.body.size() == 1;
    }
    return false;
}

} // namespace

Reason reason_from(uint32_t number) {
    return number <= static_cast<uint32_t>(Reason::no_way) ? static_cast<Reason>(number)
                                                           : Reason::goodbye;
}

void insist(bool holds, Reason otherwise) {
    if (!holds) {
        throw Breach(otherwise);
    }
}

Bytes encode(const Frame& frame) {
    Bytes bytes{static_cast<uint8_t>(frame.kind)};
    if (names_tunnel(frame.kind)) {
        for (size_t i = 0; i < tunnel_number_bytes; ++i) {
            bytes.push_back(static_cast<uint8_t>(frame.tunnel >> (8 * i)));
        }
    }
    append(bytes, frame.body);
    return bytes;
}

Frame decode(View bytes) {
    insist(!bytes.empty());
    Frame frame{static_cast<Kind>(bytes[0]), 0, bytes.subspan(1)};
    if (names_tunnel(frame.kind)) {
        insist(frame.body.size() >= tunnel_number_bytes);
        for (size_t i = 0; i < tunnel_number_bytes; ++i) {
            frame.tunnel |= uint32_t{frame.body[i]} << (8 * i);
        }
        frame.body = frame.body.subspan(tunnel_number_bytes);
    }
    insist(is_well_formed(frame));
    return frame;
}

} // namespace thorp::net::udp
