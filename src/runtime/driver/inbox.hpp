#pragma once

#include "base/ring.hpp"
#include "runtime/session/session.hpp"

#include <mutex>

namespace thorp {

enum class ChannelKind : uint8_t { crucial, background };

/// The two channels from the game to the simulation. Observers and poses take the background one,
/// so a flood of them cannot crowd out an order. Tickets put the two back in the order of sending.
class Inbox {
public:
    Inbox(size_t channel_bytes, Ticket last_ticket)
        : channels_{Ring(channel_bytes), Ring(channel_bytes)}, last_ticket_(last_ticket) {}

    /// For the game's threads, which wait for each other here but never for the simulation.
    /// Returns 0 if the channel is full. Throws InputError if an argument is out of range.
    template <class Record> Ticket send(ChannelKind channel, const Record& record) {
        const std::scoped_lock lock(senders_);
        bytes_.clear();
        const Ticket ticket = last_ticket_.load(std::memory_order_relaxed) + 1;
        write_command(bytes_, record, ticket);
        if (!channels_[static_cast<size_t>(channel)].push(bytes_)) {
            return 0;
        }
        last_ticket_.store(ticket, std::memory_order_release);
        return ticket;
    }

    /// For a command that comes by another way.
    Ticket take_ticket() {
        const std::scoped_lock lock(senders_);
        return ++last_ticket_;
    }

    /// For the simulation: submits all that has been sent so far, and gives the last ticket of it.
    Ticket drain(FunctionRef<void(std::span<const uint8_t>)> submit);

    [[nodiscard]] const Ring& channel(ChannelKind channel) const {
        return channels_[static_cast<size_t>(channel)];
    }

private:
    std::array<Ring, 2> channels_;
    std::mutex senders_;
    Bytes bytes_;
    std::atomic<Ticket> last_ticket_;
};

} // namespace thorp
