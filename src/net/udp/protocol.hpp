// What peers say to each other once they share keys, and why they part.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <vector>

namespace thorp::net::udp {

using Bytes = std::vector<uint8_t>;
using View = std::span<const uint8_t>;

inline void append(Bytes& bytes, View more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

/// Each is an ENet channel with a cipher stream of its own, so neither waits for the other.
enum class Channel : uint8_t { link, flood };
constexpr size_t channel_count = 2;

/// These go over the wire.
enum class Reason : uint8_t {
    silence, // ENet gives 0 for a time-out.
    goodbye,
    wrong_version,
    wrong_secret,
    wrong_host,
    wrong_role,
    full,
    broke_rule,
    no_way,
};

Reason reason_from(uint32_t number);

struct Ending {
    Reason reason;
    bool is_ours; // This side decided it.
};

/// Thrown at what a peer sent, and caught where that peer alone can be put out.
class Breach : public std::exception {
public:
    explicit Breach(Reason reason) : reason_(reason) {}
    [[nodiscard]] Reason reason() const noexcept { return reason_; }

private:
    Reason reason_;
};

void insist(bool holds, Reason otherwise = Reason::broke_rule);

enum class Kind : uint8_t {
    welcome = 1, // Ends the handshake: the caller has been let in.
    message,
    ping, // Only inside a tunnel, where ENet's own cannot show that the far end is there.
    pong,
    // These three name a tunnel. Its number is chosen by the side that called, and is not 0.
    dial,
    carry,
    hang_up,
};

/// The plain text of a record on the link channel.
struct Frame {
    Kind kind;
    uint32_t tunnel = 0;
    View body = {};
};

Bytes encode(const Frame& frame);
/// The body points into `bytes`. Throws Breach.
Frame decode(View bytes);

} // namespace thorp::net::udp
