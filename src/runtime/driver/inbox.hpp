#pragma once

#include "base/ring.hpp"
#include "runtime/session/session.hpp"

#include <mutex>

namespace thorp {

enum class Lane : uint8_t { crucial, background };

/// The two lanes from the game to the simulation. Observers and poses take the background one, so a
/// flood of them cannot crowd out an order. Tickets put the two back in the order of sending.
class Inbox {
public:
    Inbox(size_t lane_bytes, Ticket last_ticket)
        : lanes_{Ring(lane_bytes), Ring(lane_bytes)}, last_ticket_(last_ticket) {}

    /// For the game's threads, which wait for each other here but never for the simulation.
    /// Returns 0 if the lane is full. Throws InputError if an argument is out of range.
    template <class Record> Ticket send(Lane lane, const Record& record) {
        const std::scoped_lock lock(senders_);
        bytes_.clear();
        const Ticket ticket = last_ticket_.load(std::memory_order_relaxed) + 1;
        write_command(bytes_, record, ticket);
        if (!lanes_[static_cast<size_t>(lane)].push(bytes_)) {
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

    [[nodiscard]] const Ring& lane(Lane lane) const { return lanes_[static_cast<size_t>(lane)]; }

private:
    std::array<Ring, 2> lanes_;
    std::mutex senders_;
    Bytes bytes_;
    std::atomic<Ticket> last_ticket_;
};

} // namespace thorp
