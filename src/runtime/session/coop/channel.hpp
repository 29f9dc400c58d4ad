#pragma once

#include "base/function_ref.hpp"
#include "runtime/session/coop/messages.hpp"
#include "thorp/transport.h"

namespace thorp {

/// The game's transport, with its optional parts filled in.
class Transport {
public:
    explicit Transport(const thorp_transport& hooks) : hooks_(hooks) {}

    void send(uint64_t link, std::span<const uint8_t> frame) const {
        hooks_.send(hooks_.user, link, {frame.data(), frame.size()});
    }
    void close(uint64_t link) const { hooks_.close(hooks_.user, link); }
    void flood(std::span<const uint8_t> message) const;
    /// Passes on what has come, but so much at most that a tick is not held up.
    void
    receive(FunctionRef<void(int32_t kind, uint64_t link, std::span<const uint8_t>)> take) const;
    /// In milliseconds, by the wall clock or the simulated network's.
    [[nodiscard]] Time now() const;
    /// A simulated network stays repeatable only if no work is left to other threads.
    [[nodiscard]] bool is_simulated() const { return hooks_.now != nullptr; }

private:
    thorp_transport hooks_;
};

/// One link. It cuts long messages into frames, keeps few bytes on their way, and measures the
/// round trip.
class Channel {
public:
    /// `largest` is for what comes in.
    Channel(const Transport& transport, uint64_t link, size_t largest)
        : transport_(transport), link_(link), largest_(largest) {}

    [[nodiscard]] uint64_t link() const { return link_; }
    void send(Shared<Bytes> message);
    /// Sends what there is room for.
    void pump(Time now);
    /// Sends this ahead of whatever waits, and closes the link.
    void close(std::string_view reason);
    /// Gives a message once it is whole. Throws InputError for a frame that is wrong.
    [[nodiscard]] std::optional<Bytes> take(std::span<const uint8_t> frame, Time now);

    [[nodiscard]] size_t waiting_bytes() const { return waiting_bytes_; }
    /// Of the long message that is coming in; otherwise both are 0.
    [[nodiscard]] size_t partial_bytes() const { return partial_.size(); }
    [[nodiscard]] size_t expected_bytes() const { return expected_bytes_; }
    [[nodiscard]] int64_t sent_bytes() const { return sent_bytes_; }
    [[nodiscard]] int64_t received_bytes() const { return received_bytes_; }
    [[nodiscard]] Time round_trip() const { return round_trip_; }

private:
    void send_frame(std::span<const uint8_t> frame);
    void send_pulse(Time now);
    void take_pulse(BinaryReader& reader, Time now);

    const Transport& transport_;
    uint64_t link_;
    size_t largest_;
    Queue<Shared<Bytes>> waiting_;
    size_t front_sent_ = 0; // Bytes of the first that waits.
    size_t waiting_bytes_ = 0;
    Bytes frame_;
    Bytes partial_;
    size_t expected_bytes_ = 0;
    int64_t sent_bytes_ = 0;
    int64_t confirmed_bytes_ = 0;
    int64_t received_bytes_ = 0;
    int64_t reported_bytes_ = 0;
    Time next_pulse_at_ = 0;
    Time their_clock_ = never; // In their last pulse, which came at `heard_at_`.
    Time heard_at_ = 0;
    Time round_trip_ = 0;
};

} // namespace thorp
